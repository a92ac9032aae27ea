// The start of every search: median regression in which rows far out in x weigh less (a Mallows-type estimate). Like the
// deepest fit it follows the conditional median. By reweighted least squares, in O(n·d²) a step.
import { allocate, mark, release } from "../core/arena";
import { median } from "../core/select";
import { Doubles } from "../core/span";
import { addScaled, dot } from "../linear/vector";
import { invertRoot, solveByWhitener } from "../linear/whitening";
import { Problem } from "./problem";

const MOST_STEPS = 40;
/** A residual counts as at least this share of the median one, over √n: no finer than the fit can be known. */
const LEAST_RESIDUAL = 0.1;
/** In spreads of y: keeps the weights finite where most rows lie on the fit. */
const NO_RESIDUAL = 1e-14;

/**
 * Improves `fit`, and returns the median size of its residuals. Those under `blur` count by their squares, as if each
 * response were spread evenly over ±`blur`. Rows further than `outlying` have no say.
 */
export function medianFit(problem: Problem, fit: Doubles, blur: f64, outlying: f64): f64 {
  const start = mark();
  const size = problem.size;
  const rows = problem.round.rows;
  const columns = problem.columns;
  const residuals = problem.rowValues();
  const weights = allocate<f64>(rows);
  const weighted = allocate<f64>(rows);
  const products = allocate<f64>(size, size);
  const whitener = allocate<f64>(size, size);
  const pulls = allocate<f64>(size);
  let typical = 0.0;
  for (let step = 0; step < MOST_STEPS; step++) {
    problem.residuals(fit, residuals);
    for (let i = 0; i < rows; i++) weights[i] = abs(residuals[i]);
    typical = median(weights, rows);
    const least = max((LEAST_RESIDUAL * typical) / sqrt(f64(rows)), NO_RESIDUAL);
    // Least squares would never leave a fit that many rows lie on, as they may on the one that it starts from.
    const floor = max(step == 0 ? 1.0 : least, blur);
    for (let i = 0; i < rows; i++) {
      const gap = abs(residuals[i]);
      weights[i] = gap > outlying ? 0 : problem.weights[i] / select(gap, floor, gap > floor);
    }
    for (let j = 0; j < size; j++) {
      const column = columns.row(j, rows);
      for (let i = 0; i < rows; i++) weighted[i] = weights[i] * column[i];
      pulls[j] = dot(weighted, residuals, rows);
      for (let k = 0; k <= j; k++)
        products[j * size + k] = products[k * size + j] = dot(weighted, columns.row(k, rows), rows);
    }
    invertRoot(products, size, whitener);
    solveByWhitener(whitener, size, pulls, weighted);
    addScaled(fit, 1, weighted, size);
    if (step > 0 && sqrt(dot(weighted, weighted, size)) < least / 2) break;
  }
  release(start);
  return typical;
}
