export const EPSILON: f64 = f64.EPSILON;
/** Adding 1.5 · 2⁵² rounds to a whole number, and leaves it in the low bits. */
export const ROUNDER: f64 = 6755399441055744.0;

/** Unlike the host's `Math.exp`, this gives the same bits in every engine. */
export function exp(x: f64): f64 {
  return Math.exp(x);
}

/** Unlike the host's `Math.log`, this gives the same bits in every engine. */
export function log(x: f64): f64 {
  return Math.log(x);
}

/** For a `base` of at least 0 and a nonzero `exponent`. `Math.pow` would add much code for its last bit. */
export function power(base: f64, exponent: f64): f64 {
  return Math.exp(exponent * Math.log(base));
}

/** The power of two that brings a positive `size` into [1, 2). Multiplying by it rounds nothing. */
export function binaryScale(size: f64): f64 {
  const exponent = min<u64>(max<u64>(reinterpret<u64>(size) >> 52, 1), 2045);
  return reinterpret<f64>((2046 - exponent) << 52);
}

/** `count` rounded up to a whole number of `width`s. */
export function roundUp(count: i32, width: i32): i32 {
  return ((count + width - 1) / width) * width;
}

/** sum + a·b in two f64 lanes. It rounds twice: a fused instruction would differ between machines. */
export function addProduct(sum: v128, a: v128, b: v128): v128 {
  return f64x2.add(sum, f64x2.mul(a, b));
}

/** Brings two f64 lanes within ±`limit`. */
export function clamp(pair: v128, limit: v128): v128 {
  return f64x2.pmin(limit, f64x2.pmax(f64x2.neg(limit), pair));
}

export function laneSum(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

export function laneMin(pair: v128): f64 {
  return min(f64x2.extract_lane(pair, 0), f64x2.extract_lane(pair, 1));
}

export function laneMax(pair: v128): f64 {
  return max(f64x2.extract_lane(pair, 0), f64x2.extract_lane(pair, 1));
}
