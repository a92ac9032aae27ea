// Turns scores into log-odds, as slope · score + the class's offset, by Newton's method on their likelihood.
import { allocate, mark, release, zeros } from "../../core/arena";
import { Doubles } from "../../core/span";
import { addScaled, dot } from "../../linear/vector";
import { invertRoot, solveByWhitener } from "../../linear/whitening";
import { ScoredRows } from "../scored-rows";
import { posteriors } from "../scores";

/** Scores differ by about 1 between sure classes. Before the rows are seen the slope is 5 ± 10, so it stays finite if none errs. */
const USUAL_SLOPE = 5.0;
const SLOPE_PRECISION = 0.01;
/** The offsets keep within about 1 of the log priors, unless the rows say otherwise. */
const OFFSET_PRECISION = 1.0;
const MOST_STEPS = 30;
/** A gain in log-likelihood that no further step is worth. */
const SETTLED = 1e-3;

/** Writes each class's offset and then the slope, which is never negative. */
export function calibrate(rows: ScoredRows, logPriors: Doubles, out: Doubles): void {
  const start = mark();
  const classes = rows.scores.columns;
  const size = classes + 1;
  const gradient = allocate<f64>(size);
  const hessian = allocate<f64>(size, size);
  const whitener = allocate<f64>(size, size);
  const step = zeros<f64>(size);
  const trial = allocate<f64>(size);
  out.copy(logPriors, classes);
  out[classes] = 0;
  let least = Infinity;
  for (let turn = 0, share = 1.0; turn < MOST_STEPS; turn++) {
    trial.copy(out, size);
    addScaled(trial, -share, step, size);
    // Left-out scores of noise run slightly against the labels, which says nothing of new rows.
    if (trial[classes] < 0) break;
    const loss = penalizedLoss(rows, logPriors, trial, gradient, hessian);
    share /= 2;
    if (!(loss < least)) continue;
    out.copy(trial, size);
    least = loss;
    share = 1;
    invertRoot(hessian, size, whitener);
    solveByWhitener(whitener, size, gradient, step);
    if (dot(step, gradient, size) < SETTLED) break;
  }
  release(start);
}

/** The negative log-likelihood with its priors. Writes its derivatives too. */
function penalizedLoss(rows: ScoredRows, logPriors: Doubles, at: Doubles, gradient: Doubles, hessian: Doubles): f64 {
  const start = mark();
  const classes = rows.scores.columns;
  const size = classes + 1;
  const slope = at[classes];
  // The class probabilities, and then the score that they expect.
  const expected = allocate<f64>(size);
  let loss = 0.0;
  hessian.clear(size * size);
  for (let j = 0; j < size; j++) {
    const precision = j < classes ? OFFSET_PRECISION : SLOPE_PRECISION;
    const gap = j < classes ? at[j] - logPriors[j] : slope - USUAL_SLOPE;
    loss += (precision * gap * gap) / 2;
    gradient[j] = precision * gap;
    hessian[j * size + j] = precision;
  }
  for (let i = 0; i < rows.scores.rows; i++) {
    const scores = rows.scores.row(i);
    const label = rows.labels[i];
    const weight = rows.weights[label];
    if (weight == 0) continue;
    for (let k = 0; k < classes; k++) expected[k] = slope * scores[k];
    posteriors(expected, 1, classes, at);
    loss -= weight * Math.log(expected[label]);
    expected[classes] = dot(expected, scores, classes);

    addScaled(gradient, weight, expected, size);
    gradient[label] -= weight;
    gradient[classes] -= weight * scores[label];
    for (let j = 0; j < size; j++) addScaled(hessian.row(j, size), -weight * expected[j], expected, size);
    for (let k = 0; k < classes; k++) {
      const mass = weight * expected[k];
      hessian[k * size + k] += mass;
      hessian[k * size + classes] += mass * scores[k];
      hessian[classes * size + k] += mass * scores[k];
      hessian[size * size - 1] += mass * scores[k] * scores[k];
    }
  }
  release(start);
  return loss;
}
