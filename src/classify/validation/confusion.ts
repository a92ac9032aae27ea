// Confusion matrices, and the measures that they give.

/** Measures of the predicted classes. */
export interface ErrorRates {
  /** The share of held-out rows that were misclassified. */
  error: number;
  /** How much `error` would vary from one sample of this size to the next. More repeats do not shrink it to zero. */
  standardError: number;
  /** The error of always guessing the largest class. */
  baseline: number;
  /** The mean of the classes' error rates, in which a rare class counts as much as a common one. */
  balancedError: number;
  /** For each of `classes`, the share of its held-out rows that were found. */
  recall: number[];
  /** `confusion[i][j]` counts the held-out rows of `classes[i]` that were taken for `classes[j]`, over all repeats. */
  confusion: number[][];
}

/** Where the tested rows came from, as far as the standard error needs to know. */
export interface TestDesign {
  /** The size of the sample. */
  rows: number;
  /** The variance of a class's error rate, as a multiple of that from testing each of its rows once, independently. */
  designEffect: number;
}

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/**
 * The error's variance has two parts. Another sample would hold other shares of easy and hard classes, and within each
 * class it would hold other rows. Stratified splits all have the same shares, so their spread would miss the first.
 */
export function errorRates(confusion: number[][], { rows, designEffect }: TestDesign): ErrorRates {
  const tested = confusion.map(sum);
  const missed = tested.map((count, k) => count - confusion[k][k]);
  const error = sum(missed) / sum(tested);
  const within = sum(missed.map((count, k) => count && count * (1 - count / tested[k]))) / sum(tested);
  const between = Math.max(error * (1 - error) - within, 0);
  const recall = tested.map((count, k) => confusion[k][k] / count);
  const known = recall.filter((share) => !Number.isNaN(share));
  return {
    error,
    standardError: Math.sqrt((between + designEffect * within) / rows),
    baseline: (sum(tested) - Math.max(...tested)) / sum(tested),
    balancedError: 1 - sum(known) / known.length,
    recall,
    confusion,
  };
}
