// The sigmoid σ(x) = 1 / (1 + e⁻ˣ), which stands in for the step at 0, in two f64 lanes.
import { exponentials } from "../../core/exponential";
import { clamp } from "../../core/math";
import { Doubles } from "../../core/span";

/** Beyond this distance from 0 the sigmoid is 0 or 1 to within 4e-11. */
export const SATURATION: f64 = 24;

/**
 * Writes σ(factor · value), for `count` values rounded up to an even number. It is exactly 0 or 1 far from 0,
 * so that a wild row has no slope to multiply its size by. `out` may be `values`.
 */
export function sigmoids(values: Doubles, count: i32, factor: f64, out: Doubles): void {
  const far = f64x2.splat(2 * SATURATION);
  const one = f64x2.splat(1);
  for (let i = 0; i < count; i += 2) {
    const near = clamp(f64x2.mul(f64x2.splat(-factor), values.lanes(i)), far);
    out.setLanes(i, v128.and(f64x2.div(one, f64x2.add(one, inline.always(exponentials(near)))), f64x2.lt(near, far)));
  }
}

/** σ′, given σ. */
export function slopesAt(values: v128): v128 {
  return f64x2.mul(values, f64x2.sub(f64x2.splat(1), values));
}
