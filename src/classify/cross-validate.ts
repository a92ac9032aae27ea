import * as v from "valibot";
import { InputError } from "../input/errors.js";
import { type Label, readTraining, takeTraining, type Training } from "../input/labels.js";
import { asOptions, numberThat, readOptions, seed, wholeNumber } from "../input/options.js";
import type { List } from "../input/lists.js";
import type { Points } from "../input/points.js";
import { train } from "./classifier.js";
import { countConfusion, type CrossValidation, summarizeConfusion } from "./confusion.js";
import { type ClassifierChoices, type ClassifierOptions, methodOf, readClassifierOptions } from "./methods.js";
import { type Split, type SplitPlan, splits } from "./splits.js";

export type { CrossValidation };

export const planOptions = v.strictObject({
  folds: v.optional(wholeNumber(2), 10),
  testShare: v.optional(numberThat((share) => share > 0 && share < 1, "a number between 0 and 1")),
  repeats: v.optional(wholeNumber(1, 1_000_000)),
  seed,
});

/** The classifier's options, and how to split the rows. */
export type CrossValidationOptions = ClassifierOptions & v.InferInput<typeof planOptions>;

/**
 * Each row is tested by models that the other rows trained, so the rows' errors are correlated. That multiplies their
 * variance by 1 for a classifier that hardly depends on its training rows, and by up to about 1 + 2/π for one that fits
 * noise. No estimate from one sample can tell which (Bengio and Grandvalet 2004), so this lies between the two.
 */
const SHARED_TRAINING_EFFECT = 4 / 3;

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
  const totals = new SplitTotals(training, plan);
  for (const split of splits(training, plan)) totals.add(testSplit(training, split, choices));
  return totals.summarize();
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
  const model = train(takeTraining(training, split.train), choices);
  const held = takeTraining(training, split.test);
  return countConfusion(held.labels, model.winners(held.sample), training.classes.length);
}

/** Adds up the splits' confusion matrices as they come, in any order, so that only one is held. */
export class SplitTotals<Name extends Label> {
  private readonly counts: Float64Array;

  constructor(
    private readonly training: Training<Name>,
    private readonly plan: SplitPlan,
  ) {
    this.counts = new Float64Array(training.classes.length * training.classes.length);
  }

  add(confusion: Int32Array): void {
    confusion.forEach((count, cell) => (this.counts[cell] += count));
  }

  summarize(): CrossValidation<Name> {
    const { counts, plan, training } = this;
    const { rows } = training.sample;
    // Folds test every row equally often. Random splits test some more often than others, which adds to the variance.
    const testsPerRow = counts.reduce((sum, count) => sum + count) / rows;
    const uneven = plan.testShare === undefined ? 0 : 1 / testsPerRow - 1 / plan.repeats;
    return summarizeConfusion(counts, training.classes, { rows, designEffect: SHARED_TRAINING_EFFECT + uneven });
  }
}
