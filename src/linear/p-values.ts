// P-values from the scores of reference rows, which hold for any distribution (assembly/linear/tail.ts). A score is at
// least 0, and higher for an odder row. The reference's must be held out: each from a fit without its own row.
import type { Scorer } from "../engine/blocks.js";
import { kernels } from "../engine/instance.js";
import { copyDoubles, readDoubles, withScratch } from "../engine/memory.js";
import type { Doubles, Pointer } from "../engine/pointers.js";

export interface ReferenceScores {
  /** In rising order; at least one. */
  sorted: Float64Array;
  /** The least standard deviation of the tail of their logarithms, for scores that are mostly tied. */
  leastSpread?: number;
}

/** The scores that are not NaN, in rising order. */
export function sortScores(scores: Float64Array): Float64Array {
  return withScratch(() => {
    const values = copyDoubles(scores);
    return readDoubles(values, kernels().sortPresent(values, scores.length));
  });
}

function loadTail({ sorted, leastSpread = 0 }: ReferenceScores): [Doubles, number, Pointer<"Tail">] {
  const values = copyDoubles(sorted);
  return [values, sorted.length, kernels().fitTail(values, sorted.length, leastSpread)];
}

/**
 * Puts the reference in the kernels' memory, and gives a function from scores to their p-values, which may write in
 * place. A p-value is the score's rank among the reference's, and beyond the largest it follows their fitted tail.
 */
export function loadPValues(reference: ReferenceScores): Scorer {
  const loaded = loadTail(reference);
  return (scores, count, out) => kernels().pValues(...loaded, scores, count, out);
}

/** The highest score whose p-value is over `rate`. */
export function rankCutoff(reference: ReferenceScores, rate: number): number {
  return withScratch(() => kernels().rankCutoff(...loadTail(reference), rate));
}

/** The score that a share `rate` of the fitted tail exceeds. Outliers among the scores hardly move it. */
export function tailCutoff(reference: ReferenceScores, rate: number): number {
  return withScratch(() => kernels().tailCutoff(loadTail(reference)[2], rate));
}
