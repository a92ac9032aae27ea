import * as v from "valibot";
import { withScratch } from "../engine/memory.js";
import { type Data, splitFrameOptions } from "../input/data.js";
import { InputError } from "../input/errors.js";
import type { FrameOptions } from "../input/frame/features.js";
import { isList, type List } from "../input/lists.js";
import { readOptions } from "../input/options.js";
import { type Sample, takeRows } from "../input/points.js";
import { putRows } from "../model/scoring.js";
import { fitMethod, indicesAbove, screeningCutoff, withoutEmptyRows } from "./fit.js";
import { readGrouped } from "./groups.js";
import { outlierMethod, screeningSchema } from "./methods.js";
import { type CurveFault, curveFaultIn, findReasons, reasonInWords } from "./reasons.js";

export const outlierOptions = screeningSchema({
  /** A group for each row, or the name of a frame's column of them. Each group is screened by itself. */
  groups: v.optional(
    v.custom<string | List<unknown>>(
      (groups) => typeof groups === "string" || isList(groups),
      "a list with a group for each row, or the name of a column",
    ),
  ),
  /** Also gives `reasons`. */
  reasons: v.optional(v.boolean("true or false"), false),
});
/** The options of `findOutliers`. */
export type OutlierOptions = v.InferInput<typeof outlierOptions> & FrameOptions;
type Choices = v.InferOutput<typeof outlierOptions>;

/** The result of `findOutliers`. */
export interface Outliers {
  /** How far each row is from the others. NaN for a row with nothing but gaps, or in a group too small to screen. */
  scores: Float64Array;
  /** The rows whose score is above the cut-off, in order. */
  indices: number[];
  /** The score above which a row is flagged. */
  cutoff: number;
  /** If they were asked for, why each row of `indices` was flagged: "mass high". */
  reasons?: string[];
  /** For `"curves"`, whether each of `indices` is odd in its level or in its shape. */
  kinds?: CurveFault[];
}

/**
 * Flags the rows that do not belong with the others. The outliers cannot hide by pulling the fit towards themselves.
 *
 * @example findOutliers(penguins, { groups: "species", reasons: true })
 */
export function findOutliers(data: Data, options?: OutlierOptions): Outliers {
  const { chosen, own } = splitFrameOptions(options);
  const choices = readOptions(outlierOptions, own);
  const { sample, groups } = readGrouped(data, chosen, choices.method === "curves", choices.groups);
  return screenSample(sample, choices, groups);
}

/** `groups` lists the rows of each group. */
export function screenSample(sample: Sample, choices: Choices, groups?: Map<string, number[]>): Outliers {
  const areCurves = choices.method === "curves";
  const asked = { ...choices, reasons: choices.reasons || areCurves };
  const { reasons, ...found } = groups ? screenGroups(sample, groups, asked) : screenWhole(sample, asked);
  return { ...found, ...(choices.reasons && { reasons }), ...(areCurves && { kinds: reasons!.map(curveFaultIn) }) };
}

function screenWhole(given: Sample, choices: Choices): Outliers {
  const { sample, kept } = withoutEmptyRows(given);
  const fit = fitMethod(sample, choices);
  const cutoff = screeningCutoff(fit, choices.falseAlarmRate);
  const scores = kept ? new Float64Array(given.rows).fill(NaN) : fit.scores;
  if (kept) putRows(fit.scores, kept, 1, scores);
  const indices = indicesAbove(scores, cutoff);
  if (!choices.reasons) return { scores, indices, cutoff };
  const found = withScratch(() =>
    findReasons(outlierMethod(choices.method).load(fit.state, sample.columns), takeRows(given, indices)),
  );
  return { scores, indices, cutoff, reasons: indices.map((_, k) => reasonInWords(found, k, sample)) };
}

/** Each group's scores are scaled so that its cut-off is that of the largest group. */
function screenGroups(sample: Sample, groups: Map<string, number[]>, choices: Choices): Outliers {
  const fewest = outlierMethod(choices.method).fewestRows(sample.columns);
  const scores = new Float64Array(sample.rows).fill(NaN);
  const reasons = new Map<number, string>();
  let cutoff: number | undefined;
  for (const [name, rows] of [...groups].sort(
    ([a, first], [b, second]) => second.length - first.length || (a < b ? -1 : 1),
  )) {
    const group = { ...takeRows(sample, rows), subject: `group ${JSON.stringify(name)}` };
    if (withoutEmptyRows(group).sample.rows < fewest) continue;
    const found = screenWhole(group, choices);
    cutoff ??= found.cutoff;
    rows.forEach((row, i) => (scores[row] = Math.min((found.scores[i] / found.cutoff) * cutoff!, Number.MAX_VALUE)));
    found.reasons?.forEach((reason, k) => reasons.set(rows[found.indices[k]], reason));
  }
  if (cutoff === undefined) {
    throw new InputError(
      "groups",
      `no group has the ${fewest} rows that it takes to find outliers. Check that these are groups, and not an id or a measurement.`,
    );
  }
  const indices = indicesAbove(scores, cutoff);
  return { scores, indices, cutoff, ...(choices.reasons && { reasons: indices.map((row) => reasons.get(row) ?? "") }) };
}
