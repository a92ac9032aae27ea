// Counts the values of a column that lie strictly below and strictly above a given value, mostly without sorting.
//
// The values are dealt into buckets that evenly cut the bulk of their range. All of an earlier bucket are below a value
// and all of a later one are above it, so only its own bucket needs comparisons, four at a time. Crowded buckets, which
// ties and long tails make, are sorted and searched. That is O(1) a value if they spread evenly, and O(log n) at worst.
//
//   values: | bucket 0 | bucket 1 | … | +∞ × WINDOW |     starts: where each bucket starts, and where the last ends
import { allocate, create, mark, release } from "../../core/arena";
import { ROUNDER } from "../../core/math";
import { countsToStarts, sortDoubles } from "../../core/sort";
import { Doubles, Ints } from "../../core/span";

/** The values that one step compares. */
const WINDOW = 4;
/** A bucket with more values than this is quicker to search than to scan. */
const CROWDED = 16;
/** Enough values to place the bulk of a column. A poor guess costs time, and never changes a count. */
const PROBES = 32;
/** Times any difference of two inputs, this is still finite. */
const LARGEST_SCALE: f64 = 1e200;

@unmanaged
export class RankedColumn {
  values: Doubles;
  starts: Ints;
  rows: i32 = 0;
  buckets: i32 = 0;
  center: f64 = 0;
  /** Buckets for each unit of the values. */
  scale: f64 = 0;
}

export function rankColumn(values: Doubles, rows: i32, buckets: i32): RankedColumn {
  const column = create<RankedColumn>();
  column.values = allocate<f64>(rows + WINDOW);
  column.starts = allocate<i32>(buckets + 4);
  column.rows = rows;
  column.buckets = buckets;
  const start = mark();
  placeBuckets(column, values);
  deal(column, values);
  release(start);
  return column;
}

/** The buckets cover three times the range of the middle three quarters: ±3.5σ of normal values, and no far code. */
function placeBuckets(column: RankedColumn, values: Doubles): void {
  const count = min(column.rows, PROBES);
  const probes = allocate<f64>(count);
  for (let i = 0; i < count; i++) probes[i] = values[i32((i64(i) * column.rows) / count)];
  sortDoubles(probes, count);
  const low = probes[count / 8];
  const high = probes[count - 1 - count / 8];
  column.center = low / 2 + high / 2;
  column.scale = min(f64(column.buckets) / abs(3 * (high - low)), LARGEST_SCALE);
}

/** Each value's bucket, which never falls as the value rises. */
function findBuckets(column: RankedColumn, values: Doubles, count: i32, buckets: Ints): void {
  const center = f64x2.splat(column.center);
  const scale = f64x2.splat(column.scale);
  const middle = f64x2.splat(f64(column.buckets / 2));
  const first = f64x2.splat(0);
  const last = f64x2.splat(f64(column.buckets - 1));
  const rounder = f64x2.splat(ROUNDER);
  for (let i = 0; i < count; i += 2) {
    const pair = i + 1 < count ? values.lanes(i) : values.splat(i);
    const place = f64x2.add(f64x2.mul(f64x2.sub(pair, center), scale), middle);
    const whole = f64x2.add(f64x2.pmin(last, f64x2.pmax(first, place)), rounder);
    v128.store_lane<i64>(buckets.address(i), i32x4.shuffle(whole, whole, 0, 2, 0, 2), 0);
  }
}

function deal(column: RankedColumn, values: Doubles): void {
  const rows = column.rows;
  const dealt = column.values;
  const starts = column.starts;
  const buckets = allocate<i32>(rows + 1);
  const places = allocate<i32>(rows);
  const crowded = allocate<i32>(rows / CROWDED + 1);
  let crowdedCount = 0;
  findBuckets(column, values, rows, buckets);
  starts.clear(column.buckets + 4);
  for (let i = 0; i < rows; i++) {
    const bucket = buckets[i];
    const place = starts[bucket];
    starts[bucket] = place + 1;
    places[i] = place;
    if (place == CROWDED) crowded[crowdedCount++] = bucket;
  }
  countsToStarts(starts, column.buckets + 1);
  for (let i = 0; i < rows; i++) dealt[starts[buckets[i]] + places[i]] = values[i];
  for (let i = 0; i < WINDOW; i++) dealt[rows + i] = Infinity;
  for (let k = 0; k < crowdedCount; k++) {
    const first = starts[crowded[k]];
    sortUnlessTied(dealt.from(first), starts[crowded[k] + 1] - first);
  }
}

function sortUnlessTied(values: Doubles, count: i32): void {
  const first = values[0];
  let tied = 1;
  while (tied < count && values[tied] == first) tied++;
  if (tied < count) sortDoubles(values, count);
}

/** How many of some sorted values are below `value`, or also equal to it. It does not branch on the data. */
function countBefore(sorted: Doubles, count: i32, value: f64, orEqual: bool): i32 {
  let before = 0;
  while (count > 1) {
    const half = count >> 1;
    const probe = sorted[before + half - 1];
    before += half & -i32(orEqual ? probe <= value : probe < value);
    count -= half;
  }
  return before + i32(orEqual ? sorted[before] <= value : sorted[before] < value);
}

/** Writes how many of the column's values are below each of `values`, and how many above. Each list needs a spare place. */
export function countSides(column: RankedColumn, values: Doubles, count: i32, below: Ints, above: Ints): void {
  const rows = column.rows;
  const dealt = column.values;
  const starts = column.starts;
  // `below` holds each value's bucket until its count is known.
  findBuckets(column, values, count, below);
  for (let i = 0; i < count; i++) {
    const first = starts[below[i]];
    const size = starts[below[i] + 1] - first;
    const bucket = dealt.from(first);
    let less = 0;
    let atMost = 0;
    if (size <= CROWDED) {
      // A window may pass the bucket's end, where every value is greater.
      const value = values.splat(i);
      let k = 0;
      do {
        const a = bucket.lanes(k);
        const b = bucket.lanes(k, 1);
        less += inline.always(countTrue(f64x2.lt(a, value), f64x2.lt(b, value)));
        atMost += inline.always(countTrue(f64x2.le(a, value), f64x2.le(b, value)));
        k += WINDOW;
      } while (k < size);
    } else if (bucket[0] == bucket[size - 1]) {
      less = size & -i32(bucket[0] < values[i]);
      atMost = size & -i32(bucket[0] <= values[i]);
    } else {
      const value = values[i];
      less = inline.always(countBefore(bucket, size, value, false));
      atMost = less + i32(bucket[less] == value);
      if (bucket[atMost] == value) atMost = inline.always(countBefore(bucket, size, value, true));
    }
    below[i] = first + less;
    above[i] = rows - first - atMost;
  }
}

/** The true lanes in two comparisons of doubles. */
function countTrue(a: v128, b: v128): i32 {
  return popcnt(i32x4.bitmask(i16x8.narrow_i32x4_s(a, b)));
}
