// Minimises a smoothed loss plus a price on steepness,
//
//   loss(c) + penalty / 2 · ‖w − anchor‖²,   where w[term] = c[term] / allowance[term],
//
// by L-BFGS (Nocedal 1980). The length of w is the sigmoid's steepness, so a falling penalty raises it, and does so
// most where the classes are furthest apart. The constant term is free.
import { allocate, create, mark, release, zeros } from "../../core/arena";
import { Doubles } from "../../core/span";
import { addScaled, dot, scale } from "../../linear/vector";
import { Contest, smoothedDisorder, smoothedError } from "./contest";

const REMEMBERED_STEPS = 8;
const MOST_STEPS = 100;
const MOST_RETREATS = 12;
/** Armijo's rule: a step must gain this share of what the slope promised. */
const LEAST_GAIN: f64 = 1e-4;

@unmanaged
class Descent {
  contest: Contest;
  joint: bool = false;
  penalty: f64 = 0;
  allowances: Doubles;
  coefficients: Doubles;
  anchor: Doubles;
  /** Rings of the latest steps, the changes of gradient over them, and the products of the two. */
  steps: Doubles;
  changes: Doubles;
  curvatures: Doubles;
  shares: Doubles;
  remembered: i32 = 0;

  /** Also leaves the coefficients at `w`. */
  objective(w: Doubles, gradient: Doubles): f64 {
    const size = this.contest.terms.count;
    const coefficients = this.coefficients;
    const allowances = this.allowances;
    for (let t = 0; t < size; t++) coefficients[t] = w[t] * allowances[t];
    const loss = this.joint
      ? smoothedError(this.contest, coefficients, gradient)
      : smoothedDisorder(this.contest, coefficients, gradient);
    const anchor = this.anchor;
    const penalty = this.penalty;
    let square = 0.0;
    for (let t = 1; t < size; t++) {
      const offset = w[t] - anchor[t];
      gradient[t] = gradient[t] * allowances[t] + penalty * offset;
      square += offset * offset;
    }
    return loss + (penalty / 2) * square;
  }

  /** Turns a gradient into Newton's step backwards, as far as the remembered steps tell the curvature. */
  precondition(vector: Doubles): void {
    const size = this.contest.terms.count;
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
    const size = this.contest.terms.count;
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

/**
 * Improves `coefficients` until two steps running each gain less than `tolerance` of the objective. The loss is 1 − U,
 * anchored at 0, or if `joint` it is Δ, anchored at the start. Returns the penalty's share of the objective.
 */
export function descend(
  contest: Contest,
  joint: bool,
  allowances: Doubles,
  penalty: f64,
  tolerance: f64,
  coefficients: Doubles,
): f64 {
  const start = mark();
  const size = contest.terms.count;
  const descent = create<Descent>();
  descent.contest = contest;
  descent.joint = joint;
  descent.penalty = penalty;
  descent.allowances = allowances;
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

  for (let t = 0; t < size; t++) w[t] = allowances[t] > 0 ? coefficients[t] / allowances[t] : 0;
  descent.anchor = zeros<f64>(size);
  if (joint) descent.anchor.copy(w, size);
  let value = descent.objective(w, gradient);
  let boldness = 1.0;
  for (let step = 0, idle = 0; step < MOST_STEPS && idle < 2; step++) {
    uphill.copy(gradient, size);
    if (descent.remembered > 0) descent.precondition(uphill);
    else scale(uphill, 0.1 * sqrt((dot(w, w, size) + 0.01) / dot(gradient, gradient, size)), size);
    const promised = dot(uphill, gradient, size);
    if (!(promised > 0 && promised < Infinity)) break;

    // No step is longer than w itself: beyond that lie plateaus, where every sigmoid is flat.
    let length = min(boldness, sqrt((dot(w, w, size) + 1) / dot(uphill, uphill, size)));
    let reached = value;
    for (let retreat = 0; retreat < MOST_RETREATS; retreat++) {
      next.copy(w, size);
      addScaled(next, -length, uphill, size);
      reached = descent.objective(next, nextGradient);
      if (reached <= value - LEAST_GAIN * length * promised) break;
      length *= max(0.1, (0.5 * length * promised) / (reached - value + length * promised));
    }
    if (!(reached < value)) break;

    boldness = descent.remember(w, next, gradient, nextGradient) ? 1 : 2 * length;
    idle = value - reached < tolerance * value ? idle + 1 : 0;
    value = reached;
    w.copy(next, size);
    gradient.copy(nextGradient, size);
    coefficients.copy(descent.coefficients, size);
  }
  addScaled(w, -1, descent.anchor, size);
  const price = (penalty / 2) * dot(w.from(1), w.from(1), size - 1);
  release(start);
  return value > 0 ? price / value : 0;
}
