// What a kind of model must say of itself. Saving, the pool, its streams, the command and the contract tests follow
// from this, for every kind that is listed in src/kinds.ts.
import type { Label } from "../input/labels.js";
import { type OptionsSchema, refuseExtraArguments } from "../input/options.js";
import type { Parameter } from "../input/parameters.js";
import { type Points, readQueries, type Sample } from "../input/points.js";
import type { Model, Saved } from "./format.js";
import type { Variants } from "./variant.js";

/** An output's numbers for some points, row after row. */
export type Values = Float64Array | Int32Array;

/** A column that the command adds to a table. */
export interface OutputColumn {
  name: string;
  cell(values: Values, row: number): Label;
}

/** One thing that a model says of each point. The model and the pool have a method of the same name. */
export interface Output<Fitted extends Model = Model, Result = unknown> {
  /** The numbers that it takes for a point; 1 if this is left out. */
  width?(model: Fitted): number;
  /** What the method returns. */
  result(values: Values, model: Fitted): Result;
  columns(model: Fitted): OutputColumn[];
  /** If this is given, `datadepth predict` adds the columns only under a flag of the output's name, with this help. */
  flagHelp?: string;
}

export interface Kind<Fitted extends Model = Model, Input = unknown> {
  /** The name of the public function that fits it, which is `fit(read(...arguments))`. */
  fitName: string;
  /** That function's parameters, before its options. */
  parameters: readonly Parameter[];
  /** Its options, from which the command makes flags. Depths and classifiers have theirs in registries of their own. */
  options?: OptionsSchema;
  /** The options under which the tests and the survey run it. */
  variants: Variants;

  /** Checks the arguments of a fit, and gives them as plain data that can be sent to a worker. */
  read(...args: never[]): Input;
  /** The model must not keep the input's arrays, which may be the user's own. */
  fit(input: Input): Fitted;
  /** How the command describes a fit: "with spatial depth". */
  describe(model: Fitted): string;

  /** The members that a saved model has beside the header and `state`. */
  ownMembers?: readonly string[];
  /** Checks a saved model's options, its state and its own members, so thoroughly that `score` can trust them. */
  restore(saved: Saved): Fitted;

  outputs: Record<string, Output<Fitted>>;
  /** The values of at least the `wanted` outputs. They are asked for together, as one pass often gives several. */
  score(model: Fitted, points: Sample, wanted: readonly string[]): Record<string, Values>;
}

/** Checks the points that are given to a model, directly or through the pool. */
export function readModelQueries(model: Model, points: Points): Sample {
  return readQueries(points, model);
}

/** Every point that a model scores comes through here: in a direct call, in a worker or in cross-validation. */
export function scoreSample<Fitted extends Model>(
  kind: Kind<Fitted>,
  model: Fitted,
  points: Sample,
  wanted: readonly string[],
): Record<string, Values> {
  return kind.score(model, points, wanted);
}

/** The body of a model's method for one output. `given` is the method's `arguments`. */
export function answer<Fitted extends Model, Result>(
  kind: Kind<Fitted>,
  model: Fitted,
  output: string,
  points: Points,
  given: ArrayLike<unknown>,
): Result {
  refuseExtraArguments(output, given, 1);
  const values = scoreSample(kind, model, readModelQueries(model, points), [output])[output];
  return kind.outputs[output].result(values, model) as Result;
}
