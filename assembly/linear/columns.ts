// Robust summaries of single columns, in O(n) each.
import { allocate, mark, release } from "../core/arena";
import { interquartileRange, median } from "../core/select";
import { Doubles } from "../core/span";

export function copyColumn(data: Doubles, rows: i32, columns: i32, column: i32, out: Doubles): void {
  for (let i = 0; i < rows; i++) out[i] = data[i * columns + column];
}

export function meanDeviation(values: Doubles, count: i32, center: f64): f64 {
  let sum = 0.0;
  for (let i = 0; i < count; i++) sum += abs(values[i] - center);
  return sum / f64(count);
}

/** The IQR or, where most values are equal, their mean absolute deviation. It is 0 only if all are equal. */
export function robustSpread(values: Doubles, count: i32, center: f64): f64 {
  const range = interquartileRange(values, count);
  return range > 0 ? range : meanDeviation(values, count, center);
}

/** The median and the `robustSpread` of each column. */
export function columnLocations(data: Doubles, rows: i32, columns: i32, medians: Doubles, spreads: Doubles): void {
  const start = mark();
  const values = allocate<f64>(rows);
  for (let j = 0; j < columns; j++) {
    copyColumn(data, rows, columns, j, values);
    medians[j] = median(values, rows);
    spreads[j] = robustSpread(values, rows, medians[j]);
  }
  release(start);
}

/** A standardised value is cut off here, so that it stays finite in single precision and when it is squared. */
const FARTHEST = 1e30;

export function standardized(value: f64, center: f64, factor: f64): f64 {
  return max(min((value - center) * factor, FARTHEST), -FARTHEST);
}

/** Centres each column on its median and multiplies it by a factor: one over its spread, or 0 if it is constant. */
export function standardizeColumns(data: Doubles, rows: i32, columns: i32, medians: Doubles, factors: Doubles): void {
  columnLocations(data, rows, columns, medians, factors);
  for (let j = 0; j < columns; j++) factors[j] = factors[j] > 0 ? min(1 / factors[j], 1e290) : 0;
  for (let cell = 0; cell < rows * columns; cell += columns) {
    for (let j = 0; j < columns; j++) data[cell + j] = standardized(data[cell + j], medians[j], factors[j]);
  }
}
