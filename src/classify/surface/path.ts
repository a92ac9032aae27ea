// One run of the smoothed solver: from a robust start, through surfaces of rising steepness.
import { kernels } from "../../engine/instance.js";
import { copyDoubles, doubles, readDoubles, writeDoubles } from "../../engine/memory.js";
import type { Doubles, Pointer } from "../../engine/pointers.js";
import type { Pair } from "./pair.js";
import type { Terms } from "./polynomial.js";

/** What a surface is to optimise: U and then the training error ("hdepth"), or Δ ("rdepth"). */
export type Criterion = "hdepth" | "rdepth";

/** The prices on steepness, against a loss that is summed over the rows. */
export const PENALTIES = [2, 0.2, 0.02, 2e-3, 1e-4, 2e-6];
/** Δ has many local minima and a flat floor where all rows are on one side, so its search is held near U's optimum. */
const ANCHOR_PENALTY = 4;

export class Path {
  private readonly allowances: Doubles;
  private readonly rows: number;
  /** U's optimum so far. */
  readonly guide: Doubles;
  /** The surface so far, by the criterion. */
  readonly surface: Doubles;

  /** `bend` is how freely terms of higher degree may grow; 0 keeps the surface flat. */
  constructor(
    readonly contest: Pointer<"Contest">,
    { sides: [first, second] }: Pair,
    private readonly terms: Terms,
    private readonly criterion: Criterion,
    bend: number,
    start?: Float64Array,
  ) {
    // The number of rows in two equal classes that would give U the same precision.
    this.rows = (4 * first.length * second.length) / (first.length + second.length);
    this.allowances = doubles(terms.count);
    kernels().termAllowances(terms.list, bend / Math.sqrt(terms.columns), this.allowances);
    this.guide = start ? copyDoubles(start) : doubles(terms.count);
    if (!start) kernels().startSurface(contest, this.allowances, this.guide);
    this.surface = criterion === "hdepth" ? this.guide : doubles(terms.count);
  }

  /** Moves on to the optimum at a lower penalty. Returns the share of the objective that the penalty still makes up. */
  steepen(penalty: number): number {
    const { contest, allowances, guide, surface, rows } = this;
    const tolerance = Math.max(0.1 / rows, 1e-5);
    const share = kernels().descend(contest, false, allowances, penalty / rows, tolerance, guide);
    kernels().placeSurface(contest, guide);
    if (this.criterion === "rdepth") {
      writeDoubles(surface, this.read(guide));
      kernels().descend(contest, true, allowances, (ANCHOR_PENALTY * penalty) / rows, tolerance, surface);
    }
    return share;
  }

  read(coefficients: Doubles): Float64Array {
    return readDoubles(coefficients, this.terms.count);
  }
}
