// The fit of the greatest regression depth (Rousseeuw and Hubert 1999).
import { mark, release } from "../core/arena";
import { Doubles } from "../core/span";
import { Cloud } from "../depth/ties/cloud";
import { Best } from "./best";
import { searchBoxes } from "./boxes";
import { boundAfterClimb, climb, SPLITS_OF_CLIMB } from "./climb";
import { Problem } from "./problem";
import { Splits } from "./splits";
import { smoothTies } from "./ties";
import { Vertex } from "./vertex";

/** More splits than these cost a proof more time than they save it. */
const SPLITS_OF_PROOF = 1000;

/**
 * The columns of `x` must be independent, and a single one must be sorted. Writes the intercept, the slopes, the depth in
 * rows (−1 if there is no fit), 1 if no fit is deeper, and 1 if ties were smoothed (ties.ts), which needs `maySmooth`.
 * A proof is given up after `mostWork`. Of several columns, the depth is an upper bound unless `measuresExactly`, which
 * a proof needs.
 */
export function deepestFit(
  x: Cloud,
  y: Cloud,
  measuresExactly: bool,
  mostWork: f64,
  maySmooth: bool,
  seed: f64,
  out: Doubles,
): void {
  const start = mark();
  const problem = Problem.of(x, y);
  const best = Best.create(problem, out);
  const vertex = Vertex.create(problem);
  const splits = Splits.create(problem, x.columns == 1 ? 1 : mostWork > 0 ? SPLITS_OF_PROOF : SPLITS_OF_CLIMB);
  vertex.moveNear(best.reference);
  let isSmoothed = false;
  if (x.columns > 1 && best.read(vertex)) {
    climb(best, vertex, splits, seed);
    isSmoothed = maySmooth && smoothTies(best, vertex);
    if (measuresExactly && !isSmoothed) best.depth = best.measureExactly(best.signsOf(best.coefficients), splits);
  }
  let isProven = best.depth == x.rows;
  if (mostWork > 0 && !isProven && !isSmoothed) {
    isProven = searchBoxes(best, vertex, splits, mostWork);
    isSmoothed = maySmooth && best.depth >= 0 && smoothTies(best, vertex);
  }
  if (isSmoothed) {
    best.depth = measuresExactly
      ? best.measureExactly(best.signsOf(best.coefficients), splits)
      : boundAfterClimb(best, splits, seed);
  }
  out[problem.size] = f64(best.depth);
  out[problem.size + 1] = f64(isProven && !isSmoothed);
  out[problem.size + 2] = f64(isSmoothed);
  release(start);
}
