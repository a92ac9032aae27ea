// Turns a cut that excludes a point until its boundary rests on d rows, in O(n·d) a turn. There are only so many such
// cuts, so a search that adds one at a time must end, and on tied data they meet exactly where the rows do.
//
// The boundary is held by d supports. At first one is a row and the others are directions. Each turn lets go of one
// support and rotates about the rest, until a row stops it and takes its place. With rows for all supports, further turns
// are the simplex method: they push the boundary along a ray from the point, while fewer than k rows are outside.
import { allocate, create, filled } from "../../core/arena";
import { Doubles, Ints } from "../../core/span";
import { Cloud } from "../../depth/ties/cloud";
import { invertByLargestPivots } from "../../linear/pivoted-inverse";
import { addScaled, dot, scale } from "../../linear/vector";
import { Cut } from "./cut";

/** Turns that deepen a cut, for each column. More make fewer cuts, but not in less time. */
const DEEPENING_TURNS = 4;
/** Rows that share a huge code all stop a turn at one angle, up to rounding. The right one is found in so many tries. */
const MOST_TRIES = 4;
/** In place of a row, for a support that is a direction. */
const DIRECTION = -1;

@unmanaged
export class Turner {
  cloud: Cloud;
  /** The columns' medians. */
  middle: Doubles;
  /** The cut in hand, and how many rows are outside it. */
  private cut: Cut;
  private outside: i32 = 0;
  /** Support 0 is the cut's anchor. Row s − 1 of `edges` leads from it to support s, and row s − 1 of `dual` measures that. */
  private supports: Ints;
  private edges: Doubles;
  private dual: Doubles;
  /** What a turn adds to the cut: zero on the supports that stay. */
  private tilt: Cut;
  /** Each row's height above the cut, above the tilt, and above the cut being tried. */
  private heights: Doubles;
  private rates: Doubles;
  private newHeights: Doubles;
  /** Scratch. */
  private errors: Doubles;
  private matrix: Doubles;
  private trial: Cut;
  private outwards: Doubles;
  private formerSupports: Ints;
  private target: Doubles;

  static create(cloud: Cloud): Turner {
    const turner = create<Turner>();
    const size = cloud.columns;
    turner.cloud = cloud;
    turner.middle = cloud.medians();
    turner.cut = Cut.create(cloud);
    turner.tilt = Cut.create(cloud);
    turner.trial = Cut.create(cloud);
    turner.supports = filled<i32>(size, DIRECTION);
    turner.formerSupports = allocate<i32>(size);
    turner.edges = allocate<f64>(size, size);
    turner.dual = allocate<f64>(size, size);
    turner.matrix = allocate<f64>(size, size);
    turner.outwards = allocate<f64>(size);
    turner.target = allocate<f64>(size);
    turner.heights = allocate<f64>(cloud.rows + 1);
    turner.rates = allocate<f64>(cloud.rows + 1);
    turner.newHeights = allocate<f64>(cloud.rows + 1);
    turner.errors = allocate<f64>(cloud.rows + 1);
    return turner;
  }

  /** The cut at level k whose normal is `direction`, as it is. */
  straightCut(direction: Doubles, k: i32): Cut {
    const cut = Cut.create(this.cloud);
    cut.normal.copy(direction, this.cloud.columns);
    cut.moveToLevel(k, this.middle);
    return cut;
  }

  /**
   * A cut at level k that excludes `point`, which has fewer than k rows beyond it in `direction`. The cut is pushed
   * back along `ray`. Rounding can stop the turns early, and the result is a true cut all the same.
   */
  turnedCut(point: Doubles, direction: Doubles, k: i32, ray: Doubles): Cut {
    const size = this.cloud.columns;
    this.begin(direction, k);
    for (let support = 1; support < size; support++) {
      const way = this.aim(point, ray) && this.shareOf(support) < 0 ? -1.0 : 1.0;
      if (!this.turn(support, way, point, k) && !this.turn(support, -way, point, k)) break;
    }
    if (this.restsOnRows()) this.deepen(point, k, ray);

    const cut = Cut.create(this.cloud);
    cut.copyFrom(this.cut);
    let reached = 0;
    for (let i = 0, rows = this.cloud.rows, heights = this.heights; i < rows; i++) reached += i32(heights[i] >= 0);
    if (reached < k || this.outside >= k) cut.moveToLevel(k, this.middle);
    return cut;
  }

  /** Whether the latest cut was turned all the way. */
  restsOnRows(): bool {
    return this.supports[this.cloud.columns - 1] != DIRECTION;
  }

  private begin(direction: Doubles, k: i32): void {
    const size = this.cloud.columns;
    const cut = this.cut;
    cut.normal.copy(direction, size);
    cut.sways.clear((size - 1) * size);
    this.supports[0] = cut.moveToLevel(k, this.middle);
    this.outside = cut.measure(this.heights, this.errors);

    let axis = 0;
    for (let j = 1; j < size; j++) if (abs(direction[j]) > abs(direction[axis])) axis = j;
    this.edges.clear(size * size);
    for (let edge = 0; edge < size - 1; edge++) {
      const j = edge + i32(edge >= axis);
      this.supports[edge + 1] = DIRECTION;
      this.edges[edge * size + j] = 1;
      this.edges[edge * size + axis] = -direction[j] / direction[axis];
    }
    this.measureSupports();
  }

  private deepen(point: Doubles, k: i32, ray: Doubles): void {
    const size = this.cloud.columns;
    for (let turns = 0; turns < DEEPENING_TURNS * size && this.aim(point, ray); turns++) {
      // A support with a negative share is better inside. One with a positive share is better outside, if there is room.
      let support = -1;
      let largest = 0.0;
      for (let s = 0; s < size; s++) {
        const gain = this.outside < k - 1 ? abs(this.shareOf(s)) : -this.shareOf(s);
        if (gain > largest) support = s;
        largest = max(largest, gain);
      }
      if (support < 0) return;
      const way = copysign<f64>(1, this.shareOf(support));
      if (support == 0) {
        this.supports.swap(0, (support = 1));
        if (!this.measureSupports()) return;
      }
      const before = this.cut.height(point) / dot(this.cut.normal, ray, size);
      if (!this.turn(support, way, point, k)) return;
      if (!(this.cut.height(point) / dot(this.cut.normal, ray, size) > before)) return;
    }
  }

  /** Sets `target` to the offset, from support 0, at which the ray that ends in `point` crosses the boundary, if it does. */
  private aim(point: Doubles, ray: Doubles): bool {
    const size = this.cloud.columns;
    if (!(dot(this.cut.normal, ray, size) > 0)) return false;
    for (let j = 0; j < size; j++) this.target[j] = point[j] - this.cloud.column(j)[this.supports[0]];
    addScaled(this.target, -this.cut.height(point) / dot(this.cut.normal, ray, size), ray, size);
    return true;
  }

  /** A support's barycentric coordinate in `target`. */
  private shareOf(support: i32): f64 {
    const size = this.cloud.columns;
    if (support > 0) return dot(this.dual.row(support - 1, size), this.target, size);
    let rest = 1.0;
    for (let s = 1; s < size; s++) rest -= this.shareOf(s);
    return rest;
  }

  /** Lets go of a support, so that it moves out if `way` is 1. Returns false, and changes nothing, if the cut would be lost. */
  private turn(support: i32, way: f64, point: Doubles, k: i32): bool {
    const size = this.cloud.columns;
    const supports = this.supports;
    const released = supports[support];
    this.writeDual(support - 1, way, this.tilt);
    this.tilt.measure(this.rates, this.errors);
    if (released != DIRECTION) this.rates[released] = 0;
    let row = this.firstToStop(released == DIRECTION);
    if (row < 0) return false;

    const sense = this.heights[row] > 0 ? -1.0 : 1.0;
    this.outwards.clear(size);
    addScaled(this.outwards, sense * this.rates[row], this.cut.normal, size);
    addScaled(this.outwards, abs(this.heights[row]), this.tilt.normal, size);
    this.formerSupports.copy(supports, size);
    for (let tries = 0; tries < MOST_TRIES && row >= 0; tries++) {
      supports.copy(this.formerSupports, size);
      supports[support] = row;
      this.anchorAtOrdinaryRow();
      if (!this.measureSupports()) break;
      this.writeDual(size - 1, copysign<f64>(1, dot(this.dual.row(size - 1, size), this.outwards, size)), this.trial);
      const outside = this.trial.measure(this.newHeights, this.errors);
      if (outside >= k) row = this.mostOvertaken();
      else if (this.trial.excludes(point)) return this.accept(outside);
      else break;
    }
    supports.copy(this.formerSupports, size);
    this.measureSupports();
    return false;
  }

  private accept(outside: i32): bool {
    const spare = this.heights;
    this.heights = this.newHeights;
    this.newHeights = spare;
    this.cut.copyFrom(this.trial);
    this.outside = outside;
    return true;
  }

  /** The row that the turning boundary meets first, or −1. It passes over rows that are outside, unless `anyRow`. */
  private firstToStop(anyRow: bool): i32 {
    const heights = this.heights;
    const rates = this.rates;
    let first = -1;
    let soonest = anyRow ? -Infinity : 0;
    let steepest = 0.0;
    for (let i = 0, rows = this.cloud.rows; i < rows; i++) {
      const height = heights[i];
      if (height == 0) {
        // A row on the boundary stops the turn at once. The one furthest from the axis is the best support.
        if (rates[i] <= steepest) continue;
        steepest = rates[(first = i)];
        soonest = Infinity;
      } else if (-rates[i] / height > soonest && (anyRow || height < 0)) {
        soonest = -rates[i] / height;
        first = i;
      }
    }
    return first;
  }

  /** Of the rows that the trial has wrongly left outside, the one that should have stopped it first, or −1. */
  private mostOvertaken(): i32 {
    let worst = -1;
    let largest = 0.0;
    for (let i = 0; i < this.cloud.rows; i++) {
      if (this.heights[i] > 0 || this.rates[i] == 0) continue;
      const overshoot = this.newHeights[i] / abs(this.rates[i]);
      if (overshoot > largest) worst = i;
      largest = max(largest, overshoot);
    }
    return worst;
  }

  /** Measured from a far row, all the others would look alike. */
  private anchorAtOrdinaryRow(): void {
    const supports = this.supports;
    for (let s = 1; s < this.cloud.columns && supports[s] != DIRECTION; s++) {
      if (this.cloud.remoteness(supports[s], this.middle) < this.cloud.remoteness(supports[0], this.middle))
        supports.swap(0, s);
    }
  }

  /** Brings `dual` up to date; its last row is then normal to the boundary. Returns false if the supports are dependent. */
  private measureSupports(): bool {
    const cloud = this.cloud;
    const size = cloud.columns;
    const supports = this.supports;
    this.matrix.copy(this.edges, size * size);
    for (let s = 1; s < size && supports[s] != DIRECTION; s++) {
      for (let j = 0; j < size; j++) {
        const x = cloud.column(j)[supports[s]];
        const anchor = cloud.column(j)[supports[0]];
        this.matrix[(s - 1) * size + j] = cloud.compare(x, anchor, j) == 0 ? 0 : x - anchor;
      }
    }
    return invertByLargestPivots(this.matrix, size, this.dual, size - 1) > 0;
  }

  /** Makes a cut of one row of `dual`, with the errors that the supports pass on to it. */
  private writeDual(index: i32, way: f64, cut: Cut): void {
    const cloud = this.cloud;
    const size = cloud.columns;
    cloud.row(this.supports[0], cut.anchor);
    cut.normal.copy(this.dual.row(index, size), size);
    scale(cut.normal, way, size);
    cut.sways.clear((size - 1) * size);
    for (let s = 1; s < size && this.supports[s] != DIRECTION; s++) {
      cloud.row(this.supports[s], this.matrix);
      addScaled(cut.sways.row(s - 1, size), cut.ownError(this.matrix), this.dual.row(s - 1, size), size);
    }
  }
}
