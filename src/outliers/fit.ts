// What screening a sample and fitting a detector have in common.
import { rowsWhere } from "../input/data.js";
import { InputError } from "../input/errors.js";
import { type Sample, takeRows } from "../input/points.js";
import { checkSpreads } from "../linear/columns.js";
import { rankCutoff, sortScores, tailCutoff } from "../linear/p-values.js";
import type { MethodFit } from "./method.js";
import { outlierMethod, type OutlierMethodName } from "./methods.js";

/** A median and a quartile take at least so many. */
const FEWEST_SCORES = 4;

/** The rows that have a cell, and their indices if that is not all of them. */
export function withoutEmptyRows(sample: Sample): { sample: Sample; kept?: Int32Array } {
  if (!sample.mayHaveGaps) return { sample };
  const kept = rowsWhere(sample, (gaps) => gaps < sample.columns);
  return kept.length === sample.rows ? { sample } : { sample: takeRows(sample, kept), kept };
}

export function fitMethod(
  sample: Sample,
  { method, seed, grid }: { method: OutlierMethodName; seed: number; grid?: number[] },
): MethodFit<unknown> {
  const { rows, columns, subject } = sample;
  if (grid && method !== "curves")
    throw new InputError("options", 'grid is for method "curves". Remove it, or ask for that.');
  // Curves share one unit, so a point where they all but meet has no need of a spread of its own.
  if (method !== "curves") checkSpreads([sample]);
  const fewest = outlierMethod(method).fewestRows(columns);
  if (rows >= fewest) return outlierMethod(method).fit(sample, seed, grid);
  const remedy = outlierMethod("auto").fewestRows(columns) <= rows ? 'Add rows, or use method "auto".' : "Add rows.";
  throw new InputError(
    subject,
    `finding outliers with "${method}" takes at least ${fewest} rows here, not ${rows}. ${remedy}`,
  );
}

/**
 * The cut-off for rows that may hold outliers. It comes from the tail that is fitted to the middle of their scores, but
 * is no higher than the scores' own quantile, which outliers can only have raised.
 */
export function screeningCutoff(fit: MethodFit<unknown>, rate: number): number {
  if (fit.cutoff) return fit.cutoff(rate);
  const { scores, leastSpread } = fit;
  const tame = tameScores(fit);
  const fitted = tailCutoff({ sorted: tame, leastSpread }, rate);
  // The rows that the rate allows above the cut-off, of which the gross outliers are the first.
  const allowed = Math.floor(rate * (scores.length + 1));
  const above = allowed - (scores.length - tame.length);
  if (allowed < 1 || above < 0) return fitted;
  // A row's own score is among the sorted ones, so it ranks one lower than a new row would. The half is for rounding.
  return Math.min(fitted, rankCutoff({ sorted: tame, leastSpread }, (above + 1.5) / (tame.length + 1)));
}

/** The sorted scores of the rows that the method does not know for gross outliers, unless too few are left. */
export function tameScores({ scores, gross }: MethodFit<unknown>): Float64Array {
  const tame = gross?.() ?? new Float64Array(scores.length);
  for (let i = 0; i < tame.length; i++) tame[i] = tame[i] ? NaN : scores[i];
  const sorted = sortScores(tame);
  return sorted.length >= FEWEST_SCORES ? sorted : sortScores(scores);
}

/** The indices of the scores that are above the cut-off. */
export function indicesAbove(scores: Float64Array, cutoff: number): number[] {
  const indices: number[] = [];
  for (let i = 0; i < scores.length; i++) if (scores[i] > cutoff) indices.push(i);
  return indices;
}
