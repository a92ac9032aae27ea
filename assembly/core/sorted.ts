// Binary searches in sorted values. They do not branch on the data.
import { Doubles } from "./span";

function countBefore(sorted: Doubles, count: i32, limit: f64, orEqual: bool): i32 {
  let before = 0;
  for (let left = count; left > 0; left >>= 1) {
    const step = (left + 1) >> 1;
    const probe = sorted[before + step - 1];
    before += step & -i32(orEqual ? probe <= limit : probe < limit);
  }
  return before;
}

/** How many of the sorted values are below `limit`. */
export function countBelow(sorted: Doubles, count: i32, limit: f64): i32 {
  return inline.always(countBefore(sorted, count, limit, false));
}

/** How many of the sorted values are at most `limit`. */
export function countUpTo(sorted: Doubles, count: i32, limit: f64): i32 {
  return inline.always(countBefore(sorted, count, limit, true));
}
