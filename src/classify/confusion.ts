// Confusion matrices, and the error rate that they give.
import type { Label } from "../input/labels.js";

/** How a classifier did on rows that it had not seen. */
export interface CrossValidation<Name extends Label = Label> {
  /** The share of held-out rows that were misclassified. */
  error: number;
  /** How much `error` would vary from one sample of this size to the next. More repeats do not shrink it to zero. */
  standardError: number;
  /** `confusion[i][j]` counts the held-out rows of `classes[i]` that were taken for `classes[j]`, over all repeats. */
  confusion: number[][];
  /** The classes, in the order of the rows and columns of `confusion`. */
  classes: Name[];
}

/** Where the tested rows came from, as far as the standard error needs to know. */
export interface TestDesign {
  /** The size of the sample. */
  rows: number;
  /** The variance of a class's error rate, as a multiple of that from testing each of its rows once, independently. */
  designEffect: number;
}

/** A row-major matrix that counts each pair of a true and a predicted class, both given as indices. */
export function countConfusion(actual: ArrayLike<number>, predicted: ArrayLike<number>, classes: number): Int32Array {
  const counts = new Int32Array(classes * classes);
  for (let i = 0; i < actual.length; i++) counts[actual[i] * classes + predicted[i]]++;
  return counts;
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/**
 * The error's variance has two parts. Another sample would hold other shares of easy and hard classes, and within each
 * class it would hold other rows. Stratified splits all have the same shares, so their spread would miss the first.
 */
export function summarizeConfusion<Name extends Label>(
  counts: Int32Array | Float64Array,
  classes: Name[],
  { rows, designEffect }: TestDesign,
): CrossValidation<Name> {
  const confusion = classes.map((_, k) => Array.from(counts.subarray(k * classes.length, (k + 1) * classes.length)));
  const tested = confusion.map(sum);
  const missed = tested.map((count, k) => count - confusion[k][k]);
  const error = sum(missed) / sum(tested);
  const within = sum(missed.map((count, k) => count && count * (1 - count / tested[k]))) / sum(tested);
  const between = Math.max(error * (1 - error) - within, 0);
  return { error, standardError: Math.sqrt((between + designEffect * within) / rows), confusion, classes };
}
