// A fit gains depth from every row that it passes through. Where the response has few values, as ratings and coarse
// measurements do, a fit that is level or that copies one predictor can pass through a third of the rows or more. It is
// then the deepest, whatever the trend. The remedy for a median is to spread each tie over its step (Machado and Santos
// Silva 2005). Averaged over all such spreadings, the absolute residuals become Huber's loss, so none need be drawn.
import { allocate, mark, release, zeros } from "../core/arena";
import { median } from "../core/select";
import { sortDoubles } from "../core/sort";
import { typicalStep } from "../linear/columns";
import { Best, OUTLYING } from "./best";
import { medianFit } from "./median-fit";
import { Vertex } from "./vertex";

/** In median residuals, for each coefficient: a little over what fitting it to noise takes off the absolute residuals. */
const LEAST_GAIN: f64 = 1;

/**
 * If the best fit owes its depth to tied responses, and the fit to those spread over their steps has clearly better
 * slopes, writes that fit's coefficients over the best one's. Returns whether it did.
 */
export function smoothTies(best: Best, vertex: Vertex): bool {
  const problem = best.problem;
  const rows = problem.round.rows;
  const signs = best.signsOf(best.coefficients);
  let extraRows = -problem.size;
  for (let i = 0; i < rows; i++) extraRows += i32(signs[i] == 0);
  // The depths of sound fits differ by less than √n rows.
  if (f64(extraRows) < sqrt(f64(rows))) return false;

  const start = mark();
  const values = problem.rowValues();
  problem.residuals(zeros<f64>(problem.size), values);
  sortDoubles(values, rows);
  const blur = typicalStep(values, rows, problem.errors[problem.size]) / 2;
  const residuals = problem.rowValues();
  problem.residuals(best.fit, residuals);
  for (let i = 0; i < rows; i++) values[i] = abs(residuals[i]);
  const typical = max(median(values, rows), blur);
  const smooth = allocate<f64>(problem.size);
  smooth.copy(best.fit, problem.size);
  medianFit(problem, smooth, blur, OUTLYING * typical);
  problem.residuals(smooth, values);

  // The deepest fit is raised to the other's mean height, so that only their slopes are compared.
  let rise = 0.0;
  let near = 0;
  for (let i = 0; i < rows; i++) {
    if (max(abs(residuals[i]), abs(values[i])) <= OUTLYING * typical)
      rise += (residuals[i] - values[i] - rise) / f64(++near);
  }
  let gain = 0.0;
  for (let i = 0; i < rows; i++)
    gain += huberLoss(residuals[i] - rise, blur, typical) - huberLoss(values[i], blur, typical);
  const isBetter = blur > 0 && gain > LEAST_GAIN * f64(problem.size) * typical;
  if (isBetter) vertex.moveNear(smooth);
  const isWritten = isBetter && vertex.isFixed();
  if (isWritten) problem.coefficientsThrough(vertex.rows, values, best.coefficients);
  release(start);
  return isWritten;
}

/** The mean size of a residual that is spread over ±`blur`. It grows no further once the row is outlying. */
function huberLoss(residual: f64, blur: f64, typical: f64): f64 {
  const size = min(abs(residual), OUTLYING * typical);
  return size < blur ? ((size * size) / blur + blur) / 2 : size;
}
