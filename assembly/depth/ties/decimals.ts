// Finds the whole numbers behind values that were typed as short decimals.
import { EPSILON } from "../../core/math";
import { Doubles } from "../../core/span";

/** Decimals are short up to six places. */
export const MOST_FACTOR: f64 = 1e6;
/** With more digits than this, too many numbers are whole but for rounding by mere chance. */
const LONGEST_DECIMAL: f64 = 1e13;

/** The least of `factor` and its multiples by ten that makes a value whole but for rounding; infinite if it is too long. */
export function wholeFactor(value: f64, factor: f64): f64 {
  if (value == nearest(value)) return factor;
  for (; factor <= MOST_FACTOR && abs(value * factor) < LONGEST_DECIMAL; factor *= 10) {
    const scaled = value * factor;
    if (abs(scaled - nearest(scaled)) <= 4 * EPSILON * abs(scaled)) return factor;
  }
  return Infinity;
}

/** The `wholeFactor` of all the values in a column of a row-major table. */
export function columnFactor(column: Doubles, rows: i32, columns: i32, factor: f64): f64 {
  for (let i = 0; i < rows && factor < Infinity; i++) factor = wholeFactor(column[i * columns], factor);
  return factor;
}
