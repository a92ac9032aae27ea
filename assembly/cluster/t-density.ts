// The multivariate t density. Its degrees of freedom make an even number with the columns, so that its power is whole.
import { Doubles } from "../core/span";
import { logGamma } from "../linear/chi-square";

/** The components' degrees of freedom: tails like those of real measurements. */
export function freedomFor(columns: i32): i32 {
  return 8 + (columns & 1);
}

/** The background's: about a Cauchy's, so that it covers noise at any distance. */
export function noiseFreedom(columns: i32): i32 {
  return 2 - (columns & 1);
}

/** The t density at its centre, for a unit scatter. */
export function peakDensity(freedom: i32, columns: i32): f64 {
  const half = f64(freedom) / 2;
  return Math.exp(
    logGamma(half + f64(columns) / 2) - logGamma(half) - (f64(columns) / 2) * Math.log(2 * half * Math.PI),
  );
}

/** `peak` · (1 + square / freedom) ^ −(freedom + columns) / 2, for each of some squared distances. */
export function tDensities(
  squares: Doubles,
  count: i32,
  freedom: i32,
  columns: i32,
  peak: f64,
  densities: Doubles,
): void {
  const nu = f64x2.splat(f64(freedom));
  for (let i = 0; i < count; i += 2) {
    let base = f64x2.div(nu, f64x2.add(nu, squares.lanes(i)));
    let density = f64x2.splat(peak);
    for (let exponent = (freedom + columns) >> 1; exponent > 0; exponent >>= 1, base = f64x2.mul(base, base))
      if (exponent & 1) density = f64x2.mul(density, base);
    densities.setLanes(i, density);
  }
}
