// A good first answer when some rows are far out, as those with a code for a missing value are.
//
// If the code were infinite, all the rows that have it in the same columns would be one vector, and the search would be
// as quick as on clean data. The best direction of that simpler problem is nearly always the best of the real one.
import { allocate, mark, release } from "../../core/arena";
import { Vectors } from "../ties/vectors";
import { Problem } from "./problem";
import { lightestHalfspace } from "./search";

/** Columns have a spread near 1, so a coordinate beyond this is far out. A code of −999 among ratings or scores is. */
const FAR: f64 = 128;

/** Offers the problem the best direction for its vectors with the far coordinates taken as infinite. */
export function guessFromFarRows(problem: Problem): void {
  const start = mark();
  const vectors = problem.vectors;
  const simpler = vectors.copy();
  const direction = allocate<f64>(vectors.size);
  if (keepFarCoordinates(simpler)) {
    const limit = problem.best - problem.baseWeight;
    if (lightestHalfspace(simpler, problem.weights, limit, problem.slack, direction) < limit)
      problem.tryDirection(direction);
  }
  release(start);
}

/** Sets the other coordinates of each vector that has a far one to zero. Returns false if that changes nothing. */
function keepFarCoordinates(vectors: Vectors): bool {
  let changed = false;
  for (let row = 0; row < vectors.count; row++) {
    let largest = 0.0;
    for (let j = 0; j < vectors.size; j++) largest = max(largest, abs(vectors.values(j)[row]));
    for (let j = 0; j < vectors.size && largest > FAR; j++) {
      const value = vectors.values(j)[row];
      if (value == 0 || abs(value) > FAR) continue;
      vectors.values(j)[row] = vectors.errors(j)[row] = 0;
      changed = true;
    }
  }
  return changed;
}
