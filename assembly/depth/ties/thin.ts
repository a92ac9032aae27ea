// Finds samples that are about as thin as the tie rule's error, such as percentages that are typed to ten digits and
// sum to 100. Some of their rows would count as coplanar and others not, and a depth would depend on the order of the
// rows.
import { scale } from "../../linear/vector";
import { Reduction } from "./elimination";
import { Vectors } from "./vectors";

/** A thickness within this factor of the error, either way, is too close to call. */
const CLOSE: f64 = 16;
/** Errors that are this many times larger leave such a sample flat, whichever rows a hyperplane is laid through. */
export const FLATTENING: f64 = CLOSE * CLOSE;

/** Whether the vectors' rank hangs on the exact size of their errors. It costs O(count · d²), in scratch that the caller frees. */
export function isAlmostFlat(vectors: Vectors): bool {
  const coarseRank = rankWithErrorsTimes(vectors, CLOSE);
  return coarseRank < vectors.size && coarseRank < rankWithErrorsTimes(vectors, 1 / CLOSE);
}

function rankWithErrorsTimes(vectors: Vectors, factor: f64): i32 {
  const copy = vectors.copy();
  for (let j = 0; j < copy.size; j++) scale(copy.errors(j), factor, copy.count);
  return Reduction.of(copy, copy.count, true).rank;
}
