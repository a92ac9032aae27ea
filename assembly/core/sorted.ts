// Binary searches in sorted values.
import { Doubles } from "./span";

/** How many of the sorted values are below `limit`. */
export function countBelow(sorted: Doubles, count: i32, limit: f64): i32 {
  let low = 0;
  while (low < count) {
    const middle = (low + count) >>> 1;
    if (sorted[middle] < limit) low = middle + 1;
    else count = middle;
  }
  return low;
}

/** How many of the sorted values are at most `limit`. */
export function countUpTo(sorted: Doubles, count: i32, limit: f64): i32 {
  let low = 0;
  for (let left = count; left > 0; left >>= 1) {
    const step = (left + 1) >> 1;
    low += sorted[low + step - 1] <= limit ? step : 0;
  }
  return low;
}
