import * as v from "valibot";
import { scoreAll, type Scorer } from "../engine/blocks.js";
import { kernels } from "../engine/instance.js";
import { withResident } from "../engine/memory.js";
import { type Data, readSample, splitFrameOptions } from "../input/data.js";
import { counted } from "../input/errors.js";
import type { FrameOptions } from "../input/frame/features.js";
import { readOptions, wholeNumber } from "../input/options.js";
import { type Sample, type Table, takeRows } from "../input/points.js";
import { loadPValues, rankCutoff, sortScores, tailCutoff } from "../linear/p-values.js";
import { type Columns, Model, readSaved, readSavedOptions, savedRows, savedNonNegative } from "../model/format.js";
import { answer, type Kind, type Values } from "../model/kind.js";
import { checkResults } from "../model/results.js";
import { putRows } from "../model/scoring.js";
import { fitMethod, indicesAbove, tameScores, withoutEmptyRows } from "./fit.js";
import type { LoadedMethod, MethodFit } from "./method.js";
import { outlierMethod, outlierVariants, screeningSchema } from "./methods.js";
import { findReasons, forEachExplained, NAMED_COLUMNS, reasonInWords } from "./reasons.js";

/** A reference row is a gross outlier if the fitted tail gives it less than this chance. Long tails seldom get so far. */
const GROSS_RATE = 1e-8;

const detectorOptions = screeningSchema({
  /** Whether to set aside the reference's gross outliers, such as rows with codes, which would raise the cut-off. */
  clean: v.optional(v.boolean("true or false"), true),
});
/** The options of `fitDetector`. */
export type DetectorOptions = v.InferInput<typeof detectorOptions> & FrameOptions;
type Choices = v.InferOutput<typeof detectorOptions>;

/** What a detector has learned. */
export interface DetectorState {
  /** What the method has fitted. */
  scorer: unknown;
  /** The reference rows' held-out scores, in rising order. */
  sorted: Float64Array;
  /** The least standard deviation of the tail of their logarithms. */
  leastSpread: number;
  /** The number of reference rows that were set aside. */
  setAside: number;
}

/** The result of `detector.screen`. */
export interface Screening {
  /** How far each point is from the reference. NaN for a row with nothing but gaps. */
  scores: Float64Array;
  /** The chance that a good row scores as high. */
  pValues: Float64Array;
  /** The points whose score is above the cut-off, in order. */
  indices: number[];
  /** The score above which a p-value is within the false-alarm rate. */
  cutoff: number;
}

const cutoffs = new WeakMap<Detector, number>();

/** Judges new rows against a reference of good ones. It is immutable plain data: save it with `JSON.stringify`. */
export class Detector extends Model<Choices, DetectorState> {
  /** Tells it from the other kinds of model. */
  readonly kind = "detector";

  /** @internal */
  constructor(columns: Columns, options: Choices, state: DetectorState) {
    super(columns, options, state);
    Object.freeze(this);
  }

  /** The score above which a point is flagged. */
  get cutoff(): number {
    if (!cutoffs.has(this)) cutoffs.set(this, rankCutoff(this.state, this.options.falseAlarmRate));
    return cutoffs.get(this)!;
  }

  /** The number of the reference's rows that were set aside as gross outliers. */
  get setAside(): number {
    return this.state.setAside;
  }

  /** Each point's score and p-value, and which points are flagged. */
  screen(points: Data): Screening {
    return answer(detectorKind, this, "screen", points, arguments);
  }

  /** Each column's share of each point's score. A row of it sums to 1, and a gap has no share. */
  explain(points: Data): Table {
    return answer(detectorKind, this, "explain", points, arguments);
  }

  /** Why each point is flagged, such as "mass high", or "" if it is not. */
  reasons(points: Data): string[] {
    return answer(detectorKind, this, "reasons", points, arguments);
  }
}

export interface DetectorInput {
  choices: Choices;
  sample: Sample;
}

const readChoices = (options: unknown, subject?: string): Choices => readOptions(detectorOptions, options, subject);

export const detectorKind = {
  fitName: "fitDetector" as const,
  parameters: ["data"],
  options: detectorOptions,
  variants: Object.fromEntries(
    Object.entries(outlierVariants).map(([name, variant], i) => [i === 0 ? "detector" : `detector:${name}`, variant]),
  ),
  scoresGaps: true,

  read(reference: Data, options?: DetectorOptions): DetectorInput {
    const { chosen, own } = splitFrameOptions(options);
    const choices = readChoices(own);
    const curves = choices.method === "curves";
    return { choices, sample: readSample(reference, "data", chosen, { numbersOnly: true, curves }) };
  },

  fit({ sample, choices }): Detector {
    const fitted = fitMethod(withoutEmptyRows(sample).sample, choices);
    const fit = { ...fitted, scores: fitted.heldOut?.() ?? fitted.scores };
    const sorted = choices.clean ? goodScores(fit) : sortScores(fit.scores);
    const setAside = fit.scores.length - sorted.length;
    return new Detector(sample, choices, { scorer: fit.state, sorted, leastSpread: fit.leastSpread, setAside });
  },

  describe: ({ options, setAside }): string =>
    `with method ${options.method}${setAside > 0 ? `, and set aside ${counted(setAside, "gross outlier")}` : ""}`,

  restore(saved): Detector {
    const choices = readSavedOptions(readChoices, saved);
    const schema = v.strictObject({
      scorer: outlierMethod(choices.method).saved(saved.columns),
      sorted: v.pipe(
        savedRows(1),
        v.check((scores) => scores.every((score, i) => score >= (scores[i - 1] ?? 0)), "expected rising scores"),
      ),
      leastSpread: savedNonNegative,
      setAside: wholeNumber(0),
    });
    return new Detector(saved, choices, readSaved(schema, saved.state, "state"));
  },

  outputs: {
    /** Each point's score and p-value under a model from `fitDetector`, and which points are flagged. */
    screen: {
      width: () => 2,
      result(pairs, { cutoff }): Screening {
        const [scores, pValues] = [0, 1].map((k) => everyOther(pairs, k));
        return { scores, pValues, indices: indicesAbove(scores, cutoff), cutoff };
      },
      columns: ({ cutoff }) => [
        { name: "outlier_score", cell: (pairs, row) => pairs[2 * row] },
        { name: "p_value", cell: (pairs, row) => pairs[2 * row + 1] },
        { name: "outlier", cell: (pairs, row) => pairs[2 * row] > cutoff },
      ],
    },
    /** Why a detector flags each point, or "" if it does not. */
    reasons: {
      width: () => NAMED_COLUMNS,
      result: (reasons, model): string[] =>
        Array.from({ length: reasons.length / NAMED_COLUMNS }, (_, row) => reasonInWords(reasons, row, model)),
      columns: (model) => [{ name: "outlier_reason", cell: (reasons, row) => reasonInWords(reasons, row, model) }],
    },
    /** Each column's share of each point's score under a detector. */
    explain: {
      width: ({ columns }) => columns,
      result: (data, { columns }): Table => ({ data: data as Float64Array, columns }),
      columns: ({ columns, names }) =>
        Array.from({ length: columns }, (_, j) => ({
          name: `share_${names?.[j] ?? j}`,
          cell: (shares, row) => shares[row * columns + j],
        })),
      flagHelp: "for a detector, also write each column's share of the score",
    },
  },

  score: (model, points, wanted) =>
    withResident(
      model,
      () => ({
        method: outlierMethod(model.options.method).load(model.state.scorer, model.columns),
        pValues: loadPValues(model.state),
      }),
      ({ method, pValues }) => {
        const values: Record<string, Values> = {};
        if (wanted.includes("explain")) values.explain = sharesOf(method, points);
        if (wanted.every((name) => name === "explain")) return values;
        const scores = scoreAll(points, checked(method.score, points.columns));
        if (wanted.includes("screen")) values.screen = withPValues(scores, checked(pValues, 1));
        if (wanted.includes("reasons")) values.reasons = reasonsOf(method, points, indicesAbove(scores, model.cutoff));
        return values;
      },
    ),
} satisfies Kind<Detector, DetectorInput>;

/** Without gaps, only the numbers of an edited model can leave a point without a result. */
function checked(score: Scorer, columns: number): Scorer {
  return (block, count, out) => {
    const isComplete = kernels().areFinite(block, count * columns);
    score(block, count, out);
    if (isComplete) checkResults(out, count);
  };
}

/** The sorted scores of the rows that are not gross outliers. */
function goodScores(fit: MethodFit<unknown>): Float64Array {
  const sorted = tameScores(fit);
  const limit = tailCutoff({ sorted, leastSpread: fit.leastSpread }, GROSS_RATE);
  return sorted.filter((score) => score <= limit);
}

function withPValues(scores: Float64Array, toPValues: Scorer): Float64Array {
  const pValues = scoreAll({ data: scores, rows: scores.length, columns: 1 }, toPValues);
  const pairs = new Float64Array(2 * scores.length);
  for (let i = 0; i < scores.length; i++) {
    pairs[2 * i] = scores[i];
    pairs[2 * i + 1] = pValues[i];
  }
  return pairs;
}

function everyOther(pairs: Values, first: number): Float64Array {
  const values = new Float64Array(pairs.length / 2);
  for (let i = 0; i < values.length; i++) values[i] = pairs[2 * i + first];
  return values;
}

function sharesOf(method: LoadedMethod, points: Sample): Float64Array {
  const all = new Float64Array(points.rows * points.columns);
  forEachExplained(method, points, (shares, _, first) => all.set(shares, first * points.columns));
  return all;
}

function reasonsOf(method: LoadedMethod, points: Sample, flagged: number[]): Float64Array {
  const reasons = new Float64Array(points.rows * NAMED_COLUMNS).fill(-1);
  putRows(findReasons(method, takeRows(points, flagged)), Int32Array.from(flagged), NAMED_COLUMNS, reasons);
  return reasons;
}

/**
 * Learns what good rows look like from a reference, so that new ones can be screened at a known false-alarm rate.
 *
 * @example fitDetector(lastMonth).screen(today).indices
 */
export function fitDetector(reference: Data, options?: DetectorOptions): Detector {
  return detectorKind.fit(detectorKind.read(reference, options));
}
