// The χ² distribution, which squared Mahalanobis distances follow at the normal.
import { EPSILON } from "../core/math";

export const LOG_ROOT_TWO_PI = 0.9189385332046728;

/**
 * ln Γ(x), by Stirling's series from x = 16 on, where three terms give eleven digits, and by Γ(x + 1) = x Γ(x) below.
 */
export function logGamma(x: f64): f64 {
  let product = 1.0;
  for (; x < 16; x += 1) product *= x;
  const series = (1.0 / 12 - (1.0 / 360 - 1 / (1260 * x * x)) / (x * x)) / x;
  return (x - 0.5) * Math.log(x) - x + LOG_ROOT_TWO_PI + series - Math.log(product);
}

/** P(χ² ≤ x), by the power series of the incomplete gamma function. For x up to a thousand past `freedom`. */
export function chiSquareShare(x: f64, freedom: i32): f64 {
  const shape = f64(freedom) / 2;
  let sum = 1.0;
  for (let k = 1.0, term = 1.0; term > EPSILON * sum; k += 1) {
    term *= x / 2 / (shape + k);
    sum += term;
  }
  return sum * Math.exp(shape * Math.log(x / 2) - x / 2 - logGamma(shape + 1));
}

/** The x with P(χ² ≤ x) = `share`, by bisection. */
export function chiSquareQuantile(share: f64, freedom: i32): f64 {
  let low = 0.0;
  // Over eight standard deviations above the mean, with room for the long tail of few degrees of freedom.
  let high = f64(freedom) + 12 * sqrt(f64(freedom)) + 80;
  // As many halvings as a double has bits, and a few more.
  for (let halving = 0; halving < 56; halving++) {
    const middle = (low + high) / 2;
    if (chiSquareShare(middle, freedom) < share) low = middle;
    else high = middle;
  }
  return high;
}

/** What undoes the shrinking of a normal covariance when only the innermost `share` is kept. @noinline */
export function consistencyFactor(share: f64, columns: i32): f64 {
  return share / chiSquareShare(chiSquareQuantile(share, columns), columns + 2);
}
