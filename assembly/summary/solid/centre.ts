// What is left of the region of depth k after the cuts so far, in any dimension, and a central point of it.
//
// The centre is the point with the greatest margin t inside every cut, where a cut's margin is measured in the rows' spread
// along its normal. That is a linear program in d + 1 unknowns, solved by the dual simplex method: a cut's last coordinate
// is its spread, and a corner's is t. A negative margin proves that no point has depth k. A margin of zero shows that what
// is left lies in the boundaries of some cuts, as on tied data. Those then need no margin, and the rest are centred again.
import { allocate, create } from "../../core/arena";
import { Doubles, Span } from "../../core/span";
import { genericNumber } from "../../depth/halfspace/problem";
import { Cloud } from "../../depth/ties/cloud";
import { signWithin } from "../../depth/ties/rule";
import { scale } from "../../linear/vector";
import { Corner } from "./corner";
import { Cut } from "./cut";
import { Turner } from "./turn";

/** The objective leans this much along the columns, so that no two corners are equally good and the method cannot cycle. */
const LEAN: f64 = 1e-9;
/** A weight below this share of the whole is rounding. */
const NEGLIGIBLE: f64 = 1e-7;
/** A pivot below this share of its row is rounding. */
const ROUNDING: f64 = 1e-12;
/** Pivots for each unknown. About three are usual, and only rounding could need this many. */
const MOST_PIVOTS = 50;
/** A cut's spread is taken from at most this many rows. */
const SPREAD_ROWS = 256;

@unmanaged
export class Remainder {
  cloud: Cloud;
  turner: Turner;
  k: i32 = 0;
  /** The upper side along each axis, then `ceiling`, then the rest; and the spread of each. */
  cuts: Span<Cut>;
  spreads: Doubles;
  count: i32 = 0;
  /** t ≤ 1. Without it, the margin in a single point would have no bound. */
  ceiling: Cut;
  corner: Corner;
  objective: Doubles;

  add(cut: Cut): void {
    const cloud = this.cloud;
    const middle = this.turner.middle;
    const rows = min(cloud.rows, SPREAD_ROWS);
    let sum = 0.0;
    for (let i = 0; i < rows; i++) {
      let height = 0.0;
      let distance = 0.0;
      for (let j = 0; j < cloud.columns; j++) {
        const offset = cloud.column(j)[i * (cloud.rows / rows)] - middle[j];
        height += cut.normal[j] * offset;
        distance += abs(offset);
      }
      // A far row counts as if it were two spreads a column away.
      sum += abs(height) / max(1, distance / f64(2 * cloud.columns));
    }
    this.spreads[this.count] = sum > 0 ? sum / f64(rows) : 1;
    this.cuts[this.count++] = cut;
  }

  setLevel(k: i32): void {
    if (k == this.k) return;
    this.k = k;
    for (let i = 0; i < this.count; i++)
      if (this.cuts[i] != this.ceiling) this.cuts[i].moveToLevel(k, this.turner.middle);
  }

  /** Moves the corner to the centre, and returns false if there is none. */
  findCentre(): bool {
    const corner = this.corner;
    const columns = this.cloud.columns;
    const upwards = this.ceiling.normal;
    for (let i = 0; i < this.count; i++) this.cuts[i].normal[columns] = this.spreads[i];
    for (let round = 0; round < this.count; round++) {
      if (!this.maximizeMargin()) return false;
      const sign = signWithin(corner.position[columns], corner.errorAlong(upwards));
      if (sign != 0) return sign > 0;
      for (let i = 0; i <= columns; i++) {
        const cut = corner.cuts[i];
        if (corner.weight(i, upwards) * cut.normal[columns] > NEGLIGIBLE && cut != this.ceiling)
          cut.normal[columns] = 0;
      }
    }
    return true;
  }

  /** Returns false if the cuts that need no margin leave nothing. */
  private maximizeMargin(): bool {
    const corner = this.corner;
    const size = corner.size;
    corner.cuts.copy(this.cuts, size);
    for (let pivots = 0; pivots < MOST_PIVOTS * size; pivots++) {
      corner.position.copy(this.turner.middle, size - 1);
      corner.position[size - 1] = 0;
      if (!corner.locate()) return false;
      const entering = this.mostViolated();
      if (entering < 0) return true;
      const leaving = this.firstToLeave(this.cuts[entering]);
      if (leaving < 0) return false;
      corner.cuts[leaving] = this.cuts[entering];
    }
    return false;
  }

  private mostViolated(): i32 {
    let worst = -1;
    let largest = 0.0;
    for (let i = 0; i < this.count; i++) {
      const violation = this.corner.heightAbove(this.cuts[i]) / this.spreads[i];
      if (violation <= largest || this.corner.side(this.cuts[i]) <= 0) continue;
      largest = violation;
      worst = i;
    }
    return worst;
  }

  /** The ratio test: which of the corner's cuts loses its weight in the objective first, as `entering` gains some. */
  private firstToLeave(entering: Cut): i32 {
    const corner = this.corner;
    let total = 0.0;
    for (let i = 0; i < corner.size; i++) total += abs(corner.weight(i, entering.normal));
    let leaving = -1;
    let least = Infinity;
    for (let i = 0; i < corner.size; i++) {
      const weight = corner.weight(i, entering.normal);
      const ratio = max(corner.weight(i, this.objective), 0) / weight;
      if (weight <= ROUNDING * total || ratio >= least) continue;
      least = ratio;
      leaving = i;
    }
    return leaving;
  }
}

/** Starts from the box at level 1, with room for `mostCuts` more cuts. The rows must not lie in one hyperplane. */
export function prepareRemainder(cloud: Cloud, mostCuts: i32): Remainder {
  const columns = cloud.columns;
  const remainder = create<Remainder>();
  const turner = (remainder.turner = Turner.create(cloud));
  remainder.cloud = cloud;
  remainder.k = 1;
  remainder.cuts = allocate<Cut>(2 * columns + 1 + mostCuts);
  remainder.spreads = allocate<f64>(2 * columns + 1 + mostCuts);
  remainder.corner = Corner.create(columns + 1);
  remainder.objective = allocate<f64>(columns + 1);
  for (let j = 0; j <= columns; j++) remainder.objective[j] = j < columns ? LEAN * genericNumber(j) : 1;
  remainder.ceiling = Cut.create(cloud);
  remainder.ceiling.anchor[columns] = 1;
  for (let j = 0; j < columns; j++) remainder.add(Cut.alongAxis(cloud, j, 1, 1, turner.middle));
  remainder.add(remainder.ceiling);
  for (let j = 0; j < columns; j++) remainder.add(Cut.alongAxis(cloud, j, -1, 1, turner.middle));
  return remainder;
}

/** Writes, in the user's units, a central point of what is left at level k. Returns false if nothing is. */
export function centreOfRemainder(remainder: Remainder, k: i32, point: Doubles): bool {
  const cloud = remainder.cloud;
  remainder.setLevel(k);
  if (!remainder.findCentre()) return false;
  for (let j = 0; j < cloud.columns; j++) point[j] = remainder.corner.position[j] / cloud.scales[j];
  return true;
}

/**
 * Cuts off a point that has fewer than k rows beyond it in `direction`, both in the user's units. Returns false if it is
 * so near to having k that the cut would not exclude it.
 */
export function cutRemainder(remainder: Remainder, k: i32, point: Doubles, direction: Doubles): bool {
  const cloud = remainder.cloud;
  const columns = cloud.columns;
  const scaled = allocate<f64>(columns);
  const normal = allocate<f64>(columns);
  cloud.rescale(point, scaled);
  let largest = 0.0;
  for (let j = 0; j < columns; j++) largest = max(largest, abs((normal[j] = direction[j] / cloud.scales[j])));
  scale(normal, 1 / largest, columns);
  remainder.setLevel(k);
  let cut = remainder.turner.turnedCut(scaled, normal, k, normal);
  if (!cut.excludes(scaled)) cut = remainder.turner.straightCut(normal, k);
  remainder.add(cut);
  return cut.excludes(scaled);
}
