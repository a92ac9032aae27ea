// Sorts 64-bit items by their high bits; the low `payloadBits` ride along.
//
// Items are dealt into buckets that evenly cut the range between the smallest and the largest key, and crowded buckets
// are dealt again. One pass of insertion sort then finishes the job. Evenly spread keys cost O(n); at worst, every
// round of dealing settles five more bits.
import { allocate, mark, release, zeros } from "./arena";
import { runningSums } from "./lanes";
import { Doubles, Span } from "./span";

export type Items = Span<u64>;

const CROWDED = 16;
/** More buckets than this would miss the cache on every write. */
const MOST_BUCKET_BITS = 12;

export function sortItems(items: Items, count: i32, payloadBits: i32): void {
  const payload = (u64(1) << payloadBits) - 1;
  if (count > CROWDED) deal(items, count, payloadBits);
  for (let i = 1; i < count; i++) {
    const item = items[i];
    const ceiling = item | payload;
    if (items[i - 1] <= ceiling) continue;
    let place = i;
    do items[place] = items[place - 1];
    while (--place > 0 && items[place - 1] > ceiling);
    items[place] = item;
  }
}

function deal(items: Items, count: i32, payloadBits: i32): void {
  const start = mark();
  const dealt = allocate<u64>(count);
  let lowest = u64.MAX_VALUE;
  let highest: u64 = 0;
  for (let i = 0; i < count; i++) {
    const item = items[i];
    dealt[i] = item;
    lowest = min(lowest, item);
    highest = max(highest, item);
  }
  lowest = (lowest >> payloadBits) << payloadBits;
  const rangeBits = 64 - i32(clz(highest - lowest));
  if (rangeBits > payloadBits) {
    const shift = max(rangeBits - min(33 - clz(count), MOST_BUCKET_BITS), payloadBits);
    const buckets = i32((highest - lowest) >> shift) + 1;
    const next = zeros<i32>(buckets + 4);
    for (let i = 0; i < count; i++) next[i32((dealt[i] - lowest) >> shift)]++;
    const fullest = countsToStarts(next, buckets);
    for (let i = 0; i < count; i++) {
      const item = dealt[i];
      const bucket = i32((item - lowest) >> shift);
      const place = next[bucket];
      next[bucket] = place + 1;
      items[place] = item;
    }
    if (fullest > CROWDED && shift > payloadBits) {
      for (let bucket = 0, first = 0; bucket < buckets; first = next[bucket++]) {
        if (next[bucket] - first > CROWDED) deal(items.from(first), next[bucket] - first, payloadBits);
      }
    }
  }
  release(start);
}

/** Replaces each count by the sum of those before it, and returns the largest. Needs three zeros of padding. */
export function countsToStarts(counts: Span<i32>, buckets: i32): i32 {
  let before = i32x4.splat(0);
  let fullest = i32x4.splat(0);
  for (let bucket = 0; bucket < buckets; bucket += 4) {
    const sizes = counts.lanes(bucket);
    const sums = runningSums(sizes);
    counts.setLanes(bucket, i32x4.add(before, i32x4.sub(sums, sizes)));
    before = i32x4.add(before, i32x4.shuffle(sums, sums, 3, 3, 3, 3));
    fullest = i32x4.max_s(fullest, sizes);
  }
  fullest = i32x4.max_s(fullest, i32x4.shuffle(fullest, fullest, 2, 3, 0, 1));
  return max(i32x4.extract_lane(fullest, 0), i32x4.extract_lane(fullest, 1));
}

/** A key that orders as the double does. */
export function orderedBits(value: f64): u64 {
  const bits = reinterpret<i64>(value);
  return u64(bits ^ ((bits >> 63) | i64.MIN_VALUE));
}

export function sortDoubles(values: Doubles, count: i32): void {
  const items = changetype<Items>(values);
  for (let i = 0; i < count; i++) items[i] = orderedBits(values[i]);
  sortItems(items, count, 0);
  for (let i = 0; i < count; i++) {
    const key = i64(items[i]);
    items[i] = u64(key ^ ((~key >> 63) | i64.MIN_VALUE));
  }
}
