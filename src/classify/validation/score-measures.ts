// Measures of a classifier's scores, which have a row for each of `labels`. A row of NaN has no result, and is passed
// over.
import { kernels } from "../../engine/instance.js";
import { copyDoubles, copyInts, withScratch } from "../../engine/memory.js";
import type { Doubles, Pointer } from "../../engine/pointers.js";
import { type Table, takeRows } from "../../input/points.js";
import { classSizes } from "../folds.js";

/** A probability of 0 for the true class costs as much as this one does, so that the loss stays finite. */
const LEAST_PROBABILITY = 1e-15;
/** Probabilities add up to 1 within this. */
const ROUNDING = 1e-6;

function rowSum({ data, columns }: Table, row: number): number {
  let total = 0;
  for (let k = 0; k < columns; k++) total += data[row * columns + k];
  return total;
}

/** The sum of −log(the true class's probability); NaN if the scores are not probabilities. */
export function totalLogLoss(scores: Table, labels: Int32Array): number {
  let loss = 0;
  for (let i = 0; i < labels.length; i++) {
    const total = rowSum(scores, i);
    if (Math.abs(total - 1) > ROUNDING) return NaN;
    if (!Number.isNaN(total))
      loss -= kernels().log(Math.max(scores.data[i * scores.columns + labels[i]], LEAST_PROBABILITY));
  }
  return loss;
}

/** The sum of the squared errors of the scores, each row of them scaled to add up to 1 (Brier 1950). */
export function totalBrierLoss(scores: Table, labels: Int32Array): number {
  const { data, columns } = scores;
  let loss = 0;
  for (let i = 0; i < labels.length; i++) {
    const total = rowSum(scores, i);
    for (let k = 0; k < columns && !Number.isNaN(total); k++) {
      const miss = (total > 0 ? data[i * columns + k] / total : 1 / columns) - Number(labels[i] === k);
      loss += miss * miss;
    }
  }
  return loss;
}

/**
 * The chance that a row of one class has a higher score for that class than a row of another has, with a tie as a half,
 * averaged over ordered pairs of classes (Hand and Till 2001).
 */
export function meanAuc({ data, columns }: Table, labels: Int32Array): number {
  const rows = labels.map((_, i) => i).filter((i) => !Number.isNaN(data[i * columns]));
  const scores = takeRows({ data, columns, rows: labels.length, subject: "scores" }, rows);
  const known = rows.map((i) => labels[i]);
  const weights = classSizes(known, columns).map((size) => size && 1 / size);
  return 1 - withScratch(() => kernels().misorderedShare(loadScoredRows(copyDoubles(scores.data), known, weights)));
}

/** `weights` says what a row of each class counts for. */
export function loadScoredRows(scores: Doubles, labels: Int32Array, weights: readonly number[]): Pointer<"ScoredRows"> {
  const table = kernels().sampleOf(scores, labels.length, weights.length);
  return kernels().createScoredRows(table, copyInts(labels), copyDoubles(weights));
}
