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
