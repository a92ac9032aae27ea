// Depths that are a weighted mean over the grid. Each function adds one grid point's term to every curve's sum. With
// weights of 1 the sums of counts are exact, so curves of equal depth tie to the last bit.
import { addProduct } from "../../core/math";
import { Doubles, Ints } from "../../core/span";

function twoCounts(counts: Ints, i: i32): v128 {
  return f64x2.convert_low_i32x4_s(v128.load64_zero(counts.address(i)));
}

function orderedPairs(count: v128): v128 {
  return f64x2.mul(count, f64x2.sub(count, f64x2.splat(1)));
}

/** Adds the ordered pairs of rows that are not both below nor both above. All three lists need a spare place. */
export function addEnclosingPairs(below: Ints, above: Ints, count: i32, rows: i32, weight: f64, sums: Doubles): void {
  const all = orderedPairs(f64x2.splat(f64(rows)));
  const weights = f64x2.splat(weight);
  for (let i = 0; i < count; i += 2) {
    const missing = f64x2.add(orderedPairs(twoCounts(below, i)), orderedPairs(twoCounts(above, i)));
    sums.setLanes(i, addProduct(sums.lanes(i), weights, f64x2.sub(all, missing)));
  }
}

/** Adds the rows in the emptier closed half-line. All three lists need a spare place. */
export function addHalfLineCounts(below: Ints, above: Ints, count: i32, rows: i32, weight: f64, sums: Doubles): void {
  const all = f64x2.splat(f64(rows));
  const weights = f64x2.splat(weight);
  for (let i = 0; i < count; i += 2) {
    const fuller = f64x2.pmax(twoCounts(below, i), twoCounts(above, i));
    sums.setLanes(i, addProduct(sums.lanes(i), weights, f64x2.sub(all, fuller)));
  }
}

export function addWeighted(terms: Doubles, count: i32, weight: f64, sums: Doubles): void {
  for (let i = 0; i < count; i++) sums[i] += weight * terms[i];
}

/** Rounding could take a share a little past 1. */
export function sumsToShares(sums: Doubles, count: i32, whole: f64, shares: Doubles): void {
  for (let i = 0; i < count; i++) shares[i] = min(sums[i] / whole, 1);
}

/** Copies `width` neighbouring columns of a block of curves, from column `first` on. */
export function copyGridPoint(curves: Doubles, count: i32, columns: i32, first: i32, width: i32, out: Doubles): void {
  for (let i = 0; i < count; i++) for (let c = 0; c < width; c++) out[i * width + c] = curves[i * columns + first + c];
}
