// The spread that the tie rule measures a column by. It is the IQR, unless a code for missing values fills a quarter of
// the column and so becomes a quartile: beside that spread, all the real values would be tied.
import { interquartileRange } from "../../core/select";
import { Doubles } from "../../core/span";

/** An extreme value is a code if its distance from the others is over this many times their range. */
const CODE_GAP: f64 = 1024;
/** But between these ratios, 2⁴⁰ and 2⁶⁴, the others are more likely one value that rounding has scattered. */
const LEAST_ROUNDING_GAP = f64(u64(1) << 40);
const MOST_ROUNDING_GAP = f64(u64.MAX_VALUE);

function isCode(gap: f64, range: f64): bool {
  const ratio = gap / range;
  return range > 0 && ratio > CODE_GAP && (ratio < LEAST_ROUNDING_GAP || ratio > MOST_ROUNDING_GAP);
}

/** The IQR of values that run from `lowest` to `highest`, but for any code that is a quartile. Reorders the values. */
export function spreadWithoutCodes(values: Doubles, count: i32, lowest: f64, highest: f64): f64 {
  const spread = interquartileRange(values, count);
  // A quartile that is interpolated towards a code goes at least a quarter of the way.
  if (!(5 * spread > highest - lowest)) return spread;
  let innerLowest = highest;
  let innerHighest = lowest;
  for (let i = 0; i < count; i++) {
    const value = values[i];
    innerLowest = select(value, innerLowest, value < innerLowest && value > lowest);
    innerHighest = select(value, innerHighest, value > innerHighest && value < highest);
  }
  const dropsHighest = isCode(highest - innerHighest, innerHighest - lowest);
  if (!dropsHighest && !isCode(innerLowest - lowest, highest - innerLowest)) return spread;

  const code = dropsHighest ? highest : lowest;
  let kept = 0;
  for (let i = 0; i < count; i++) if (values[i] != code) values.swap(kept++, i);
  return spreadWithoutCodes(values, kept, dropsHighest ? lowest : innerLowest, dropsHighest ? innerHighest : highest);
}
