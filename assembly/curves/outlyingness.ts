// How far a curve lies from the pointwise medians, in robust standard deviations: on the mean over the grid, which is its
// magnitude, and how much that varies along it, which is its shape (Dai and Genton 2019). Gaps are skipped.
import { allocate, mark, release } from "../core/arena";
import { median, quantile } from "../core/select";
import { Doubles } from "../core/span";
import { resistantDeviation, standardized } from "../linear/columns";

/**
 * Writes the median of the values, and the quantile `level` of their distances from it or, where that is 0, the mean
 * distance. If all are gaps, both are 0.
 */
export function locateValues(values: Doubles, count: i32, level: f64, center: Doubles, spread: Doubles): void {
  const start = mark();
  const held = allocate<f64>(count);
  let present = 0;
  for (let i = 0; i < count; i++) if (!isNaN(values[i])) held[present++] = values[i];
  const middle = present > 0 ? median(held, present) : 0;
  for (let i = 0; i < present; i++) held[i] = abs(held[i] - middle);
  const distance = present > 0 ? quantile(held, present, level) : 0;
  center[0] = middle;
  spread[0] = distance > 0 || present == 0 ? distance : resistantDeviation(held, present, 0, 0);
  release(start);
}

/** `factors` are one over the spreads. */
export function standardize(values: Doubles, count: i32, centers: Doubles, factors: Doubles): void {
  for (let t = 0; t < count; t++) values[t] = standardized(values[t], centers[t], factors[t]);
}

/** Writes the weighted mean of some standardised values, and then their weighted variance. */
export function meanAndVariance(values: Doubles, count: i32, weights: Doubles, out: Doubles): void {
  let total = 0.0;
  let sum = 0.0;
  for (let t = 0; t < count; t++) {
    if (isNaN(values[t])) continue;
    total += weights[t];
    sum += weights[t] * values[t];
  }
  const mean = sum / total;
  let squares = 0.0;
  for (let t = 0; t < count; t++)
    if (!isNaN(values[t])) squares += weights[t] * (values[t] - mean) * (values[t] - mean);
  out[0] = mean;
  out[1] = squares / total;
}

/** Writes over the curves. */
export function directionalOutlyingness(
  curves: Doubles,
  count: i32,
  points: i32,
  centers: Doubles,
  factors: Doubles,
  weights: Doubles,
  means: Doubles,
  variances: Doubles,
): void {
  const start = mark();
  const pair = allocate<f64>(2);
  for (let i = 0; i < count; i++) {
    standardize(curves.row(i, points), points, centers, factors);
    meanAndVariance(curves.row(i, points), points, weights, pair);
    means[i] = pair[0];
    variances[i] = pair[1];
  }
  release(start);
}
