// Minimises a smoothed loss plus a ridge penalty,
//
//   loss(c) + penalty / 2 · ‖w − anchor‖²,   where w[term] = c[term] / priorScale[term],
//
// by L-BFGS (Nocedal 1980). The length of w is the sigmoid's steepness, so a falling penalty raises it, and does so
// most where the classes are furthest apart. The constant term is free.
import { allocate, create, mark, release, zeros } from "../../core/arena";
import { Doubles } from "../../core/span";
import { addScaled, dot, scale } from "../../linear/vector";
import { smoothedRankLoss, smoothedError } from "./losses";
import { Monomials } from "./monomials";
import { TwoClassSample } from "./two-class-sample";

/** Within the 3 to 20 that Nocedal and Wright (2006) advise. */
const REMEMBERED_STEPS = 8;
/** A descent from the last penalty's optimum takes far fewer; this bounds one that creeps along a plateau. */
const MOST_STEPS = 100;
/** Each backtrack about halves the step or better, so these shorten it some thousandfold. */
const MOST_BACKTRACKS = 12;
/** A backtrack keeps at least this share of the step, as the parabola that it goes by may be far off. */
const LEAST_BACKTRACK: f64 = 0.1;
/** Until a step has shown the curvature, a step is this share of the length of w. */
const BLIND_STEP: f64 = 0.1;
/** Added to that length's square, so that a step from w = 0 still moves. */
const LEAST_SQUARE: f64 = 0.01;
/** Armijo's rule: a step must gain this share of what the slope promises. */
const LEAST_GAIN: f64 = 1e-4;

/** A problem, and room to solve it. */
@unmanaged
export class Descent {
  pair: TwoClassSample;
  /** A descent ends when two steps running each gain less than this share of the objective. */
  tolerance: f64 = 0;
  /** Whether the loss is Δ, and not 1 − U. */
  isError: bool = false;
  penalty: f64 = 0;
  priorScales: Doubles;
  coefficients: Doubles;
  anchor: Doubles;
  /** Rings of the latest steps, the changes of gradient over them, and the products of the two. */
  steps: Doubles;
  changes: Doubles;
  curvatures: Doubles;
  /** Room for a number for each remembered step. */
  shares: Doubles;
  remembered: i32 = 0;

  /** The penalised loss at `w`. Writes its gradient, and leaves `coefficients` at that point. */
  objective(w: Doubles, gradient: Doubles): f64 {
    const size = this.pair.terms.count;
    const coefficients = this.coefficients;
    const priorScales = this.priorScales;
    for (let t = 0; t < size; t++) coefficients[t] = w[t] * priorScales[t];
    const loss = this.isError
      ? smoothedError(this.pair, coefficients, gradient)
      : smoothedRankLoss(this.pair, coefficients, gradient);
    const anchor = this.anchor;
    const penalty = this.penalty;
    let square = 0.0;
    for (let t = 1; t < size; t++) {
      const offset = w[t] - anchor[t];
      gradient[t] = gradient[t] * priorScales[t] + penalty * offset;
      square += offset * offset;
    }
    return loss + (penalty / 2) * square;
  }

  /** Multiplies a gradient by the inverse Hessian, as the remembered steps estimate it: the two-loop recursion. */
  precondition(vector: Doubles): void {
    const size = this.pair.terms.count;
    const oldest = max(this.remembered - REMEMBERED_STEPS, 0);
    for (let age = this.remembered - 1; age >= oldest; age--) {
      const k = age % REMEMBERED_STEPS;
      this.shares[k] = dot(this.steps.row(k, size), vector, size) / this.curvatures[k];
      addScaled(vector, -this.shares[k], this.changes.row(k, size), size);
    }
    const latest = (this.remembered - 1) % REMEMBERED_STEPS;
    const change = this.changes.row(latest, size);
    scale(vector, this.curvatures[latest] / dot(change, change, size), size);
    for (let age = oldest; age < this.remembered; age++) {
      const k = age % REMEMBERED_STEPS;
      const back = dot(this.changes.row(k, size), vector, size) / this.curvatures[k];
      addScaled(vector, this.shares[k] - back, this.steps.row(k, size), size);
    }
  }

  /** Keeps a step unless the loss curves the wrong way along it. Returns whether it did. */
  remember(from: Doubles, to: Doubles, gradient: Doubles, nextGradient: Doubles): bool {
    const size = this.pair.terms.count;
    let curvature = 0.0;
    for (let t = 0; t < size; t++) curvature += (to[t] - from[t]) * (nextGradient[t] - gradient[t]);
    if (!(curvature > 0)) return false;
    const k = this.remembered++ % REMEMBERED_STEPS;
    for (let t = 0; t < size; t++) {
      this.steps[k * size + t] = to[t] - from[t];
      this.changes[k * size + t] = nextGradient[t] - gradient[t];
    }
    this.curvatures[k] = curvature;
    return true;
  }
}

/** `degreeScale` is as for `termPriorScales`. */
export function createDescent(pair: TwoClassSample, degreeScale: f64, tolerance: f64): Descent {
  const descent = create<Descent>();
  descent.pair = pair;
  descent.priorScales = termPriorScales(pair.terms, degreeScale);
  descent.tolerance = tolerance;
  return descent;
}

/**
 * Each degree above the first has `degreeScale` times the prior scale of the one before. Within a degree a term's scale
 * is the root of the number of ways to order its factors, which makes the penalty the same in every rotation of the
 * columns.
 */
function termPriorScales(terms: Monomials, degreeScale: f64): Doubles {
  const priorScales = allocate<f64>(terms.count);
  priorScales[0] = 1;
  for (let degree = 1, term = 1; degree <= terms.degree; degree++) {
    for (; term < terms.upTo[degree]; term++) {
      let repeats = 0;
      for (let t = term; t > 0 && terms.lastColumn[t] == terms.lastColumn[term]; t = terms.parent[t]) repeats++;
      priorScales[term] =
        degree == 1 ? 1 : priorScales[terms.parent[term]] * degreeScale * sqrt(f64(degree) / f64(repeats));
    }
  }
  return priorScales;
}

/**
 * Moves `coefficients` to a minimum of Δ, anchored where they start, or unless it `isError` of 1 − U, anchored at 0.
 * Returns the penalty's share of the objective there.
 */
export function descend(descent: Descent, isError: bool, penalty: f64, coefficients: Doubles): f64 {
  const start = mark();
  const size = descent.pair.terms.count;
  const priorScales = descent.priorScales;
  descent.isError = isError;
  descent.penalty = penalty;
  descent.remembered = 0;
  descent.coefficients = allocate<f64>(size);
  descent.steps = allocate<f64>(REMEMBERED_STEPS, size);
  descent.changes = allocate<f64>(REMEMBERED_STEPS, size);
  descent.curvatures = allocate<f64>(REMEMBERED_STEPS);
  descent.shares = allocate<f64>(REMEMBERED_STEPS);
  const w = allocate<f64>(size);
  const gradient = allocate<f64>(size);
  const next = allocate<f64>(size);
  const nextGradient = allocate<f64>(size);
  const uphill = allocate<f64>(size);

  for (let t = 0; t < size; t++) w[t] = priorScales[t] > 0 ? coefficients[t] / priorScales[t] : 0;
  descent.anchor = zeros<f64>(size);
  if (isError) descent.anchor.copy(w, size);
  let value = descent.objective(w, gradient);
  let initialStep = 1.0;
  for (let step = 0, smallGains = 0; step < MOST_STEPS && smallGains < 2; step++) {
    uphill.copy(gradient, size);
    if (descent.remembered > 0) descent.precondition(uphill);
    else scale(uphill, BLIND_STEP * sqrt((dot(w, w, size) + LEAST_SQUARE) / dot(gradient, gradient, size)), size);
    const slope = dot(uphill, gradient, size);
    if (!(slope > 0 && slope < Infinity)) break;

    // No step is longer than w itself: beyond that lie plateaus, where every sigmoid is flat.
    let length = min(initialStep, sqrt((dot(w, w, size) + 1) / dot(uphill, uphill, size)));
    let reached = value;
    for (let backtrack = 0; backtrack < MOST_BACKTRACKS; backtrack++) {
      next.copy(w, size);
      addScaled(next, -length, uphill, size);
      reached = descent.objective(next, nextGradient);
      if (reached <= value - LEAST_GAIN * length * slope) break;
      // To the minimum of the parabola through the value, its slope and the value reached.
      length *= max(LEAST_BACKTRACK, (0.5 * length * slope) / (reached - value + length * slope));
    }
    if (!(reached < value)) break;

    // Where the loss curves downwards, longer steps pay.
    initialStep = descent.remember(w, next, gradient, nextGradient) ? 1 : 2 * length;
    smallGains = value - reached < descent.tolerance * value ? smallGains + 1 : 0;
    value = reached;
    w.copy(next, size);
    gradient.copy(nextGradient, size);
    coefficients.copy(descent.coefficients, size);
  }
  addScaled(w, -1, descent.anchor, size);
  const penaltyTerm = (penalty / 2) * dot(w.from(1), w.from(1), size - 1);
  release(start);
  return value > 0 ? penaltyTerm / value : 0;
}
