import * as v from "valibot";
import { NULL } from "../../engine/pointers.js";
import { choice, numberThat, readSolverOptions, seed } from "../../input/options.js";
import { checkSpreads } from "../../linear/columns.js";
import { savedRows } from "../../model/format.js";
import { checkDirections, directions } from "../directions.js";
import { defineNotion } from "../notion.js";
import { type Approximation, type DetailsScorer, loadApproximate } from "./approximate.js";
import { checkExactLimit, exactIsAffordable, loadExact, mostRows } from "./exact.js";

/** Up to this many cells, "smoothed" takes no more than a few milliseconds a point. */
const AFFORDABLE_SMOOTHED_CELLS = 200_000;

const tolerance = numberThat((share) => share >= 0 && share < 1, "a number from 0 up to 1");

const solverOptions = {
  exact: v.strictObject({ tolerance: v.optional(tolerance, 0) }),
  smoothed: v.strictObject({ seed }),
  directions: v.strictObject({ directions, seed }),
  annealing: v.strictObject({ seed }),
};

/** The options of every solver. Their defaults wait until the solver is known. */
const options = v.strictObject({
  /** "exact" by default. "smoothed", "directions" and "annealing" give an upper bound, where that is out of reach. */
  solver: choice("exact", "smoothed", "directions", "annealing"),
  /** For "exact": how far above the true depth the result may be, which saves time; 0 by default. */
  tolerance: v.optional(tolerance),
  /** For "directions": how many to try; 1,000 by default. */
  directions: v.optional(directions.wrapped),
  /** For a solver that draws random numbers; 2005 by default. */
  seed: v.optional(seed.wrapped),
});

export type HalfspaceChoices = v.InferOutput<typeof options>;

export const halfspace = defineNotion({
  options,

  settle: (given, subject) => readSolverOptions(solverOptions, given, subject),

  ownShare: (rows) => 1 / rows,

  affordableSolver(rows, columns) {
    if (exactIsAffordable(rows, columns)) return "exact";
    return rows * columns <= AFFORDABLE_SMOOTHED_CELLS ? "smoothed" : "directions";
  },

  saved: (columns, { solver }) =>
    v.strictObject({
      data: v.pipe(
        savedRows(columns),
        v.check(
          (data) => solver !== "exact" || data.length <= mostRows(columns) * columns,
          "too many rows for the exact solver",
        ),
      ),
    }),

  fit(sample, { solver, directions = 0 }) {
    if (solver === "exact") {
      const remedy = 'Ask for solver "smoothed", "directions" or "annealing".';
      checkExactLimit(sample, sample.columns, "exact halfspace depth", remedy);
    } else {
      checkDirections(directions, sample.columns);
      checkSpreads([sample]);
    }
    return { data: sample.data };
  },

  load(state, columns, options) {
    const score = loadDetails(state, columns, options, false);
    return (points, count, out) => score(points, count, out, NULL);
  },
});

/** Puts a state in memory for its solver. Unless it is `withDirections`, the scorer must not be asked for any. */
export function loadDetails(
  { data }: { data: Float64Array },
  columns: number,
  options: HalfspaceChoices,
  withDirections = true,
): DetailsScorer {
  return options.solver === "exact"
    ? loadExact(data, columns, options.tolerance ?? 0, withDirections)
    : loadApproximate(data, columns, options as Approximation);
}
