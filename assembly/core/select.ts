// Order statistics in linear time, by quickselect with a partition that does not branch on the data.
import { scramble } from "./random";
import { Doubles } from "./span";

/** Moves the values below `pivot` (or equal to it too, if `orEqual`) to the front of the range; returns their end. */
function partition(values: Doubles, start: i32, end: i32, pivot: f64, orEqual: bool): i32 {
  let split = start;
  for (let i = start; i < end; i++) {
    const value = values[i];
    values[i] = values[split];
    values[split] = value;
    split += i32(orEqual ? value <= pivot : value < pivot);
  }
  return split;
}

/** The median of three values at scattered places, so that sorted and periodic input are no worse than any other. */
function choosePivot(values: Doubles, start: i32, end: i32): f64 {
  const size = u64(end - start);
  const places = scramble((size << 32) | u64(start));
  const a = values[start + i32(((places & 0x1fffff) * size) >> 21)];
  const b = values[start + i32((((places >> 21) & 0x1fffff) * size) >> 21)];
  const c = values[start + i32(((places >> 43) * size) >> 21)];
  return max(min(a, b), min(max(a, b), c));
}

/** The value of the given rank, from 0. It is left at that place, with no larger one before it or smaller one after. */
export function selectRank(values: Doubles, count: i32, rank: i32): f64 {
  let start = 0;
  let end = count;
  while (end - start > 1) {
    const pivot = choosePivot(values, start, end);
    const split = inline.always(partition(values, start, end, pivot, false));
    if (rank < split) end = split;
    else if (split > start) start = split;
    else {
      // The pivot is the smallest value, perhaps many times over.
      start = max(inline.always(partition(values, start, end, pivot, true)), start + 1);
      if (rank < start) break;
    }
  }
  return values[rank];
}

/** The quantile of level `p`, interpolated linearly (R's type 7). Reorders `values`. */
export function quantile(values: Doubles, count: i32, p: f64): f64 {
  const place = p * f64(count - 1);
  const rank = i32(place);
  const lower = selectRank(values, count, rank);
  if (place == f64(rank)) return lower;
  let upper = values[rank + 1];
  for (let i = rank + 2; i < count; i++) if (values[i] < upper) upper = values[i];
  return lower + (place - f64(rank)) * (upper - lower);
}

/** Reorders `values`. */
export function median(values: Doubles, count: i32): f64 {
  return quantile(values, count, 0.5);
}

/** Reorders `values`. */
export function interquartileRange(values: Doubles, count: i32): f64 {
  return quantile(values, count, 0.75) - quantile(values, count, 0.25);
}
