import { kernels } from "../../engine/instance.js";
import { doubles, viewDoubles } from "../../engine/memory.js";
import type { Doubles, Ints } from "../../engine/pointers.js";
import { gridWeights } from "./grid.js";
import type { Ranks, RankScorer } from "./ranks.js";

/** Writes each curve's weighted mean over the grid, as a share of `whole`. `addTerms` adds up the weighted terms. */
export function writeMeans(
  count: number,
  weights: Float64Array,
  whole: number,
  addTerms: (sums: Doubles) => void,
  means: Doubles,
): void {
  // Kernels add two curves at a time.
  const sums = doubles(count + 1);
  viewDoubles(sums, count + 1).fill(0);
  addTerms(sums);
  const total = weights.reduce((sum, weight) => sum + weight * whole, 0);
  kernels().sumsToShares(sums, count, total, means);
}

type AddCounts = (below: Ints, above: Ints, count: number, rows: number, weight: number, sums: Doubles) => void;

/** The mean over the grid of a count that follows from the ranks, and is at most `whole`. */
export function meanOfCounts(data: Ranks, grid: number[] | undefined, add: AddCounts, whole: number): RankScorer {
  const weights = gridWeights(grid, data.points);
  return (queries, depths) => {
    const addTerms = (sums: Doubles): void =>
      queries.forEachPoint((t, below, above) => add(below, above, queries.curves, data.curves, weights[t], sums));
    writeMeans(queries.curves, weights, whole, addTerms, depths);
  };
}
