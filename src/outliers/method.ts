// What a way of scoring outliers must do. Cut-offs, groups, p-values, reasons and saving are shared by all of them.
import type * as v from "valibot";
import { scoreAll, type Scorer } from "../engine/blocks.js";
import { withScratch } from "../engine/memory.js";
import type { Doubles } from "../engine/pointers.js";
import type { Sample } from "../input/points.js";

export interface MethodFit<State> {
  /** Plain data in typed arrays, sharing none with the sample. */
  state: State;
  /** Each row's score, as if the row had been left out of the fit: at least 0, and higher for an odder row. */
  scores: Float64Array;
  /** For a method whose `scores` are not quite held out, those that are. A detector ranks new rows among them. */
  heldOut?: () => Float64Array;
  /** The least standard deviation that the tail of the scores' logarithms is given, however tied they are. */
  leastSpread: number;
  /** The cut-off for a false-alarm rate, if the method has a theory of its scores. Otherwise their own tail gives it. */
  cutoff?: (rate: number) => number;
  /** 1 for each row that is a gross outlier whatever its score, such as one with a code. Each call makes a new array. */
  gross?: () => Float64Array;
}

/** A state at work on blocks of row-major points, with NaN for a gap. */
export interface LoadedMethod {
  /** Writes each point's score, or NaN if it has nothing but gaps. */
  score: Scorer;
  /**
   * Writes two numbers for each cell: its share of the point's score, and how many robust standard deviations it lies
   * above its column's centre.
   */
  explain(points: Doubles, count: number, shares: Doubles, deviations: Doubles): void;
  /** For curves: writes 1 for one that is too high, −1 for one that is too low, and 0 for one whose shape is odd. */
  sides?: Scorer;
}

export interface OutlierMethod<State = unknown> {
  /** The fewest rows that it can be fitted to. */
  fewestRows(columns: number): number;
  /** The sample may have gaps, but no row is all gaps. */
  fit(sample: Sample, seed: number, grid?: number[]): MethodFit<State>;
  /** Puts a state in the kernels' memory. */
  load(state: State, columns: number): LoadedMethod;
  /** Checks a saved state well enough for `load` to trust it. */
  saved(columns: number): v.GenericSchema<unknown, State>;
}

/** The scores of some points under a state that is not in memory. */
export function scoreWith<State>(method: OutlierMethod<State>, state: State, points: Sample): Float64Array {
  return withScratch(() => scoreAll(points, method.load(state, points.columns).score));
}
