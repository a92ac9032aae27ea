// Finds the whole numbers behind values that were typed as short decimals.
import { EPSILON } from "../../core/math";

/** Every whole number below this is a double. */
export const EXACT_LIMIT = f64(u64(1) << 53);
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
