// The exponential in two f64 lanes.
import { addProduct, ROUNDER } from "./math";

/** ln 2 in two parts, the first so short that any whole multiple of it here is exact (Cody and Waite 1980). */
const LN2_HIGH: f64 = 0.6931471803691238;
const LN2_LOW: f64 = 1.9082149292705877e-10;

/** constant + slope · x */
function line(constant: f64, slope: f64, x: v128): v128 {
  return addProduct(f64x2.splat(constant), f64x2.splat(slope), x);
}

/** eˣ = 2ᵏ · eʳ for |x| < 700, with eʳ by its series: good to 1e-14. */
export function exponentials(x: v128): v128 {
  const rounded = inline.always(line(ROUNDER, Math.LOG2E, x));
  const k = f64x2.sub(rounded, f64x2.splat(ROUNDER));
  const r = addProduct(addProduct(x, k, f64x2.splat(-LN2_HIGH)), k, f64x2.splat(-LN2_LOW));
  const r2 = f64x2.mul(r, r);
  const r4 = f64x2.mul(r2, r2);
  const low = addProduct(line(1, 1, r), r2, line(1.0 / 2, 1.0 / 6, r));
  const middle = addProduct(line(1.0 / 24, 1.0 / 120, r), r2, line(1.0 / 720, 1.0 / 5040, r));
  const high = addProduct(line(1.0 / 40320, 1.0 / 362880, r), r2, line(1.0 / 3628800, 1.0 / 39916800, r));
  return i64x2.add(addProduct(low, r4, addProduct(middle, r4, high)), i64x2.shl(rounded, 52));
}
