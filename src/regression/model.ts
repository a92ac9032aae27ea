import * as v from "valibot";
import { scoreAll } from "../engine/blocks.js";
import { kernels } from "../engine/instance.js";
import { withResident } from "../engine/memory.js";
import { type Data, splitFrameOptions } from "../input/data.js";
import { counted, InputError } from "../input/errors.js";
import type { FrameOptions } from "../input/frame/features.js";
import { choice, numberThat, readOptions, seed } from "../input/options.js";
import { loadAffine } from "../linear/matrix.js";
import { codedColumns, type Columns, Model, readSaved, readSavedOptions, savedNumbers } from "../model/format.js";
import { answer, type Kind } from "../model/kind.js";
import { checkResults } from "../model/results.js";
import { findDeepestFit, MOST_PREDICTORS, type RegressionChoices, type RegressionState } from "./deepest.js";
import { codePredictors, type Observations, readObservations, type Responses } from "./input.js";

const regressionOptions = v.strictObject({
  /**
   * "exact" proves that no fit is deeper, or refuses; "search" does not try. By default a fit is proven where that
   * takes about a second, and with one predictor always. "search", and the default with several predictors, pass over a
   * fit that is deepest only through ties in the response.
   */
  solver: v.optional(choice("exact", "search").wrapped),
  /** Seeds the search, which one predictor does not need. */
  seed,
});
export type RegressionOptions = v.InferInput<typeof regressionOptions> & FrameOptions;

const readChoices = (options: unknown, subject?: string): RegressionChoices =>
  readOptions(regressionOptions, options, subject);

/** A fitted regression. It is immutable plain data: save it with `JSON.stringify`. */
export class Regression extends Model<RegressionChoices, RegressionState> {
  /** Tells it from the other kinds of model. */
  readonly kind = "regression";

  /** @internal */
  constructor(columns: Columns, options: RegressionChoices, state: RegressionState) {
    super(columns, options, state);
    Object.freeze(this);
  }

  /** The intercept, and then a slope for each of `terms`. */
  get coefficients(): number[] {
    return Array.from(this.state.coefficients);
  }

  /** What the slopes are for: the columns, with a frame's categories and telling gaps coded as further ones. */
  get terms(): readonly string[] {
    const { input, names, columns } = this;
    return input?.terms?.map(({ name }) => name) ?? names ?? Array.from({ length: columns }, (_, j) => `x${j}`);
  }

  /** The fit's regression depth, as a share of the rows. It is an upper bound unless `isDepthExact`. */
  get depth(): number {
    return this.state.depth;
  }

  /** False after a search among so many rows and columns that even one exact depth would take long. */
  get isDepthExact(): boolean {
    return this.state.isDepthExact;
  }

  /**
   * True if the deepest fit owed its depth to tied responses and missed their trend. This is then the median fit to the
   * responses with each tie spread over its step.
   */
  get isSmoothed(): boolean {
    return this.state.isSmoothed;
  }

  /** "exact" if it is proven that no fit is deeper, and otherwise "search". */
  get solver(): "exact" | "search" {
    return this.options.solver ?? "search";
  }

  /** The fitted value at each point, which estimates the median of the responses there. */
  predict(points: Data): Float64Array {
    return answer(regressionKind, this as Regression, "predict", points, arguments);
  }
}

export interface RegressionInput extends Observations {
  choices: RegressionChoices;
}

/** Ten digits tell two fits apart, and hide the rounding of the last ones. */
const shown = (value: number): string => String(Number(value.toPrecision(10)));

export const regressionKind = {
  fitName: "fitRegression" as const,
  parameters: ["x", "y"],
  options: regressionOptions,
  variants: {
    regression: { dependsOnUnits: true },
    "regression:search": { options: { solver: "search" }, dependsOnUnits: true },
  },
  codesFrames: true,

  read(x: Data, y: Responses, options?: RegressionOptions): RegressionInput {
    const { chosen, own } = splitFrameOptions(options);
    return { choices: readChoices(own), ...readObservations(x, y, chosen) };
  },

  fit({ choices, ...observations }): Regression {
    const { coded, input } = codePredictors(observations);
    if (coded.columns > MOST_PREDICTORS) {
      throw new InputError(
        coded.subject,
        `a regression takes up to ${counted(MOST_PREDICTORS, "column")}, not ${coded.columns}. Use fewer columns.`,
      );
    }
    const { state, isProven } = findDeepestFit(coded, observations.responses, choices);
    const { columns, names } = observations.sample;
    return new Regression({ columns, names, input }, { ...choices, solver: isProven ? "exact" : "search" }, state);
  },

  describe({ coefficients: [intercept, ...slopes], terms, depth, isDepthExact, isSmoothed, solver }): string {
    const sum = slopes.map((slope, j) => ` ${slope < 0 ? "-" : "+"} ${shown(Math.abs(slope))} × ${terms[j]}`);
    const searched = isSmoothed
      ? "with the tied responses spread over their steps"
      : "the greatest that a search found";
    const standing = solver === "exact" ? "the greatest there is" : searched;
    return `as ${shown(intercept)}${sum.join("")}, of depth ${isDepthExact ? "" : "at most "}${depth.toFixed(3)}, ${standing}`;
  },

  results: ({ terms, coefficients, depth, isDepthExact }) => ({ terms, coefficients, depth, isDepthExact }),

  restore(saved): Regression {
    const schema = v.strictObject({
      coefficients: savedNumbers(codedColumns(saved) + 1),
      depth: numberThat((value) => value >= 0 && value <= 1, "expected a number from 0 to 1"),
      isDepthExact: v.boolean(),
      isSmoothed: v.boolean(),
    });
    return new Regression(saved, readSavedOptions(readChoices, saved), readSaved(schema, saved.state, "state"));
  },

  outputs: {
    /** The fitted value at each point under a model from `fitRegression`. */
    predict: {
      result: (values) => values,
      columns: () => [{ name: "predicted", cell: (values, row) => values[row] }],
    },
  },

  score(model, points) {
    const { coefficients } = model.state;
    const sums = withResident(
      model,
      () => loadAffine(new Float64Array(coefficients.length - 1), coefficients.subarray(1)),
      (slopes) =>
        scoreAll(points, (block, count, out) => {
          kernels().mapPoints(slopes, block, count, out);
          checkResults(out, count);
        }),
    );
    return { predict: sums.map((sum) => coefficients[0] + sum) };
  },
} satisfies Kind<Regression, RegressionInput>;

/**
 * The linear fit of `y` on `x` with the greatest regression depth (Rousseeuw and Hubert 1999). It follows the median
 * of `y`, and up to a third of the rows can be anywhere. Of a frame, `y` may name a column.
 *
 * @example fitRegression([[1], [2], [3], [4]], [3, 5, 7, 90]).coefficients // [1, 2]
 */
export function fitRegression(x: Data, y: Responses, options?: RegressionOptions): Regression {
  return regressionKind.fit(regressionKind.read(x, y, options));
}
