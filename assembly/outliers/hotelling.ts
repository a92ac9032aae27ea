// How far a new normal row may be from m others, when their own mean and covariance measure the distance.
//
// With D² the squared Mahalanobis distance in r dimensions, D² · m / (m² − 1) is the odds B / (1 − B) of a variable
// B ~ Beta(r / 2, (m − r) / 2). This is Hotelling's T², and tends to χ² as m grows.
import { EPSILON } from "../core/math";
import { logGamma } from "../linear/chi-square";

/** The fraction needs about √(a + b) terms, so this is ample for any number of rows. */
const MOST_TERMS = 100000;
/** The log of the odds is sought between these: from nothing to near the largest double. */
const LEAST_LOG_ODDS: f64 = -100;
const MOST_LOG_ODDS: f64 = 600;
/** These narrow that range to 1e-12. */
const BISECTIONS = 50;

/** The continued fraction of the incomplete beta function, by Lentz's method. It suits x below about a / (a + b). */
function betaFraction(x: f64, a: f64, b: f64): f64 {
  let value = 1.0;
  let upper = 1.0;
  let lower = 0.0;
  for (let step = 1; step < MOST_TERMS; step++) {
    const k = f64(step / 2);
    const term = (x * (step & 1 ? -(a + k) * (a + b + k) : k * (b - k))) / ((a + f64(step) - 1) * (a + f64(step)));
    lower = 1 / (1 + term * lower);
    upper = 1 + term / upper;
    value *= upper * lower;
    if (!(abs(upper * lower - 1) > 4 * EPSILON)) break;
  }
  return 1 / (a * value);
}

/** P(B / (1 − B) > odds) for B ~ Beta(a, b). */
function betaTail(odds: f64, a: f64, b: f64): f64 {
  const x = odds / (1 + odds);
  const logBeta = logGamma(a) + logGamma(b) - logGamma(a + b);
  const front = Math.exp(a * Math.log(x) - b * Math.log(1 + odds) - logBeta);
  return x < (a + 1) / (a + b + 2) ? 1 - front * betaFraction(x, a, b) : front * betaFraction(1 / (1 + odds), b, a);
}

/** The D² that a share `rate` of new rows exceed. There must be more `others` than `dimensions`. */
export function hotellingCutoff(rate: f64, others: i32, dimensions: i32): f64 {
  const m = f64(others);
  let low = LEAST_LOG_ODDS;
  let high = MOST_LOG_ODDS;
  for (let halving = 0; halving < BISECTIONS; halving++) {
    const middle = (low + high) / 2;
    if (betaTail(Math.exp(middle), f64(dimensions) / 2, f64(others - dimensions) / 2) > rate) low = middle;
    else high = middle;
  }
  return (Math.exp(high) * (m * m - 1)) / m;
}

/** A row's squared distance from the mean and covariance of the others, given that from those of all `count` rows. */
export function deletedSquare(square: f64, count: i32): f64 {
  const m = f64(count);
  const leverage = (square * m) / ((m - 1) * (m - 1));
  return (m * (m - 2) * leverage) / ((m - 1) * max(1 - leverage, EPSILON));
}
