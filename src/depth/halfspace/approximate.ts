// The solvers for any number of columns. Each gives the true count along a direction that it found.
import * as v from "valibot";
import { kernels } from "../../engine/instance.js";
import { copySample } from "../../engine/memory.js";
import type { Doubles, Null } from "../../engine/pointers.js";
import { seed } from "../../input/options.js";
import { checkDirections, directions } from "../directions.js";

/** Writes a depth for each point and, unless `directions` is null, a row with the direction that gives it. */
export type DetailsScorer<Directions = Doubles> = (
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

/** The settled options of an approximate solver. */
export interface Approximation {
  /** Which solver. */
  solver: keyof typeof approximateOptions;
  /** Seeds its random numbers. */
  seed: number;
  /** How many directions the "directions" solver draws. */
  directions?: number;
}

export function loadApproximate(
  data: Float64Array,
  columns: number,
  options: Approximation,
): DetailsScorer<Doubles | Null> {
  if (options.solver === "directions") {
    checkDirections(options.directions!, columns);
    const histograms = kernels().prepareDirectionHistograms(
      copySample({ data, columns }),
      options.directions!,
      options.seed,
    );
    return (...block) => kernels().fixedDirectionDepths(histograms, ...block);
  }
  const signs = kernels().prepareSpatialSigns(copySample({ data, columns }));
  return (...block) => kernels().searchedDepths(signs, options.solver === "annealing", options.seed, ...block);
}
