// Order statistics in linear time, by quickselect with a partition that does not branch on the data.
import { allocate, create, mark, release } from "./arena";
import { scramble } from "./random";
import { Doubles, Ints } from "./span";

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
  return valueAt(values, count, p * f64(count - 1));
}

/** Fewer values than this are not worth sampling. */
const FEWEST_SAMPLED = 400;

/**
 * The value at a `place` in the sorted order, which may lie between two ranks. A sample brackets it (Floyd and Rivest
 * 1975), so that one pass leaves only a few values to look among. May reorder `values`.
 */
export function valueAt(values: Doubles, count: i32, place: f64): f64 {
  if (count < FEWEST_SAMPLED) return valueBySelection(values, count, place);
  const start = mark();
  const near = allocate<f64>(count + 1);
  const size = i32(2 * sqrt(f64(count)));
  const stride = count / size;
  for (let i = 0; i < size; i++) near[i] = values[i * stride + i32((u64(u32(i) * 0x9e3779b9) * u64(stride)) >> 32)];
  const middle = i32((place / f64(count)) * f64(size));
  const margin = i32(sqrt(f64(size))) + 1;
  const last = min(middle + margin, size - 1);
  const high = selectRank(near, size, last);
  const low = selectRank(near, last + 1, max(middle - margin, 0));

  const split = keepBetween(values, count, low, high, near);
  const kept = split.kept;
  const within = place - f64(split.below);
  let value = low;
  if (within < 0 || within > f64(kept - 1)) value = valueBySelection(values, count, place);
  else if (low < high) value = 2 * kept < count ? valueAt(near, kept, within) : valueBySelection(near, kept, within);
  release(start);
  return value;
}

@unmanaged
export class Split {
  below: i32 = 0;
  kept: i32 = 0;
}

/** Copies the values from `low` to `high` in their order, and counts them and those below. */
export function keepBetween(values: Doubles, count: i32, low: f64, high: f64, kept: Doubles): Split {
  const lows = f64x2.splat(low);
  const highs = f64x2.splat(high);
  let belows = i64x2.splat(0);
  let found = 0;
  let i = 0;
  for (; i + 8 <= count; i += 8) {
    // Four loads come before any store, whose address waits on a comparison and would hold them up.
    const a = values.lanes(i, 0);
    const b = values.lanes(i, 1);
    const c = values.lanes(i, 2);
    const d = values.lanes(i, 3);
    belows = i64x2.sub(belows, i64x2.add(f64x2.lt(a, lows), f64x2.lt(b, lows)));
    belows = i64x2.sub(belows, i64x2.add(f64x2.lt(c, lows), f64x2.lt(d, lows)));
    found += inline.always(keepPair(a, lows, highs, kept.from(found)));
    found += inline.always(keepPair(b, lows, highs, kept.from(found)));
    found += inline.always(keepPair(c, lows, highs, kept.from(found)));
    found += inline.always(keepPair(d, lows, highs, kept.from(found)));
  }
  const split = create<Split>();
  split.below = i32(i64x2.extract_lane(belows, 0) + i64x2.extract_lane(belows, 1));
  for (; i < count; i++) {
    if (values[i] < low) split.below++;
    else if (values[i] <= high) kept[found++] = values[i];
  }
  split.kept = found;
  return split;
}

function keepPair(pair: v128, lows: v128, highs: v128, out: Doubles): i32 {
  const inside = v128.andnot(f64x2.le(pair, highs), f64x2.lt(pair, lows));
  out.setLanes(0, v128.bitselect(pair, f64x2.shuffle(pair, pair, 1, 1), inside));
  return popcnt(i64x2.bitmask(inside));
}

function valueBySelection(values: Doubles, count: i32, place: f64): f64 {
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

/**
 * Taking the `items` in order of their keys, finds the one at which the sizes of their weights add up to `total`, or
 * else the last. Returns its place in `items`, with those that come before it moved before it.
 */
export function selectByWeight(items: Ints, count: i32, keys: Doubles, weights: Doubles, total: f64): i32 {
  let start = 0;
  let last = count - 1;
  while (start < last) {
    items.swap(last, start + i32(scramble((u64(last) << 32) | u64(start)) % u64(last - start + 1)));
    const pivot = keys[items[last]];
    let split = start;
    for (let i = start; i < last; i++) {
      const item = items[i];
      items[i] = items[split];
      items[split] = item;
      // Equal keys go to either side in turn, so that a run of them is halved too.
      split += i32(keys[item] < pivot) | (i32(keys[item] == pivot) & i);
    }
    items.swap(split, last);
    let before = 0.0;
    for (let i = start; i < split; i++) before += abs(weights[items[i]]);
    if (split > start && before >= total) {
      last = split - 1;
      continue;
    }
    total -= before + abs(weights[items[split]]);
    if (total <= 0 || split == last) return split;
    start = split + 1;
  }
  return start;
}
