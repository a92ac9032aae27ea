// Puts planar vectors in angular order, in about O(n), and finds those that share a line.
//
// Opposite directions are folded together: a vector below the x axis, or along its negative half, is turned over and
// marked as lower. The order is that of the lines through the origin, from angle 0 to π. A pseudo-angle,
// −x / (|x| + |y|), sorts them; wherever two keys are too close to call, the tie rule has the last word.
//
// One vector is one 64-bit ray:   | key: 35 bits | shares the line before: 1 | lower: 1 | row: 27 |
import { allocate, mark, release } from "../../core/arena";
import { laneMax, ROUNDER } from "../../core/math";
import { Items, sortItems } from "../../core/sort";
import { Vectors } from "./vectors";

const ROW_BITS = 27;
const LOWER: u64 = u64(1) << ROW_BITS;
const SHARES_LINE: u64 = LOWER << 1;
const PAYLOAD_BITS = ROW_BITS + 2;
/** Keys per unit of pseudo-angle, which runs from −1 to 1: a little under 2³⁴, so that the largest key fits. */
const KEY_SCALE = f64((u64(1) << 34) - 184);

/** The vector's row. */
export function rowOf(ray: u64): i32 {
  return i32(ray & (LOWER - 1));
}

/** 1 for a vector that was turned over, else 0. */
export function isLower(ray: u64): i32 {
  return i32(ray >> ROW_BITS) & 1;
}

/** Whether the vector is on the line of the one before it. */
export function sharesLine(ray: u64): bool {
  return (ray & SHARES_LINE) != 0;
}

/** Orders the vectors that are not zero into `rays`, which needs room for them all, and returns their number. */
export function orderFan(vectors: Vectors, rays: Items): i32 {
  const total = vectors.count;
  const xs = vectors.values(0);
  const ys = vectors.values(1);
  const xErrors = vectors.errors(0);
  const yErrors = vectors.errors(1);
  const zero = f64x2.splat(0);
  if (total & 1) xs[total] = ys[total] = 0;

  let count = 0;
  let keyError = zero;
  let rows = i64x2(0, 1);
  for (let i = 0; i < total; i += 2, rows = i64x2.add(rows, i64x2.splat(2))) {
    const x = xs.lanes(i);
    const y = ys.lanes(i);
    const length = f64x2.add(f64x2.abs(x), f64x2.abs(y));
    const perLength = f64x2.div(f64x2.splat(KEY_SCALE), length);
    const lower = v128.or(f64x2.lt(y, zero), v128.and(f64x2.eq(y, zero), f64x2.lt(x, zero)));
    const folded = v128.xor(x, i64x2.shl(lower, 63));
    const key = f64x2.sub(f64x2.splat(ROUNDER + KEY_SCALE + 1), f64x2.mul(folded, perLength));
    const pair = v128.or(i64x2.shl(key, PAYLOAD_BITS), v128.or(v128.and(lower, i64x2.splat(LOWER)), rows));
    // A zero vector gives NaN here, which `pmax` passes over.
    keyError = f64x2.pmax(keyError, f64x2.mul(f64x2.add(xErrors.lanes(i), yErrors.lanes(i)), perLength));

    const present = i64x2.bitmask(f64x2.gt(length, zero));
    if (present == 3) {
      rays.setLanes(count, pair);
      count += 2;
    } else if (present != 0) {
      rays[count++] = present == 1 ? i64x2.extract_lane(pair, 0) : i64x2.extract_lane(pair, 1);
    }
  }
  sortItems(rays, count, PAYLOAD_BITS);
  orderCloseKeys(vectors, rays, count, laneMax(keyError));
  return count;
}

/** Keys may be off by `keyError`. Rays well beyond that from each other are on different lines, and in order. */
function orderCloseKeys(vectors: Vectors, rays: Items, count: i32, keyError: f64): void {
  const tooClose = (u64(min(4 * keyError, 2 * KEY_SCALE)) + 4) << PAYLOAD_BITS;
  for (let i = 1; i < count; i++) {
    if (rays[i] - rays[i - 1] + (SHARES_LINE << 1) > tooClose) continue;
    const first = i - 1;
    while (i + 1 < count && rays[i + 1] - rays[i] + (SHARES_LINE << 1) <= tooClose) i++;
    orderRun(vectors, rays.from(first), i + 1 - first);
  }
}

/** How many of the vectors were turned over. */
export function countLowers(rays: Items, count: i32): i32 {
  let lowers = 0;
  for (let i = 0; i < count; i++) lowers += isLower(rays[i]);
  return lowers;
}

/** Positive if a's line comes before b's, and 0 if they are one line. */
function compareLines(vectors: Vectors, a: u64, b: u64): i32 {
  const turn = inline.always(vectors.turn(rowOf(a), rowOf(b), 0, 1));
  return isLower(a ^ b) ? -turn : turn;
}

/** Orders and marks a run of rays whose keys do not tell them apart. Most often they are all on one line. */
function orderRun(vectors: Vectors, run: Items, count: i32): void {
  if (markLines(vectors, run, count)) return;
  const start = mark();
  mergeSort(vectors, run, count, allocate<u64>(count));
  release(start);
  run[0] &= ~SHARES_LINE;
  markLines(vectors, run, count);
}

/** Marks each ray that shares the line of the one before it, and tells whether all were in order. */
function markLines(vectors: Vectors, run: Items, count: i32): bool {
  let ordered = true;
  for (let i = 1; i < count; i++) {
    const order = inline.always(compareLines(vectors, run[i - 1], run[i]));
    run[i] = order == 0 ? run[i] | SHARES_LINE : run[i] & ~SHARES_LINE;
    if (order < 0) ordered = false;
  }
  return ordered;
}

function mergeSort(vectors: Vectors, run: Items, count: i32, spare: Items): void {
  if (count < 2) return;
  const half = count / 2;
  mergeSort(vectors, run, half, spare);
  mergeSort(vectors, run.from(half), count - half, spare);
  spare.copy(run, half);
  for (let left = 0, right = half, next = 0; left < half; next++) {
    run[next] = right < count && compareLines(vectors, spare[left], run[right]) < 0 ? run[right++] : spare[left++];
  }
}
