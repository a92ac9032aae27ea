// One run of the smoothed solver: from a robust start, through surfaces of rising steepness.
import { kernels } from "../../engine/instance.js";
import { copyDoubles, doubles, readDoubles, writeDoubles } from "../../engine/memory.js";
import type { Doubles, Pointer } from "../../engine/pointers.js";
import type { Pair } from "./pair.js";
import type { Terms } from "./polynomial.js";

/** What a surface is to optimise: U and then the training error ("hdepth"), or Δ ("rdepth"). */
export type Criterion = "hdepth" | "rdepth";

/**
 * The ridge penalties along a path, against a loss that is summed over the rows. They run from a nearly linear sigmoid
 * to a nearly sharp step, in wider strides where the surface has all but stopped turning.
 */
export const PENALTIES = [2, 0.2, 0.02, 2e-3, 1e-4, 2e-6];
/**
 * Δ has many local minima and a flat floor where all rows are on one side, so its search is held near U's optimum,
 * by so many times the penalty.
 */
const ANCHOR_PENALTY = 4;

/** A descent stops at gains under this share of one row's part in the objective, or of the whole if that is more. */
const ROW_TOLERANCE = 0.1;
const LEAST_TOLERANCE = 1e-5;

/** The optima of a criterion under a falling penalty, each found from the one before. */
export class PenaltyPath {
  private readonly solver: Pointer<"Descent">;
  private readonly rows: number;
  /** U's optimum so far. */
  readonly rankOptimum: Doubles;
  /** The surface so far, by the criterion. */
  readonly surface: Doubles;

  /**
   * `degreeScale` is the prior scale of each degree's terms, relative to the degree below; 0 keeps the surface flat.
   */
  constructor(
    readonly loaded: Pointer<"TwoClassSample">,
    { classRows: [first, second] }: Pair,
    private readonly terms: Terms,
    private readonly criterion: Criterion,
    degreeScale: number,
    start?: Float64Array,
  ) {
    // The number of rows in two equal classes that would give U the same precision.
    this.rows = (4 * first.length * second.length) / (first.length + second.length);
    const tolerance = Math.max(ROW_TOLERANCE / this.rows, LEAST_TOLERANCE);
    this.solver = kernels().createDescent(loaded, degreeScale / Math.sqrt(terms.columns), tolerance);
    this.rankOptimum = start ? copyDoubles(start) : doubles(terms.count);
    if (!start) kernels().startSurface(this.solver, this.rankOptimum);
    this.surface = criterion === "hdepth" ? this.rankOptimum : doubles(terms.count);
  }

  /** Moves on to the optimum at a lower penalty. Returns the share of the objective that the penalty still makes up. */
  lowerPenalty(penalty: number): number {
    const { loaded, solver, rankOptimum, surface, rows } = this;
    const share = kernels().descend(solver, false, penalty / rows, rankOptimum);
    kernels().fitIntercept(loaded, rankOptimum);
    if (this.criterion === "rdepth") {
      writeDoubles(surface, this.read(rankOptimum));
      kernels().descend(solver, true, (ANCHOR_PENALTY * penalty) / rows, surface);
    }
    return share;
  }

  read(coefficients: Doubles): Float64Array {
    return readDoubles(coefficients, this.terms.count);
  }
}
