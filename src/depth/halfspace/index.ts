import * as v from "valibot";
import { NULL } from "../../engine/pointers.js";
import { choice, readSolverOptions, seed } from "../../input/options.js";
import { checkSpreads } from "../../linear/columns.js";
import { savedRows } from "../../model/format.js";
import { checkDirections, directions } from "../directions.js";
import { defineNotion } from "../notion.js";
import { approximateOptions, type Approximation, type DetailsScorer, loadApproximate } from "./approximate.js";
import { exact, exactIsAffordable, loadExactDetails } from "./exact.js";

/** Up to this many cells, "smoothed" takes no more than a few milliseconds a point. */
const AFFORDABLE_SMOOTHED_CELLS = 200_000;

const solverOptions = { exact: exact.options, ...approximateOptions };

/** The options of every solver. Their defaults wait until the solver is known. */
const options = v.strictObject({
  /** "exact" by default. "smoothed", "directions" and "annealing" give an upper bound, where that is out of reach. */
  solver: choice("exact", "smoothed", "directions", "annealing"),
  /** For "exact": how far above the true depth the result may be, which saves time; 0 by default. */
  tolerance: v.optional(exact.options.entries.tolerance.wrapped),
  /** For "directions": how many to try; 1,000 by default. */
  directions: v.optional(directions.wrapped),
  /** For a solver that draws random numbers; 2005 by default. */
  seed: v.optional(seed.wrapped),
});

export type HalfspaceChoices = v.InferOutput<typeof options>;

const exactOptions = ({ tolerance = 0 }: HalfspaceChoices): { tolerance: number } => ({ tolerance });

export const halfspace = defineNotion({
  options,

  settle: (given, subject) => readSolverOptions(solverOptions, given, subject),

  ownShare: (rows) => 1 / rows,

  affordableSolver(rows, columns) {
    if (exactIsAffordable(rows, columns)) return "exact";
    return rows * columns <= AFFORDABLE_SMOOTHED_CELLS ? "smoothed" : "directions";
  },

  saved: (columns, options) =>
    options.solver === "exact"
      ? exact.saved(columns, exactOptions(options))
      : v.strictObject({ data: savedRows(columns) }),

  fit(sample, options) {
    if (options.solver === "exact") return exact.fit(sample, exactOptions(options));
    checkDirections(options.directions ?? 0, sample.columns);
    checkSpreads([sample]);
    return { data: sample.data };
  },

  load(state, columns, options) {
    if (options.solver === "exact") return exact.load(state, columns, exactOptions(options));
    const score = loadApproximate(state.data, columns, options as Approximation);
    return (points, count, out) => score(points, count, out, NULL);
  },
});

/** Like `halfspace.load`, but the scorer writes a direction for each point too. */
export function loadDetails(state: { data: Float64Array }, columns: number, options: HalfspaceChoices): DetailsScorer {
  return options.solver === "exact"
    ? loadExactDetails(state, columns, exactOptions(options))
    : loadApproximate(state.data, columns, options as Approximation);
}
