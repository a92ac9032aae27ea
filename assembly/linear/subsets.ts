// Choosing some of a sample's rows or columns, and working on those alone.
import { allocate, mark, release, zeros } from "../core/arena";
import { allocateSample, Sample, sampleOf } from "../core/sample";
import { valueAt } from "../core/select";
import { Doubles, Ints } from "../core/span";
import { moments, subtractFromRows } from "./moments";
import { scale } from "./vector";
import { hasThinDirection, invertRoot, whitenResiduals } from "./whitening";

/** Distances that agree to this share are equal: a change of units and a whitening can round them so far apart. */
const SAME_VALUE = 1e-7;

/** The h of the MCD: the fewest rows that no minority of outliers can dominate. @noinline */
export function majorityOf(rows: i32, columns: i32): i32 {
  return (rows + columns + 1) / 2;
}

/** Copies the chosen rows to `out`, which may be `data` if they are in rising order. */
export function gatherRows(data: Doubles, columns: i32, chosen: Ints, count: i32, out: Doubles): void {
  for (let i = 0; i < count; i++, out = out.from(columns)) {
    const row = data.row(chosen[i], columns);
    for (let j = 0; j + 1 < columns; j += 2) out.setLanes(j, row.lanes(j));
    out[columns - 1] = row[columns - 1];
  }
}

/** Copies `size` cells of each row from one table to another. Their rows are `stride` and `outStride` cells long. */
export function copyCells(cells: Doubles, stride: i32, rows: i32, size: i32, out: Doubles, outStride: i32): void {
  if (stride == outStride) out.copy(cells, rows * size);
  else for (let i = 0; i < rows; i++) out.row(i, outStride).copy(cells.row(i, stride), size);
}

/** Writes the mean and the covariance of the chosen rows. */
export function chosenMoments(
  data: Doubles,
  columns: i32,
  chosen: Ints,
  count: i32,
  mean: Doubles,
  covariance: Doubles,
): void {
  const start = mark();
  const rows = allocateSample(count, columns);
  gatherRows(data, columns, chosen, count, rows.data);
  moments(rows, mean, covariance);
  scale(covariance, 1 / f64(count - 1), columns * columns);
  release(start);
}

/**
 * Writes the mean, the covariance and the whitener of the chosen rows, and returns their rank. A column is dependent
 * only if it is so up to the rounding of the data. Given `noises`, it is as if independent noise with those standard
 * deviations were added to the columns.
 */
export function whitenChosen(
  sample: Sample,
  chosen: Ints,
  count: i32,
  mean: Doubles,
  covariance: Doubles,
  whitener: Doubles,
  noises: Doubles | null = null,
): i32 {
  const columns = sample.columns;
  chosenMoments(sample.data, columns, chosen, count, mean, covariance);
  if (noises) for (let j = 0; j < columns; j++) covariance[j * columns + j] += noises[j] * noises[j];
  let rank = invertRoot(covariance, columns, whitener);
  if (!hasThinDirection(covariance, columns, whitener)) return rank;

  // A thin direction is measured on the rows, so the noise is written as one more row for each column.
  const start = mark();
  const residuals = sampleOf(zeros<f64>(count + columns, columns), count, columns);
  gatherRows(sample.data, columns, chosen, count, residuals.data);
  subtractFromRows(residuals, mean);
  if (noises) for (let j = 0; j < columns; j++) residuals.row(residuals.rows++)[j] = noises[j] * sqrt(f64(count - 1));
  rank = whitenResiduals(residuals, mean, covariance, f64(count - 1), whitener);
  release(start);
  return rank;
}

export function countWithin(values: Doubles, total: i32, limit: f64): i32 {
  let count = 0;
  for (let i = 0; i < total; i++) count += i32(values[i] <= limit);
  return count;
}

/** Lists the places of the `count` smallest values. Values equal but for rounding go by their order, in any units. */
export function listSmallest(values: Doubles, total: i32, count: i32, chosen: Ints): void {
  const start = mark();
  const copy = allocate<f64>(total);
  copy.copy(values, total);
  const last = valueAt(copy, total, f64(count - 1));
  release(start);
  const below = last * (1 - SAME_VALUE);
  const above = last * (1 + SAME_VALUE);
  let found = 0;
  for (let i = 0; i < total; i++) {
    chosen[found] = i;
    found += i32(values[i] < below);
  }
  for (let i = 0; found < count; i++) if (!(i32(values[i] < below) | i32(values[i] > above))) chosen[found++] = i;
}
