import * as v from "valibot";
import { InputError } from "../input/errors.js";
import { type Label, readTraining, takeTraining, type Training } from "../input/labels.js";
import { asOptions, numberThat, readOptions, seed, wholeNumber } from "../input/options.js";
import type { List } from "../input/lists.js";
import { type Points, takeRows } from "../input/points.js";
import { train } from "./classifier.js";
import { type ClassifierChoices, type ClassifierOptions, methodOf, readClassifierOptions } from "./methods.js";
import { type Split, type SplitPlan, splits } from "./splits.js";

export const planOptions = v.strictObject({
  folds: v.optional(wholeNumber(2), 10),
  testShare: v.optional(numberThat((share) => share > 0 && share < 1, "a number between 0 and 1")),
  repeats: v.optional(wholeNumber(1, 1_000_000)),
  seed,
});

/** The classifier's options, and how to split the rows. */
export type CrossValidationOptions = ClassifierOptions & v.InferInput<typeof planOptions>;

export interface CrossValidation<Name extends Label = Label> {
  /** The share of held-out rows that were misclassified. */
  error: number;
  /** It reflects the number of rows, so more repeats do not shrink it to zero. */
  standardError: number;
  /** `confusion[i][j]` counts the held-out rows of `classes[i]` that were taken for `classes[j]`, over all repeats. */
  confusion: number[][];
  classes: Name[];
}

/**
 * Estimates a classifier's error on new rows, by stratified k-fold cross-validation or, given `testShare`, by repeated
 * stratified random splits.
 *
 * @example crossValidate(x, labels, { method: "lda", folds: 5 }).error
 */
export function crossValidate<Name extends Label>(
  x: Points,
  labels: List<Name>,
  options?: CrossValidationOptions,
): CrossValidation<Name> {
  const { plan, choices } = readValidationOptions(options);
  const training = readTraining(x, labels);
  const tally = new Tally(training);
  for (const split of splits(training, plan)) tally.add(testSplit(training, split, choices));
  return tally.summarize();
}

export function readValidationOptions(options: unknown): { plan: SplitPlan; choices: ClassifierChoices } {
  const { folds, testShare, repeats, seed, ...rest } = asOptions(options);
  if (folds !== undefined && testShare !== undefined) {
    throw new InputError("options", "folds and testShare are two ways to split the rows. Give only one.");
  }
  const plan = readOptions(planOptions, { folds, testShare, repeats, seed });
  const seeded = "seed" in methodOf(readClassifierOptions(rest)).options.entries;
  return {
    plan: { ...plan, repeats: plan.repeats ?? (testShare === undefined ? 1 : 10) },
    choices: readClassifierOptions(seeded ? { ...rest, seed } : rest),
  };
}

/** Fits on one side of a split, and returns the row-major confusion matrix of the other. */
export function testSplit(training: Training, split: Split, choices: ClassifierChoices): Int32Array {
  const classes = training.classes.length;
  const confusion = new Int32Array(classes * classes);
  const winners = train(takeTraining(training, split.train), choices).winners(takeRows(training.sample, split.test));
  winners.forEach((winner, i) => confusion[training.labels[split.test[i]] * classes + winner]++);
  return confusion;
}

/** Adds up the splits' confusion matrices as they come, so that only one is held. */
export class Tally<Name extends Label> {
  private readonly confusion: number[][];
  private readonly outcomes: { tested: number; missed: number }[] = [];

  constructor(private readonly training: Training<Name>) {
    this.confusion = training.classes.map(() => training.classes.map(() => 0));
  }

  /** `index` is the split's place in the plan, so that the order of arrival does not change a bit of the result. */
  add(confusion: Int32Array, index = this.outcomes.length): void {
    const classes = this.confusion.length;
    const outcome = { tested: 0, missed: 0 };
    confusion.forEach((count, cell) => {
      const actual = Math.floor(cell / classes);
      this.confusion[actual][cell % classes] += count;
      outcome.tested += count;
      if (actual !== cell % classes) outcome.missed += count;
    });
    this.outcomes[index] = outcome;
  }

  summarize(): CrossValidation<Name> {
    const { outcomes, confusion } = this;
    const { classes, sample } = this.training;
    const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
    const allTested = sum(outcomes.map(({ tested }) => tested));
    const error = sum(outcomes.map(({ missed }) => missed)) / allTested;

    // Nadeau and Bengio (2003): the splits share rows, so their variance is divided by far less than their number.
    const testRows = allTested / outcomes.length;
    const deviations = outcomes.map(({ missed, tested }) => missed / tested - error);
    const variance =
      outcomes.length > 1
        ? (sum(deviations.map((gap) => gap * gap)) / (outcomes.length - 1)) *
          (1 / outcomes.length + testRows / (sample.rows - testRows))
        : (error * (1 - error)) / testRows;
    return { error, standardError: Math.sqrt(variance), confusion, classes };
  }
}
