// The χ² distribution, which squared Mahalanobis distances follow at the normal.
import { EPSILON } from "../core/math";

const LOG_ROOT_PI = 0.5723649429247001;

/** P(χ² ≤ x), by the power series of the incomplete gamma function. For x up to a thousand past `freedom`. */
export function chiSquareShare(x: f64, freedom: i32): f64 {
  const shape = f64(freedom) / 2;
  let logGamma = freedom & 1 ? LOG_ROOT_PI : 0.0;
  for (let factor = shape; factor > 0; factor -= 1) logGamma += Math.log(factor);
  let sum = 1.0;
  for (let k = 1.0, term = 1.0; term > EPSILON * sum; k += 1) {
    term *= x / 2 / (shape + k);
    sum += term;
  }
  return sum * Math.exp(shape * Math.log(x / 2) - x / 2 - logGamma);
}

/** The x with P(χ² ≤ x) = `share`, by bisection. */
export function chiSquareQuantile(share: f64, freedom: i32): f64 {
  let low = 0.0;
  let high = f64(freedom) + 12 * sqrt(f64(freedom)) + 80;
  for (let halving = 0; halving < 56; halving++) {
    const middle = (low + high) / 2;
    if (chiSquareShare(middle, freedom) < share) low = middle;
    else high = middle;
  }
  return high;
}
