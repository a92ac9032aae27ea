// The deepest fit so far. Of fits that are equally deep, it is the nearest to the median fit: depth alone can leave most
// coefficients free, as when one level of a category has few rows.
import { allocate, create, mark, release, zeros } from "../core/arena";
import { Doubles, Ints } from "../core/span";
import { fewestToRemove, residualSigns } from "../depth/regression";
import { areFinite } from "../linear/vector";
import { medianFit } from "./median-fit";
import { Problem } from "./problem";
import { Splits } from "./splits";
import { Vertex } from "./vertex";

/** Distances that agree to this share are equal, so that rounding does not choose between two fits. */
const SAME_DISTANCE = 1e-9;
/** In median residuals: a row further than this from a fit has no say in whether another suits the rows better. */
export const OUTLYING: f64 = 10;

@unmanaged
export class Best {
  problem: Problem;
  /** The median fit, and the median size of its residuals. */
  reference: Doubles;
  typicalResidual: f64 = 0;
  /** In round coordinates, and in the user's. */
  fit: Doubles;
  coefficients: Doubles;
  depth: i32 = 0;
  /** Its squared distance from the reference. */
  distance: f64 = 0;

  /** The same for the vertex that was last read. */
  trial: Doubles;
  trialCoefficients: Doubles;
  private signs: Ints;

  static create(problem: Problem, coefficients: Doubles): Best {
    const best = create<Best>();
    best.problem = problem;
    best.reference = zeros<f64>(problem.size);
    best.fit = allocate<f64>(problem.size);
    best.trial = allocate<f64>(problem.size);
    best.trialCoefficients = allocate<f64>(problem.size);
    best.signs = allocate<i32>(problem.round.rows);
    best.coefficients = coefficients;
    best.typicalResidual = medianFit(problem, best.reference, 0, Infinity);
    best.depth = -1;
    return best;
  }

  /** Makes a vertex the trial fit. False if it is none, or cannot be written in the user's units. */
  read(vertex: Vertex): bool {
    if (!vertex.isFixed()) return false;
    vertex.solve(this.trial);
    this.problem.coefficientsThrough(vertex.rows, null, this.trialCoefficients);
    return areFinite(this.trialCoefficients, this.problem.size);
  }

  /** The signs of the residuals of a fit in the user's units. They last until the next call. @noinline */
  signsOf(coefficients: Doubles): Ints {
    residualSigns(this.problem.x, this.problem.y, coefficients, this.signs);
    return this.signs;
  }

  distanceOf(fit: Doubles): f64 {
    let sum = 0.0;
    for (let j = 0; j < this.problem.size; j++) sum += (fit[j] - this.reference[j]) * (fit[j] - this.reference[j]);
    return sum;
  }

  /** The depth that a fit at this squared distance from the reference needs, to take the best one's place. */
  depthNeededAt(distance: f64): i32 {
    return this.depth + i32(!(distance < this.distance * (1 - SAME_DISTANCE)));
  }

  /** Keeps the trial fit, which has this depth, if it is better. Returns whether it is. */
  offer(depth: i32): bool {
    if (depth < this.depthNeededAt(this.distanceOf(this.trial))) return false;
    this.depth = depth;
    this.distance = this.distanceOf(this.trial);
    this.fit.copy(this.trial, this.problem.size);
    this.coefficients.copy(this.trialCoefficients, this.problem.size);
    return true;
  }

  /** The exact depth of a fit with these signs. The split that shows it is kept. */
  measureExactly(signs: Ints, splits: Splits): i32 {
    const start = mark();
    const direction = allocate<f64>(this.problem.size);
    const depth = fewestToRemove(this.problem.design, signs, direction);
    splits.add(this.problem.design, direction);
    release(start);
    return depth;
  }
}
