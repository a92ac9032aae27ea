// Choosing some of a sample's rows, and working on those alone.
import { allocate, mark, release } from "../core/arena";
import { allocateSample, Sample } from "../core/sample";
import { valueAt } from "../core/select";
import { Doubles, Ints } from "../core/span";
import { moments } from "./moments";
import { addScaled, scale } from "./vector";
import { hasThinDirection, invertRoot, whitenResiduals } from "./whitening";

/** Distances that agree to this share are equal: a change of units and a whitening can round them so far apart. */
const SAME_VALUE = 1e-7;

/** The h of the MCD: the fewest rows that no minority of outliers can dominate. */
export function majorityOf(rows: i32, columns: i32): i32 {
  return (rows + columns + 1) / 2;
}

/** Copies the chosen rows to `out`. */
export function gatherRows(data: Doubles, columns: i32, chosen: Ints, count: i32, out: Doubles): void {
  for (let i = 0; i < count; i++, out = out.from(columns)) {
    const row = data.row(chosen[i], columns);
    for (let j = 0; j + 1 < columns; j += 2) out.setLanes(j, row.lanes(j));
    out[columns - 1] = row[columns - 1];
  }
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
 * only if it is so up to the rounding of the data.
 */
export function whitenChosen(
  sample: Sample,
  chosen: Ints,
  count: i32,
  mean: Doubles,
  covariance: Doubles,
  whitener: Doubles,
): i32 {
  const columns = sample.columns;
  chosenMoments(sample.data, columns, chosen, count, mean, covariance);
  let rank = invertRoot(covariance, columns, whitener);
  if (!hasThinDirection(covariance, columns, whitener)) return rank;

  const start = mark();
  const residuals = allocateSample(count, columns);
  gatherRows(sample.data, columns, chosen, count, residuals.data);
  for (let i = 0; i < count; i++) addScaled(residuals.row(i), -1, mean, columns);
  rank = whitenResiduals(residuals, mean, covariance, f64(count - 1), whitener);
  release(start);
  return rank;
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
