// Σ σ(a − b) over all pairs, and its slopes, in time linear in the number of values.
//
// Each side's values are cut into bins, and a bin is summed up by its moments Σ uᵏ, where u in [−1, 1] is a value's
// place within it. A table (expansions.ts) turns the moments of a nearby bin of the other side into a polynomial in u;
// farther bins count as 0 or 1. Only occupied bins exist, found by hashing, so heavy tails and steep sigmoids are
// cheap.
//
// Moments and polynomials are rows of POWERS doubles, so each vector holds an even power and the odd one after it.
import { allocate, create, mark, release, zeros } from "../../core/arena";
import { addProduct, laneSum, ROUNDER } from "../../core/math";
import { scramble } from "../../core/random";
import { Doubles, Ints } from "../../core/span";
import { risingOrder } from "../../linear/columns";
import { dot } from "../../linear/vector";
import { BIN_WIDTH, POWERS, powersAt, prepareTables, tableAt, WIDEST_GAP } from "./expansions";

@unmanaged
class Bins {
  count: i32 = 0;
  /** ⌊value / BIN_WIDTH⌋ for each bin. */
  keys: Doubles;
  /** The bins by rising key. */
  order: Ints;
  /** Each value's bin. */
  binOf: Ints;
  moments: Doubles;
}

/** Returns Σ σ(a − b), and replaces each value by the sum of σ′(a − b) over its pairs. */
export function sumByBins(a: Doubles, aCount: i32, b: Doubles, bCount: i32): f64 {
  const start = mark();
  prepareTables();
  const aBins = findBins(a, aCount);
  const bBins = findBins(b, bCount);
  addMoments(aBins, a, aCount);
  addMoments(bBins, b, bCount);
  const slopes = allocate<f64>(max(aBins.count, bBins.count), POWERS);
  const sum = gatherSlopes(aBins, bBins, slopes);
  evaluate(slopes, aBins.binOf, a, aCount);
  gatherSlopes(bBins, aBins, slopes);
  evaluate(slopes, bBins.binOf, b, bCount);
  release(start);
  return sum;
}

/** The slot that holds 1 + the bin with this key, or the empty one where it belongs. Neighbours never collide. */
function slotOf(key: f64, slots: Ints, mask: i32, keys: Doubles): i32 {
  let slot = i32(reinterpret<i64>(key + ROUNDER)) & mask;
  while (slots[slot] != 0 && keys[slots[slot] - 1] != key) {
    slot = (slot + (i32(scramble(reinterpret<u64>(key + 0.5))) | 1)) & mask;
  }
  return slot;
}

/** Replaces each value by its place in its bin. */
function findBins(values: Doubles, count: i32): Bins {
  const bins = create<Bins>();
  const keys = (bins.keys = allocate<f64>(count));
  const binOf = (bins.binOf = allocate<i32>(count));
  bins.order = allocate<i32>(count);

  const start = mark();
  const mask = (1 << (33 - clz(count))) - 1;
  const slots = zeros<i32>(mask + 1);
  let found = 0;
  for (let i = 0; i < count; i++) {
    const scaled = values[i] * (1 / BIN_WIDTH);
    const key = floor(scaled);
    const slot = inline.always(slotOf(key, slots, mask, keys));
    if (slots[slot] == 0) {
      keys[found++] = key;
      slots[slot] = found;
    }
    binOf[i] = slots[slot] - 1;
    values[i] = 2 * (scaled - key) - 1;
  }
  risingOrder(keys, found, bins.order);
  bins.count = found;
  release(start);
  return bins;
}

function addPowers(row: Doubles, next: usize, powers: v128): void {
  row.setLanes(0, f64x2.add(row.lanes(0, next), powers), next);
}

/** Sums the powers 0 to 13 of the places in each bin. */
function addMoments(bins: Bins, places: Doubles, count: i32): void {
  const moments = (bins.moments = zeros<f64>(bins.count, POWERS));
  const binOf = bins.binOf;
  for (let i = 0; i < count; i++) {
    const row = moments.row(binOf[i], POWERS);
    const u = places.splat(i);
    const u2 = f64x2.mul(u, u);
    const u4 = f64x2.mul(u2, u2);
    const u8 = f64x2.mul(u4, u4);
    const from0 = f64x2.replace_lane(u, 0, 1);
    const from2 = f64x2.mul(from0, u2);
    const from4 = f64x2.mul(from0, u4);
    addPowers(row, 0, from0);
    addPowers(row, 1, from2);
    addPowers(row, 2, from4);
    addPowers(row, 3, f64x2.mul(from2, u4));
    addPowers(row, 4, f64x2.mul(from0, u8));
    addPowers(row, 5, f64x2.mul(from2, u8));
    addPowers(row, 6, f64x2.mul(from4, u8));
  }
}

/**
 * For each of `own` bins, writes the slope of Σ σ(value − other) as a polynomial in u. Returns the sum over all pairs.
 */
function gatherSlopes(own: Bins, others: Bins, slopes: Doubles): f64 {
  let sum = 0.0;
  let farBelow = 0.0;
  for (let k = 0, nearest = 0; k < own.count; k++) {
    const bin = own.order[k];
    const polynomial = slopes.row(bin, POWERS);
    polynomial.clear(POWERS);
    for (let l = nearest; l < others.count; l++) {
      const moments = others.moments.row(others.order[l], POWERS);
      const gap = own.keys[bin] - others.keys[others.order[l]];
      if (gap < -WIDEST_GAP) break;
      if (gap <= WIDEST_GAP) addNeighbour(polynomial, i32(gap), moments);
      else {
        farBelow += moments[0];
        nearest++;
      }
    }
    polynomial[0] += farBelow;
    sum += dot(polynomial, own.moments.row(bin, POWERS), POWERS);
    for (let power = 1; power < POWERS; power++) polynomial[power - 1] = f64(power) * polynomial[power];
    polynomial[POWERS - 1] = 0;
  }
  return sum;
}

/** Adds Σ σ(value − other), over the bin with these `moments`, to a polynomial in the value's place. */
function addNeighbour(polynomial: Doubles, gap: i32, moments: Doubles): void {
  const table = tableAt(gap);
  const size = powersAt(gap);
  for (let k = 0; k < size; k += 2) {
    let even = polynomial.lanes(k);
    let odd = f64x2.splat(0);
    for (let l = 0, cell = table.from(k); l < size; l += 2, cell = cell.from(2 * POWERS)) {
      even = addProduct(even, moments.splat(l), cell.lanes(0));
      odd = addProduct(odd, moments.splat(l + 1), cell.lanes(POWERS));
    }
    polynomial.setLanes(k, f64x2.add(even, odd));
  }
}

/** Replaces each place by its bin's polynomial there. */
function evaluate(polynomials: Doubles, binOf: Ints, places: Doubles, count: i32): void {
  for (let i = 0; i < count; i++) {
    const row = polynomials.row(binOf[i], POWERS);
    const u = places.splat(i);
    const u2 = f64x2.mul(u, u);
    const u4 = f64x2.mul(u2, u2);
    let sum = addProduct(addProduct(row.lanes(0, 4), u2, row.lanes(0, 5)), u4, row.lanes(0, 6));
    sum = addProduct(addProduct(row.lanes(0, 2), u2, row.lanes(0, 3)), u4, sum);
    sum = addProduct(addProduct(row.lanes(0, 0), u2, row.lanes(0, 1)), u4, sum);
    places[i] = laneSum(f64x2.mul(sum, f64x2.replace_lane(u, 0, 1)));
  }
}
