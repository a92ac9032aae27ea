// The upper tail of the standard normal distribution, on the log scale so that it never underflows.
import { chiSquareShare, LOG_ROOT_TWO_PI } from "./chi-square";

/** The upper quartile of a standard normal variable, which is also its MAD. */
export const NORMAL_QUARTILE: f64 = 0.6744897501960817;
/** From here on the χ² series loses digits, and `FRACTION_TERMS` of the continued fraction give twelve. */
const FAR_TAIL: f64 = 3;
const FRACTION_TERMS = 40;

/** log P(Z > z). */
export function logNormalTail(z: f64): f64 {
  if (z < 0) return Math.log(1 - Math.exp(logNormalTail(-z)));
  if (z < FAR_TAIL) return Math.log((1 - chiSquareShare(z * z, 1)) / 2);
  let fraction = z;
  for (let k = FRACTION_TERMS; k > 0; k--) fraction = z + f64(k) / fraction;
  return (-z * z) / 2 - LOG_ROOT_TWO_PI - Math.log(fraction);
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
