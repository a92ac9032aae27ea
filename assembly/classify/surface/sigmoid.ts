// The sigmoid σ(x) = 1 / (1 + e⁻ˣ), which stands in for the step at 0, in two f64 lanes.
import { exponentials } from "../../core/exponential";
import { clamp } from "../../core/math";

/** Beyond this distance from 0 the sigmoid is 0 or 1 to within 4e-11. */
export const SATURATION: f64 = 24;

/** Exactly 0 or 1 far from 0, so that a wild row has no slope to multiply its size by. */
export function sigmoids(x: v128): v128 {
  const far = f64x2.splat(2 * SATURATION);
  const near = clamp(f64x2.neg(x), far);
  const one = f64x2.splat(1);
  return v128.and(f64x2.div(one, f64x2.add(one, inline.always(exponentials(near)))), f64x2.lt(near, far));
}

export function sigmoid(x: f64): f64 {
  return f64x2.extract_lane(sigmoids(f64x2.splat(x)), 0);
}

/** σ′, given σ. */
export function slopesAt(values: v128): v128 {
  return f64x2.mul(values, f64x2.sub(f64x2.splat(1), values));
}
