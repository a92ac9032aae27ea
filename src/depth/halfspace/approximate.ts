// The solvers for any number of columns. Each gives the true count along a direction that it found.
import { kernels } from "../../engine/instance.js";
import { copySample } from "../../engine/memory.js";
import type { Doubles, Null } from "../../engine/pointers.js";
import { checkDirections } from "../directions.js";

/** Writes a depth for each point and, unless `directions` is null, a row with the direction that gives it. */
export type DetailsScorer = (points: Doubles, count: number, depths: Doubles, directions: Doubles | Null) => void;

/** The settled options of an approximate solver. */
export interface Approximation {
  /** Which solver. */
  solver: "smoothed" | "directions" | "annealing";
  /** Seeds its random numbers. */
  seed: number;
  /** How many directions the "directions" solver draws. */
  directions?: number;
}

export function loadApproximate(data: Float64Array, columns: number, options: Approximation): DetailsScorer {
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
