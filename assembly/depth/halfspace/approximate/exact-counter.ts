// The true count along a direction, in O(n·d). The approximate solvers search among whitened rows and in single
// precision, and pass their best directions here. The original rows are counted along each, and the lowest count is the
// result. A row within the tie rule's error of the boundary is counted, so no result is below the exact depth.
import { allocate, create, mark, release, zeros } from "../../../core/arena";
import { Sample } from "../../../core/sample";
import { Doubles } from "../../../core/span";
import { RoundFrame } from "../../../linear/round-frame";
import { normalize } from "../../../linear/vector";
import { Cloud, prepareCloud } from "../../ties/cloud";
import { offsetError, RELATIVE_ERROR } from "../../ties/rule";

/**
 * The search sees no value further than this many spreads from its column's median. Beside a code such as 9.97e36, the
 * other columns would be rounded away; at this distance they are not, and the code's row still points along its axis.
 */
const FARTHEST_SEEN = f64(1 << 24);

@unmanaged
export class ExactCounter {
  cloud: Cloud;
  frame: RoundFrame;
  /** In the cloud's units; null if no row is far enough out to be moved in. */
  medians: Doubles | null = null;
  /** The present point: in the cloud's units, and whitened. */
  query: Doubles;
  whitenedPoint: Doubles;
  /** The direction being counted and the best so far, in the cloud's units. */
  trial: Doubles;
  best: Doubles;
  /** The rows in the halfspace of `best`. */
  fewest: i32 = 0;

  /** Starts on a point. If it lies beyond all the rows in some column, `fewest` is 0 at once. */
  startPoint(point: Doubles): void {
    const cloud = this.cloud;
    cloud.rescale(point, this.query);
    this.whitenedPoint.copy(point, cloud.columns);
    this.moveIn(this.whitenedPoint);
    this.frame.place(this.whitenedPoint, this.whitenedPoint);
    this.best.clear(cloud.columns);
    this.fewest = cloud.rows + 1;
    for (let j = 0; j < cloud.columns && this.fewest > 0; j++) {
      const q = this.query[j];
      const nearest = max(min(q, cloud.highest[j]), cloud.lowest[j]);
      if (abs(q - nearest) <= min(offsetError(nearest, q, cloud.spreads[j]), f64.MAX_VALUE)) continue;
      this.best[j] = q > nearest ? 1 : -1;
      this.fewest = 0;
    }
  }

  /** Brings a point in the user's units within `FARTHEST_SEEN`. */
  moveIn(point: Doubles): void {
    const medians = this.medians;
    if (!medians) return;
    for (let j = 0; j < this.cloud.columns; j++) {
      const factor = this.cloud.scales[j];
      point[j] = max(min(point[j], (medians[j] + FARTHEST_SEEN) / factor), (medians[j] - FARTHEST_SEEN) / factor);
    }
  }

  /** Counts the rows along `sign` times a direction among the whitened rows, and keeps it if it is the best yet. */
  tryDirection(direction: Doubles, sign: f64 = 1): void {
    const columns = this.cloud.columns;
    const trial = this.trial;
    this.frame.directionInUnits(direction, trial);
    for (let j = 0; j < columns; j++) trial[j] *= sign / this.cloud.scales[j];
    // Nothing is left of a direction along constant columns.
    if (normalize(trial, columns) == 0) trial[0] = 1;
    const count = this.countAlong(trial);
    if (count >= this.fewest) return;
    this.fewest = count;
    this.best.copy(trial, columns);
  }

  /** Writes the results for point `i`: its depth and, unless `directions` is null, a unit vector in the user's units. */
  writeResult(i: i32, depths: Doubles, directions: Doubles | null): void {
    const cloud = this.cloud;
    depths[i] = f64(this.fewest) / f64(cloud.rows);
    if (directions) cloud.directionToUser(this.best, directions.row(i, cloud.columns));
  }

  /** The rows x with direction · (x − point) ≥ 0, or within the tie rule's error of that. */
  private countAlong(direction: Doubles): i32 {
    const start = mark();
    const cloud = this.cloud;
    const rows = cloud.rows;
    const margins = zeros<f64>(rows + 1);
    let slack = 0.0;
    for (let j = 0; j < cloud.columns; j++) {
      const q = this.query[j];
      addMargins(margins, cloud.column(j), rows, q, direction[j]);
      const error = abs(direction[j]) * offsetError(q, q, cloud.spreads[j]);
      // A row that equals the point in a column has no error there. That matters where both hold a huge code.
      if (abs(q) < FARTHEST_SEEN) slack += error;
      else for (let i = 0; i < rows; i++) if (cloud.column(j)[i] != q) margins[i] += error;
    }
    margins[rows] = 0;
    let outside = 0;
    for (let i = 0; i < rows; i += 2) outside += popcnt(i64x2.bitmask(f64x2.lt(margins.lanes(i), f64x2.splat(-slack))));
    release(start);
    return rows - outside;
  }
}

/** Adds weight · (x − q) for each x of a column, raised by the part of its error that grows with x − q. */
function addMargins(margins: Doubles, column: Doubles, rows: i32, q: f64, weight: f64): void {
  const origin = f64x2.splat(q);
  const more = f64x2.splat(weight * (1 + RELATIVE_ERROR));
  const less = f64x2.splat(weight * (1 - RELATIVE_ERROR));
  for (let i = 0; i < rows; i += 2) {
    const offset = f64x2.sub(column.lanes(i), origin);
    margins.setLanes(i, f64x2.add(margins.lanes(i), f64x2.pmax(f64x2.mul(offset, more), f64x2.mul(offset, less))));
  }
}

/** Writes the whitened rows over the sample. */
export function prepareExactCounter(sample: Sample): ExactCounter {
  const columns = sample.columns;
  const counter = create<ExactCounter>();
  const cloud = (counter.cloud = prepareCloud(sample));
  for (let j = 0; j < columns && !counter.medians; j++) {
    if (cloud.highest[j] - cloud.lowest[j] > FARTHEST_SEEN) counter.medians = cloud.medians();
  }
  for (let i = 0; i < sample.rows; i++) counter.moveIn(sample.row(i));
  counter.frame = RoundFrame.fit(sample.data, sample.rows, columns);
  counter.query = allocate<f64>(columns);
  counter.whitenedPoint = allocate<f64>(columns);
  counter.trial = allocate<f64>(columns);
  counter.best = allocate<f64>(columns);
  return counter;
}
