// The upper tail of the standard normal distribution, on the log scale so that it never underflows.
import { EPSILON } from "../core/math";
import { LOG_ROOT_TWO_PI } from "./chi-square";

/** The upper quartile of a standard normal variable, which is also its MAD. */
export const NORMAL_QUARTILE: f64 = 0.6744897501960817;
/** From here on the series loses digits, and `FRACTION_TERMS` of the continued fraction give twelve. */
const FAR_TAIL: f64 = 3;
const FRACTION_TERMS = 40;

/** log P(Z > z). */
export function logNormalTail(z: f64): f64 {
  if (z < 0) return Math.log(1 - Math.exp(logNormalTail(-z)));
  const logDensity = (-z * z) / 2 - LOG_ROOT_TWO_PI;
  if (z >= FAR_TAIL) {
    let fraction = z;
    for (let k = FRACTION_TERMS; k > 0; k--) fraction = z + f64(k) / fraction;
    return logDensity - Math.log(fraction);
  }
  let sum = z;
  for (let odd = 3.0, term = z; term > EPSILON * sum; odd += 2) {
    term *= (z * z) / odd;
    sum += term;
  }
  return Math.log(0.5 - Math.exp(logDensity) * sum);
}

/** The z whose `logNormalTail` is `logShare`, by bisection. */
export function normalDeviate(logShare: f64): f64 {
  // P(Z > z) is under exp(−z² / 2), and at −9 it rounds to 1.
  let low = -9.0;
  let high = sqrt(-2 * logShare);
  for (let halving = 0; halving < 60; halving++) {
    const middle = (low + high) / 2;
    if (logNormalTail(middle) > logShare) low = middle;
    else high = middle;
  }
  return high;
}
