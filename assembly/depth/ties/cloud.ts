// A sample made ready for the exact kernels: stored by column, with what the tie rule needs to know of each column.
//
// Columns are scaled by powers of two to a spread near 1. That rounds nothing, and keeps products of coordinates from
// overflowing or underflowing whatever the units were.
import { allocate, create, mark, release } from "../../core/arena";
import { binaryScale, laneMax, laneMin, roundUp } from "../../core/math";
import { Sample } from "../../core/sample";
import { median } from "../../core/select";
import { Doubles, Ints } from "../../core/span";
import { copyColumn, quantileOfCopy, resistantDeviation } from "../../linear/columns";
import { normalize, scale } from "../../linear/vector";
import { Differences } from "./differences";
import { HIDDEN_ROUNDING, offsetError, offsetErrors, offsetSign } from "./rule";
import { spreadWithoutCodes } from "./spread";
import { FLATTENING, isAlmostFlat } from "./thin";
import { storeSignificant, Vectors } from "./vectors";

/** No row is further out than a tenth of this, and a query beyond it is brought in, so that products stay finite. */
const FARTHEST: f64 = 1e150;
/** Makes any offset a tie that is too small to multiply by another. */
const LEAST_SPREAD: f64 = 1e-130;
/** Within so many spreads of the centre, one row is as good as another to measure from. */
export const NEAR_CENTER: f64 = 64;
/**
 * The test for an almost flat sample costs d³. No solver that lays hyperplanes through rows takes more columns than
 * this.
 */
const MOST_TESTED_COLUMNS = 30;

@unmanaged
export class Cloud {
  rows: i32 = 0;
  columns: i32 = 0;
  cells: Doubles;
  /** What each column was multiplied by. */
  scales: Doubles;
  /** What the tie rule measures each column by, after scaling: its IQR, but see spread.ts and thin.ts. */
  spreads: Doubles;
  /** Each column's extremes, after scaling. */
  lowest: Doubles;
  highest: Doubles;
  /** The columns that hold differences, if any do. */
  differences: Differences | null = null;
  /** The spreads before `allowFor` widens them. */
  exactSpreads: Doubles;

  /** Padded with a zero to an even number of rows. */
  @inline
  column(j: i32): Doubles {
    return this.cells.row(j, (this.rows + 1) & ~1);
  }

  /** A value of column j in the cloud's units. */
  scaled(value: f64, j: i32): f64 {
    return max(min(value * this.scales[j], FARTHEST), -FARTHEST);
  }

  /** A point in the user's units, in the cloud's. */
  rescale(point: Doubles, out: Doubles): void {
    const differences = this.differences;
    for (let j = 0; j < this.columns; j++) out[j] = this.scaled(differences ? differences.of(point, j) : point[j], j);
  }

  /**
   * A difference of close columns keeps the rounding of a computed point, such as a region's vertex, but is too small to
   * show it. This widens those columns' spreads to cover it, until the next call.
   */
  allowFor(point: Doubles): void {
    const differences = this.differences;
    if (!differences) return;
    for (let j = 0; j < this.columns; j++) {
      const k = differences.partners[j];
      this.spreads[j] = this.exactSpreads[j];
      if (k < 0 || differences.isExact(point, j)) continue;
      const error = 2 * offsetError(point[k], point[k], this.spreads[k] / this.scales[k]);
      this.spreads[j] += this.scaled(error / HIDDEN_ROUNDING, j);
    }
  }

  /** For a direction in the cloud's units, writes the unit direction that has the same sides in the user's. */
  directionToUser(direction: Doubles, out: Doubles): void {
    out.copy(direction, this.columns);
    normalize(out, this.columns);
    const differences = this.differences;
    let largest = 0.0;
    for (let j = 0; j < this.columns; j++) {
      largest = max(largest, abs((out[j] *= this.scales[j])));
      if (differences && differences.partners[j] >= 0) out[differences.partners[j]] -= out[j];
    }
    scale(out, binaryScale(largest), this.columns);
    normalize(out, this.columns);
  }

  /** A row, in the cloud's units. */
  row(i: i32, out: Doubles): void {
    for (let j = 0; j < this.columns; j++) out[j] = this.column(j)[i];
  }

  /** Each column's median, in the cloud's units. */
  medians(): Doubles {
    const medians = allocate<f64>(this.columns);
    for (let j = 0; j < this.columns; j++) medians[j] = quantileOfCopy(this.column(j), this.rows, 0.5);
    return medians;
  }

  /**
   * A row's L1 distance from `center`, but at least `NEAR_CENTER`. It ranks rows as origins: offsets from a far one
   * lose digits.
   */
  remoteness(row: i32, center: Doubles): f64 {
    let sum = 0.0;
    for (let j = 0; j < this.columns; j++) sum += abs(this.column(j)[row] - center[j]);
    return max(sum, NEAR_CENTER);
  }

  /** The sign of x − q under the tie rule, for scaled values of column j. @noinline */
  compare(x: f64, q: f64, j: i32): i32 {
    return offsetSign(x, q, this.spreads[j]);
  }

  /**
   * How many of some sorted values of column j `compare` with q as less than `side`: 0 counts those below, 1 adds the
   * tied.
   */
  countBefore(sorted: Doubles, count: i32, q: f64, j: i32, side: i32): i32 {
    const spread = this.spreads[j];
    let low = 0;
    let high = count;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (inline.always(offsetSign(sorted[middle], q, spread)) < side) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Whether a row is tied with `query`, which is in the cloud's units, in every column. */
  coincides(row: i32, query: Doubles): bool {
    for (let j = 0; j < this.columns; j++) if (this.compare(this.column(j)[row], query[j], j) != 0) return false;
    return true;
  }

  /** The vectors from `query`, which is in the cloud's units, to every row. */
  offsets(query: Doubles, out: Vectors): void {
    const rows = this.rows;
    out.count = rows;
    for (let j = 0; j < this.columns; j++) {
      const column = this.column(j);
      const values = out.values(j);
      const errors = out.errors(j);
      const q = query.splat(j);
      const spread = this.spreads.splat(j);
      for (let i = 0; i < rows; i += 2) {
        const x = column.lanes(i);
        storeSignificant(values, errors, i, f64x2.sub(x, q), offsetErrors(x, q, spread));
      }
    }
  }

  /** The vectors from a point in the user's units to every row. */
  offsetsFromPoint(point: Doubles, out: Vectors): void {
    const start = mark();
    const query = allocate<f64>(this.columns);
    this.allowFor(point);
    this.rescale(point, query);
    this.offsets(query, out);
    release(start);
  }

  /** The vectors from `query` to `count` chosen rows. */
  chosenOffsets(query: Doubles, chosen: Ints, count: i32, out: Vectors): void {
    out.count = count;
    for (let j = 0; j < this.columns; j++) {
      const column = this.column(j);
      const values = out.values(j);
      const errors = out.errors(j);
      const q = query.splat(j);
      const spread = this.spreads.splat(j);
      for (let i = 0; i < count; i += 2) {
        const x = f64x2(column[chosen[i]], column[chosen[min(i + 1, count - 1)]]);
        storeSignificant(values, errors, i, f64x2.sub(x, q), offsetErrors(x, q, spread));
      }
    }
  }
}

/** Copies a sample, in O(n·d). */
export function prepareCloud(sample: Sample): Cloud {
  const rows = sample.rows;
  const columns = sample.columns;
  const cloud = create<Cloud>();
  cloud.rows = rows;
  cloud.columns = columns;
  cloud.cells = allocate<f64>(columns, roundUp(rows, 2));
  cloud.scales = allocate<f64>(columns);
  cloud.spreads = allocate<f64>(columns);
  cloud.lowest = allocate<f64>(columns);
  cloud.highest = allocate<f64>(columns);

  const start = mark();
  const values = allocate<f64>(rows);
  for (let j = 0; j < columns; j++) {
    const column = cloud.column(j);
    column[roundUp(rows, 2) - 1] = 0;
    copyColumn(sample.data, rows, columns, j, column);
    let lowest = column.splat(rows - 1);
    let highest = lowest;
    for (let i = 0; i + 1 < rows; i += 2) {
      lowest = f64x2.pmin(lowest, column.lanes(i));
      highest = f64x2.pmax(highest, column.lanes(i));
    }
    values.copy(column, rows);
    const range = spreadWithoutCodes(values, rows, laneMin(lowest), laneMax(highest));
    const center = range > 0 ? 0 : median(values, rows);
    const size = range > 0 ? range : resistantDeviation(values, rows, center, offsetError(center, center, 0));
    const largest = max(-laneMin(lowest), laneMax(highest));
    // Scaling can double the size, so the 20 keeps every row within a tenth of FARTHEST.
    cloud.scales[j] = size > 0 ? binaryScale(max(size, 20 * (largest / FARTHEST))) : 1;
    cloud.spreads[j] = max(range * cloud.scales[j], LEAST_SPREAD);
    cloud.lowest[j] = laneMin(lowest) * cloud.scales[j];
    cloud.highest[j] = laneMax(highest) * cloud.scales[j];
    scale(column, cloud.scales[j], rows);
  }
  if (columns > 1 && columns <= MOST_TESTED_COLUMNS && isAlmostFlat(someOffsets(cloud)))
    scale(cloud.spreads, FLATTENING, columns);
  release(start);
  return cloud;
}

/** `prepareCloud` with close columns replaced, for results that no affine map changes. Writes over the sample. */
export function prepareCloudWithDifferences(sample: Sample): Cloud {
  const differences = sample.columns <= MOST_TESTED_COLUMNS ? Differences.take(sample) : null;
  const cloud = prepareCloud(sample);
  cloud.differences = differences;
  cloud.exactSpreads = allocate<f64>(cloud.columns);
  cloud.exactSpreads.copy(cloud.spreads, cloud.columns);
  return cloud;
}

/** The vectors from the first row to evenly spaced others: four times as many as could span the space, if there are. */
function someOffsets(cloud: Cloud): Vectors {
  const count = min(cloud.rows, 4 * (cloud.columns + 1));
  const chosen = allocate<i32>(count);
  const first = allocate<f64>(cloud.columns);
  const offsets = Vectors.create(count, cloud.columns);
  for (let i = 0; i < count; i++) chosen[i] = i * (cloud.rows / count);
  cloud.row(0, first);
  cloud.chosenOffsets(first, chosen, count, offsets);
  return offsets;
}
