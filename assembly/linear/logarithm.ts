// The natural logarithm in two f64 lanes.
import { addProduct, ROUNDER } from "../core/math";
import { Doubles } from "../core/span";

/** The series of 2 artanh(s) / s in powers of s², from the highest, which leaves an error under 1e-12. */
const SERIES = changetype<Doubles>(memory.data<f64>([2.0 / 13, 2.0 / 11, 2.0 / 9, 2.0 / 7, 2.0 / 5, 2.0 / 3, 2]));
const TERMS = 7;

/** ln x = k ln 2 + 2 artanh((m − 1) / (m + 1)), where x = 2ᵏ · m and m is within √2 of 1. For positive x, or NaN. */
export function logarithms(x: v128): v128 {
  const one = f64x2.splat(1);
  const rounder = f64x2.splat(ROUNDER);
  const exponent = i64x2.shr_s(i64x2.sub(x, f64x2.splat(Math.SQRT1_2)), 52);
  const m = i64x2.sub(x, i64x2.shl(exponent, 52));
  const ratio = f64x2.div(f64x2.sub(m, one), f64x2.add(m, one));
  const square = f64x2.mul(ratio, ratio);
  // This is 0, or NaN if x is.
  let series = f64x2.sub(x, x);
  for (let term = 0; term < TERMS; term++) series = addProduct(SERIES.splat(term), series, square);
  const k = f64x2.sub(i64x2.add(exponent, rounder), rounder);
  return addProduct(f64x2.mul(series, ratio), k, f64x2.splat(Math.LN2));
}
