import * as v from "valibot";
import { choice, readOptions, seed } from "../../input/options.js";
import { savedRows } from "../../model/format.js";
import { checkDirections, directions } from "../directions.js";
import { defineNotion } from "../notion.js";
import { approximateOptions, type Approximation, loadApproximate } from "./approximate.js";
import { exact } from "./exact.js";

const solverOptions = { exact: exact.options, ...approximateOptions };

/** The options of every solver. Their defaults wait until the solver is known. */
const options = v.strictObject({
  solver: choice("exact", "smoothed", "directions", "annealing"),
  directions: v.optional(directions.wrapped),
  seed: v.optional(seed.wrapped),
});

export const halfspace = defineNotion({
  options,

  settle: ({ solver, ...own }, subject) => ({
    solver,
    ...readOptions(solverOptions[solver], own, `${subject}, with solver "${solver}"`),
  }),

  saved: (columns, { solver }) =>
    solver === "exact" ? exact.saved(columns, {}) : v.strictObject({ data: savedRows(columns) }),

  fit(sample, options) {
    if (options.solver === "exact") return exact.fit(sample, {});
    checkDirections(options.directions ?? 0, sample.columns);
    return { data: sample.data };
  },

  load(state, columns, options) {
    if (options.solver === "exact") return exact.load(state, columns, {});
    const explain = loadApproximate(state.data, columns, options as Approximation);
    return (points, count, out) => explain(points, count, out, 0);
  },
});
