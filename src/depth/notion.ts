import type * as v from "valibot";
import type { Scorer } from "../engine/blocks.js";
import type { Sample } from "../input/points.js";
import { type OptionsSchema, readOptions } from "../input/options.js";

/** One notion of depth. `State` is plain data: what a model saves, and sends to a worker. */
export interface Notion<Schema extends OptionsSchema = OptionsSchema, State = unknown> {
  options: Schema;
  /** Checks options that depend on each other, such as a solver's own, and fills in their defaults. */
  settle?(options: v.InferOutput<Schema>, subject: string): v.InferOutput<Schema>;
  /** Checks a saved state, so thoroughly that `load` can trust it. */
  saved(columns: number, options: v.InferOutput<Schema>): v.GenericSchema<unknown, State>;
  /** The state may keep `sample.data`, as its `data`. `prescaled` says that a classifier has already taken the units out. */
  fit(sample: Sample, options: v.InferOutput<Schema>, prescaled?: boolean): State;
  /** Puts a state in the kernels' memory. The scorer writes one depth a point, and leaves the points as they are. */
  load(state: State, columns: number, options: v.InferOutput<Schema>): Scorer;
  /** Does both without a state in between, which matters in a call of a microsecond; or else nothing. */
  fitAndLoad?(sample: Sample, options: v.InferOutput<Schema>): Scorer | undefined;
  /** Gives the same bits as `load`'s scorer, by a way that is quicker or smaller for this batch; or else nothing. */
  scoreBatch?(state: State, points: Sample, options: v.InferOutput<Schema>): Float64Array | undefined;
  /** True if a row is a curve, and the columns are its grid. */
  takesCurves?: boolean;
  /** True if the depth changes under affine maps, so that a classifier's `prescale` applies to it. */
  measuresDistances?: boolean;
  /** For a depth that is a mean: the share of the terms that one row takes part in, each of which is 1 at that row. */
  ownShare?(rows: number, columns: number, options: v.InferOutput<Schema>): number | undefined;
  /** Options that a classifier takes unless it is given them, so that the classes' depths can be compared. */
  classDefaults?(options: v.InferOutput<Schema>): Partial<v.InferOutput<Schema>>;
  /** A solver whose time for a point does not grow with the rows, for advice on long jobs. */
  fixedCostSolver?: string;
  /** The solver that a classifier takes, when it is given none, for classes of up to `rows` rows. */
  affordableSolver?(rows: number, columns: number): string;
}

/** Infers a notion's types from its parts. */
export function defineNotion<Schema extends OptionsSchema, State>(
  notion: Notion<Schema, State>,
): Notion<Schema, State> {
  return notion;
}

/** Checks a notion's options, and fills in their defaults. */
export function settleOptions(notion: Notion, options: unknown, subject: string): Record<string, unknown> {
  const given = readOptions(notion.options, options, subject);
  return notion.settle?.(given, subject) ?? given;
}
