// The solvers for any number of columns. Each gives the true count along a direction that it found.
import * as v from "valibot";
import { kernels } from "../../engine/instance.js";
import { copyDoubles } from "../../engine/memory.js";
import type { Doubles, Null } from "../../engine/pointers.js";
import { seed } from "../../input/options.js";
import { checkDirections, directions } from "../directions.js";

/** Writes a depth for each point and, unless `directions` is null, a row with the direction that gives it. */
export type Explainer<Directions = Doubles> = (
  points: Doubles,
  count: number,
  depths: Doubles,
  directions: Directions,
) => void;

export const approximateOptions = {
  smoothed: v.strictObject({ seed }),
  directions: v.strictObject({ directions, seed }),
  annealing: v.strictObject({ seed }),
};

export interface Approximation {
  solver: keyof typeof approximateOptions;
  seed: number;
  directions?: number;
}

export function loadApproximate(
  data: Float64Array,
  columns: number,
  options: Approximation,
): Explainer<Doubles | Null> {
  const rows = data.length / columns;
  if (options.solver === "directions") {
    checkDirections(options.directions!, columns);
    const survey = kernels().prepareSurvey(copyDoubles(data), rows, columns, options.directions!, options.seed);
    return (...block) => kernels().surveyedDepths(survey, ...block);
  }
  const bearings = kernels().prepareBearings(copyDoubles(data), rows, columns);
  return (...block) => kernels().searchedDepths(bearings, options.solver === "annealing", options.seed, ...block);
}
