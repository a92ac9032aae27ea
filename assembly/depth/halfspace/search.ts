// The lightest closed halfspace through the origin, which is the one whose vectors have the least total weight. It is
// found exactly, in any dimension and with any ties. With weights of 1, that weight is the halfspace depth of the
// origin, times n.
//
// Vectors on one line are merged and the problem is cut down to its own span. A line is then counted, a plane is swept,
// and anything larger goes to the branch and bound of branch.ts, which comes back here for its ties.
import { allocate, mark, release } from "../../core/arena";
import { Doubles, Ints } from "../../core/span";
import { scale } from "../../linear/vector";
import { insertCoordinate, redundantColumns } from "../ties/elimination";
import { isLower, orderFan, rowOf, sharesLine } from "../ties/fan";
import { Vectors } from "../ties/vectors";
import { branchAndBound } from "./branch";
import { genericNumber, mergeLines, Problem, perturb } from "./problem";

/**
 * The least total weight of the vectors z with u·z ≥ 0, or at most `slack` more. Writes a u that has it; with no slack,
 * no nonzero vector is perpendicular to u. If nothing is lighter than `limit`, returns that, and no direction.
 */
export function lightestHalfspace(vectors: Vectors, weights: Ints, limit: i32, slack: i32, direction: Doubles): i32 {
  const start = mark();
  const problem = mergeLines(vectors, weights);
  problem.best = limit;
  problem.slack = slack;
  problem.direction = direction;
  if (problem.baseWeight < limit) solveInSpan(problem);
  if (problem.best < limit && problem.cancelled) leaveBoundaries(vectors, direction);
  const best = problem.best;
  release(start);
  return best;
}

/** Drops the columns that add no rank, and solves the problem by the method for the dimension that is left. */
function solveInSpan(problem: Problem): void {
  const reduction = redundantColumns(problem.vectors);
  const redundant = reduction.columns;
  const count = reduction.rest.size;
  for (let k = count - 1; k >= 0; k--) problem.vectors = problem.vectors.withoutColumn(redundant[k]);
  const vectors = problem.vectors;

  if (vectors.size == 0) problem.best = problem.baseWeight;
  else if (vectors.size == 1) solveOnLine(problem);
  else if (vectors.size == 2) solveInPlane(problem);
  else branchAndBound(problem);

  for (let k = 0; k < count; k++) insertCoordinate(problem.direction, vectors.size + k, redundant[k]);
  if (vectors.size == 0) problem.direction[0] = 1;
}

/** Weighs the only two directions. */
function solveOnLine(problem: Problem): void {
  const direction = allocate<f64>(1);
  for (direction[0] = -1; direction[0] <= 1; direction[0] += 2) problem.tryDirection(direction);
}

/** Turns a line through a half-turn, weighing both of its sides between each line of vectors and the next. */
function solveInPlane(problem: Problem): void {
  const vectors = problem.vectors;
  const weights = problem.weights;
  const rays = allocate<u64>(vectors.count);
  const count = orderFan(vectors, rays);
  let total = 0;
  let left = 0;
  for (let i = 0; i < count; i++) {
    total += weights[rowOf(rays[i])];
    left += weights[rowOf(rays[i])] * (1 - isLower(rays[i]));
  }
  for (let i = 0; i < count; i++) {
    const lighter = problem.baseWeight + min(left, total - left);
    if (lighter < problem.best && !sharesLine(rays[i])) {
      problem.best = lighter;
      problem.direction.clear(2);
      addLeftNormal(vectors, rays[i], 1, problem.direction);
      addLeftNormal(vectors, rays[(i + count - 1) % count], i > 0 ? 1 : -1, problem.direction);
      if (left > total - left) scale(problem.direction, -1, 2);
    }
    left += weights[rowOf(rays[i])] * (2 * isLower(rays[i]) - 1);
  }
}

/** Adds `factor` times the unit normal on the left of a ray's line. */
function addLeftNormal(vectors: Vectors, ray: u64, factor: f64, direction: Doubles): void {
  const x = vectors.values(0)[rowOf(ray)];
  const y = vectors.values(1)[rowOf(ray)];
  const perLength = (isLower(ray) ? -factor : factor) / (abs(x) + abs(y));
  direction[0] -= y * perLength;
  direction[1] += x * perLength;
}

/** Tilts a direction off any vector that is perpendicular to it, as one that the search never saw may be. */
function leaveBoundaries(vectors: Vectors, direction: Doubles): void {
  const heights = allocate<f64>(vectors.count);
  const toward = allocate<f64>(vectors.size);
  let touches = false;
  for (let row = 0; row < vectors.count; row++) {
    heights[row] = vectors.side(row, direction) == 0 ? 0 : vectors.height(row, direction);
    if (heights[row] == 0 && !vectors.isZero(row)) touches = true;
  }
  for (let j = 0; j < vectors.size; j++) toward[j] = genericNumber(j);
  if (touches) perturb(vectors, heights, direction, toward);
}
