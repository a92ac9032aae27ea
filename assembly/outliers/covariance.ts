// The last steps of a robust covariance, once its inliers are known.
import { Sample } from "../core/sample";
import { Doubles, Ints } from "../core/span";
import { consistencyFactor } from "../linear/chi-square";
import { chosenMoments } from "../linear/subsets";
import { scale } from "../linear/vector";

/** Keeps the matrix invertible where the rows leave no doubt, as when all columns move together. */
const LEAST_SHRINKAGE = 1e-6;

/**
 * Writes the mean and covariance of the chosen rows, which are taken for the innermost `share` of a normal sample. Returns
 * the share by which the correlations were shrunk, if it `shrinks` them.
 */
export function trimmedMoments(
  sample: Sample,
  chosen: Ints,
  count: i32,
  share: f64,
  shrinks: bool,
  center: Doubles,
  covariance: Doubles,
): f64 {
  const columns = sample.columns;
  chosenMoments(sample.data, columns, chosen, count, center, covariance);
  scale(covariance, consistencyFactor(share, columns), columns * columns);
  return shrinks ? shrinkCorrelations(covariance, columns, count) : 0;
}

/**
 * Shrinks the correlations towards 0 by the share of their squares that is sampling noise (Schäfer and Strimmer 2005,
 * with a normal sample's variance for each), and returns that share. The variances stay, so units have no say.
 */
function shrinkCorrelations(covariance: Doubles, columns: i32, rows: i32): f64 {
  let noise = 0.0;
  let squares = 0.0;
  for (let j = 0; j < columns; j++) {
    for (let k = 0; k < j; k++) {
      const spreads = sqrt(covariance[j * columns + j]) * sqrt(covariance[k * columns + k]);
      if (spreads == 0) continue;
      const correlation = covariance[j * columns + k] / spreads;
      const square = correlation * correlation;
      noise += (1 + square) / f64(rows);
      squares += square;
    }
  }
  const shrinkage = squares > noise ? max(noise / squares, LEAST_SHRINKAGE) : 1;
  for (let j = 0; j < columns; j++) {
    for (let k = 0; k < columns; k++) if (k != j) covariance[j * columns + k] *= 1 - shrinkage;
  }
  return shrinkage;
}
