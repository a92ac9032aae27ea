// What a kind of model must say of itself. Saving, the pool, its streams, the command and the contract tests follow
// from this, for every kind that is listed in src/kinds.ts.
import { type Data, readQuerySample } from "../input/data.js";
import type { Label } from "../input/labels.js";
import { type OptionsSchema, refuseExtraArguments } from "../input/options.js";
import type { Parameter } from "../input/parameters.js";
import type { Sample } from "../input/points.js";
import type { Model, Saved } from "./format.js";
import { scoreSample } from "./scoring.js";
import type { Variants } from "./variant.js";

/** An output's numbers for some points, row after row. */
export type Values = Float64Array | Int32Array;

/** A column that the command adds to a table. */
export interface OutputColumn {
  name: string;
  /** It is not asked for a row without a result, whose values are NaN. */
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
  /** The command counts the rows whose value is `below` this, asked or not. `describe` is given "1 row is" or "2 rows are". */
  warning?: { appliesTo(model: Fitted): boolean; below: number; describe(rows: string): string };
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
  /** What the command adds to its JSON report of a fit, such as the coefficients. */
  results?(model: Fitted): object;

  /** The members that a saved model has beside the header and `state`. */
  ownMembers?: readonly string[];
  /** Checks a saved model's options, its state and its own members, so thoroughly that `score` can trust them. */
  restore(saved: Saved): Fitted;

  /** `score` takes rows with gaps as they are. Otherwise the input stage fills the gaps, or such a row has no result. */
  scoresGaps?: boolean;
  /** It codes a frame's gaps and categories, so its models may have terms, and `restore` goes by `codedColumns`. */
  codesFrames?: boolean;

  /** Fills what gaps it can from a row's own cells, before the input stage. It leaves `points` as they are. */
  fillGaps?(model: Fitted, points: Sample): Sample;

  outputs: Record<string, Output<Fitted>>;
  /** The values of at least the `wanted` outputs. They are asked for together, as one pass often gives several. */
  score(model: Fitted, points: Sample, wanted: readonly string[]): Record<string, Values>;
}

/** The body of a model's method for one output. `given` is the method's `arguments`. */
export function answer<Fitted extends Model, Result>(
  kind: Kind<Fitted>,
  model: Fitted,
  output: string,
  points: Data,
  given: ArrayLike<unknown>,
): Result {
  refuseExtraArguments(output, given, 1);
  const values = scoreSample(kind, model, readQuerySample(points, model), [output])[output];
  return kind.outputs[output].result(values, model) as Result;
}
