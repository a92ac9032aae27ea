// Counts the values of a column that lie strictly below and strictly above a given value, mostly without sorting.
//
// The values are dealt into buckets that widen away from their median. All of an earlier bucket are below a value and
// all of a later one are above it, so only its own bucket needs comparisons, four at a time. Crowded buckets, which ties
// and tight groups make, are sorted and searched. That is O(1) a value if they spread evenly, and O(log n) at worst.
//
//   values: | bucket 0 | bucket 1 | … | +∞ × WINDOW |     starts: where each bucket starts, and where the last ends
//
// Lists of buckets and of counts are written four at a time, so they need three spare places.
import { allocate, create, mark, release, zeros } from "../../core/arena";
import { toInteger } from "../../core/lanes";
import { countsToStarts, sortDoubles } from "../../core/sort";
import { countBelow, countUpTo } from "../../core/sorted";
import { Doubles, Ints } from "../../core/span";

/** The values that one step compares. */
const WINDOW = 4;
/** A bucket with more values than this is quicker to search than to scan. */
const CROWDED = 16;
/** Enough values to place the bulk of a column. A poor guess costs time, and never changes a count. */
const PROBES = 32;
/** Times any difference of two inputs, this is still finite. */
const LARGEST_SCALE: f64 = 1e200;
/** Buckets are numbered in single precision. */
const MOST_BUCKETS = 1 << 23;

@unmanaged
export class RankedColumn {
  values: Doubles;
  starts: Ints;
  rows: i32 = 0;
  buckets: i32 = 0;
  center: f64 = 0;
  /** One over the values' spread. */
  scale: f64 = 0;
}

/** Also writes each value's bucket. */
export function rankColumn(values: Doubles, rows: i32, bucketCount: i32, buckets: Ints): RankedColumn {
  const column = create<RankedColumn>();
  column.rows = rows;
  column.buckets = min(bucketCount, MOST_BUCKETS);
  column.values = allocate<f64>(rows + WINDOW);
  column.starts = zeros<i32>(column.buckets + 4);
  const start = mark();
  placeBuckets(column, values);
  findBuckets(column, values, rows, buckets);
  // Values that only fill the last four go after all the others.
  for (let i = rows; i < rows + 3; i++) buckets[i] = column.buckets;
  const places = allocate<i32>(rows + 3);
  fillBuckets(column.starts, buckets, rows, places);
  countsToStarts(column.starts, column.buckets + 1);
  deal(column, values, buckets, places);
  release(start);
  return column;
}

/** The spread is half the range of the middle three quarters, which no far code can stretch. */
function placeBuckets(column: RankedColumn, values: Doubles): void {
  const count = min(column.rows, PROBES);
  const probes = allocate<f64>(count);
  for (let i = 0; i < count; i++) probes[i] = values[i32((i64(i) * column.rows) / count)];
  sortDoubles(probes, count);
  const low = probes[count / 8];
  const high = probes[count - 1 - count / 8];
  column.center = probes[count / 2];
  column.scale = min(2 / abs(high - low), LARGEST_SCALE);
}

/**
 * Each value's bucket. A value u spreads from the centre goes a share 1 − 1 / (1 + u) of the way to the last bucket on its
 * side. Every step of that keeps the order of the values, however it rounds.
 */
export function findBuckets(column: RankedColumn, values: Doubles, count: i32, buckets: Ints): void {
  const center = f64x2.splat(column.center);
  const scale = f64x2.splat(column.scale);
  const middle = f32x4.splat(f32(column.buckets - 1) / 2);
  const one = f32x4.splat(1);
  for (let i = 0; i < count; i += 4) {
    const early = f32x4.demote_f64x2_zero(f64x2.mul(f64x2.sub(values.lanes(i, 0), center), scale));
    const late = f32x4.demote_f64x2_zero(f64x2.mul(f64x2.sub(values.lanes(i, 1), center), scale));
    const offset = f32x4.shuffle(early, late, 0, 1, 4, 5);
    const size = f32x4.abs(offset);
    const sign = v128.xor(offset, size);
    const way = f32x4.sub(middle, f32x4.div(middle, f32x4.add(one, size)));
    buckets.setLanes(i, toInteger(f32x4.add(middle, v128.xor(way, sign))));
  }
}

/** Counts the values of each bucket, and writes each value's place within its own. */
function fillBuckets(sizes: Ints, buckets: Ints, rows: i32, places: Ints): void {
  for (let i = 0; i < rows; i += 4) {
    // Four loads come before any store, here and in `deal`: a load waits for the address of every earlier store.
    const four = buckets.from(i);
    const a = sizes.from(four[0]);
    const b = sizes.from(four[1]);
    const c = sizes.from(four[2]);
    const d = sizes.from(four[3]);
    places[i] = increment(a);
    places[i + 1] = increment(b);
    places[i + 2] = increment(c);
    places[i + 3] = increment(d);
  }
}

/** Returns the count as it was. */
function increment(count: Ints): i32 {
  const before = count[0];
  count[0] = before + 1;
  return before;
}

function deal(column: RankedColumn, values: Doubles, buckets: Ints, places: Ints): void {
  const rows = column.rows;
  const dealt = column.values;
  const starts = column.starts;
  for (let i = 0; i < rows; i += 4) {
    const four = buckets.from(i);
    const place = places.from(i);
    const value = values.from(i);
    const a = dealt.from(starts[four[0]] + place[0]);
    const b = dealt.from(starts[four[1]] + place[1]);
    const c = dealt.from(starts[four[2]] + place[2]);
    const d = dealt.from(starts[four[3]] + place[3]);
    a[0] = value[0];
    b[0] = value[1];
    c[0] = value[2];
    d[0] = value[3];
  }
  for (let i = 0; i < WINDOW; i++) dealt[rows + i] = Infinity;
  // Each crowded bucket has one value at that place.
  for (let i = 0; i < rows; i += 4) {
    for (let lanes = i32x4.bitmask(i32x4.eq(places.lanes(i), i32x4.splat(CROWDED))); lanes != 0; lanes &= lanes - 1) {
      const bounds = starts.from(buckets[i + ctz(lanes)]);
      sortUnlessTied(dealt.from(bounds[0]), bounds[1] - bounds[0]);
    }
  }
}

function sortUnlessTied(values: Doubles, count: i32): void {
  const first = values[0];
  let tied = 1;
  while (tied < count && values[tied] == first) tied++;
  if (tied < count) sortDoubles(values, count);
}

/** Writes how many of the column's values are below each of `values`, and how many above. `below` must hold their buckets. */
export function countSides(column: RankedColumn, values: Doubles, count: i32, below: Ints, above: Ints): void {
  const rows = column.rows;
  const dealt = column.values;
  const starts = column.starts;
  for (let i = 0; i < count; i++) {
    const bounds = starts.from(below[i]);
    const first = bounds[0];
    const size = bounds[1] - first;
    const bucket = dealt.from(first);
    const value = values.splat(i);
    // A window may pass the bucket's end, where every value is greater.
    let less = inline.always(countLess(bucket, value));
    let atMost = inline.always(countAtMost(bucket, value));
    if (size > WINDOW) {
      if (size <= CROWDED) {
        for (let k = WINDOW; k < size; k += WINDOW) {
          const window = bucket.from(k);
          less += inline.always(countLess(window, value));
          atMost += inline.always(countAtMost(window, value));
        }
      } else if (bucket[0] == bucket[size - 1]) {
        less = less > 0 ? size : 0;
        atMost = atMost > 0 ? size : 0;
      } else {
        less = countBelow(bucket, size, values[i]);
        atMost = less + i32(bucket[less] == values[i]);
        if (bucket[atMost] == values[i]) atMost = countUpTo(bucket, size, values[i]);
      }
    }
    below[i] = first + less;
    above[i] = rows - first - atMost;
  }
}

function countLess(window: Doubles, value: v128): i32 {
  return countTrue(f64x2.lt(window.lanes(0), value), f64x2.lt(window.lanes(0, 1), value));
}

function countAtMost(window: Doubles, value: v128): i32 {
  return countTrue(f64x2.le(window.lanes(0), value), f64x2.le(window.lanes(0, 1), value));
}

/** The true lanes in two comparisons of doubles. */
function countTrue(a: v128, b: v128): i32 {
  return popcnt(i32x4.bitmask(i16x8.narrow_i32x4_s(a, b)));
}
