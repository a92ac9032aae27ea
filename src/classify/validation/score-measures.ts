// Measures of a classifier's scores, which have a row for each of `labels`. A row of NaN has no result, and is passed
// over.
import { kernels } from "../../engine/instance.js";
import type { Table } from "../../input/points.js";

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
  const scored = labels.map((_, i) => i).filter((i) => !Number.isNaN(data[i * columns]));
  const sizes = new Int32Array(columns);
  for (const i of scored) sizes[labels[i]]++;
  const present = sizes.filter((size) => size > 0).length;
  let total = 0;
  for (let k = 0; k < columns; k++) {
    const own = Float64Array.from(
      scored.filter((i) => labels[i] === k),
      (i) => data[i * columns + k],
    ).sort();
    for (const i of sizes[k] > 0 ? scored : []) {
      if (labels[i] === k) continue;
      const score = data[i * columns + k];
      const above = own.length - (countUpTo(own, score, false) + countUpTo(own, score, true)) / 2;
      total += above / sizes[k] / sizes[labels[i]];
    }
  }
  return Math.min(total / (present * (present - 1)), 1);
}

function countUpTo(sorted: Float64Array, value: number, inclusive: boolean): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value || (inclusive && sorted[middle] === value)) low = middle + 1;
    else high = middle;
  }
  return low;
}
