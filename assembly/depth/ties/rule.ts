// The tie rule: points that are collinear or coplanar up to the rounding of their coordinates count as exactly so.
//
// Every number that decides a side comes with a bound on its error. The bound starts in `offsetErrors`, is carried to
// first order through each 2 × 2 minor, and a number within its bound is zero: exactly zero, with no error left.
// Every exact kernel decides its signs with these functions. They work on two f64 lanes.
import { addProduct, EPSILON } from "../../core/math";

/** Rounding that centring has hidden, relative to a column's spread: 2⁻⁴⁰ covers a removed mean of 2,000 IQRs. */
export const HIDDEN_ROUNDING: f64 = 1 / f64(u64(1) << 40);

/**
 * The error of x − q, in a column whose IQR is `spread`. It grows with these two values alone, so a wild row does not
 * coarsen it for the others. The offset itself stands in for the spread where most of a column is equal.
 */
export function offsetErrors(x: v128, q: v128, spread: v128): v128 {
  const rounding = f64x2.mul(f64x2.splat(2 * EPSILON), f64x2.add(f64x2.abs(x), f64x2.abs(q)));
  return addProduct(rounding, f64x2.splat(HIDDEN_ROUNDING), f64x2.pmax(spread, f64x2.abs(f64x2.sub(x, q))));
}

/** `offsetErrors` for one value. @noinline */
export function offsetError(x: f64, q: f64, spread: f64): f64 {
  return f64x2.extract_lane(offsetErrors(f64x2.splat(x), f64x2.splat(q), f64x2.splat(spread)), 0);
}

/** The sign of x − q. */
export function offsetSign(x: f64, q: f64, spread: f64): i32 {
  return signWithin(x - q, inline.always(offsetError(x, q, spread)));
}

/** No `offsetError` from q exceeds the offset of q from itself by more than this share of |x − q|. */
export const RELATIVE_ERROR: f64 = HIDDEN_ROUNDING + 2 * EPSILON;

/** The error of the product a·b. */
export function productErrors(a: v128, aError: v128, b: v128, bError: v128): v128 {
  return addProduct(f64x2.mul(f64x2.abs(a), bError), f64x2.abs(b), aError);
}

/** The error of `ratio`, which is a value times `perLead`, the reciprocal of another. */
export function ratioError(ratio: f64, valueError: f64, leadError: f64, perLead: f64): f64 {
  return (valueError + abs(ratio) * leadError) * abs(perLead);
}

/** All ones in the lanes whose value is not zero. */
export function areSignificant(values: v128, errors: v128): v128 {
  return f64x2.gt(f64x2.abs(values), errors);
}

/** The sign of a value, or 0 if it is within its error. */
export function signWithin(value: f64, error: f64): i32 {
  return i32(value > error) - i32(value < -error);
}
