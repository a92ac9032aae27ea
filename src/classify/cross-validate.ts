import * as v from "valibot";
import { type Data, splitFrameOptions } from "../input/data.js";
import { InputError } from "../input/errors.js";
import type { FrameOptions } from "../input/frame/features.js";
import { type Frame, type FrameView, isFrame, viewFrame } from "../input/frame/frame.js";
import type { Label, Labels } from "../input/labels.js";
import type { List } from "../input/lists.js";
import { asOptions, numberThat, readOptions, seed, wholeNumber } from "../input/options.js";
import { readRole } from "../input/training.js";
import { putRows } from "../model/scoring.js";
import { readClassified } from "./curves.js";
import { type ClassifierOptions, methodOf, readClassifierOptions } from "./methods.js";
import { splits } from "./validation/splits.js";
import { copiesAsSubjects, readSubjects, varianceBySubject } from "./validation/subjects.js";
import { testSplit, type Validation } from "./validation/test-split.js";
import { type CrossValidation, Totals } from "./validation/totals.js";

export type { CrossValidation };

export const planOptions = v.strictObject({
  /** The number of folds; 10 by default. */
  folds: v.optional(wholeNumber(2), 10),
  /** In place of folds, random splits that each hold out this share of every class. */
  testShare: v.optional(numberThat((share) => share > 0 && share < 1, "a number between 0 and 1")),
  /** How often the rows are split anew: by default once into folds, or ten times at random. */
  repeats: v.optional(wholeNumber(1, 1_000_000)),
  /** Seeds the splits and the classifier; 2005 by default. */
  seed,
  /** Also finds how much each column matters, by shuffling it. */
  importance: v.optional(v.boolean("true or false"), false),
});

/** The classifier's options, and how to split the rows. */
export type CrossValidationOptions = ClassifierOptions &
  FrameOptions &
  v.InferInput<typeof planOptions> & {
    /** Each row's subject, as a list or a column's name. A subject's rows are held out together. */
    groups?: List<unknown> | string;
  };

/**
 * Each row is tested by models that the other rows trained, so the rows' errors are correlated. That multiplies their
 * variance by 1 for a classifier that hardly depends on its training rows, and by up to about 1 + 2/π for one that fits
 * noise. No estimate from one sample can tell which (Bengio and Grandvalet 2004), so this lies between the two.
 */
const SHARED_TRAINING_EFFECT = 4 / 3;

/**
 * Estimates the error on new rows of a classifier of a frame's column `label`.
 *
 * @example crossValidate(penguins, "species").error
 */
export function crossValidate(frame: Frame, label: string, options?: CrossValidationOptions): CrossValidation;
/**
 * Estimates a classifier's error on new rows, by stratified k-fold cross-validation or, given `testShare`, by repeated
 * stratified random splits.
 *
 * @example crossValidate(x, labels, { method: "lda", folds: 5 }).error
 */
export function crossValidate<Name extends Label>(
  x: Data,
  labels: Labels<Name>,
  options?: CrossValidationOptions,
): CrossValidation<Name>;
export function crossValidate(x: Data, labels: Labels | string, options?: CrossValidationOptions): CrossValidation {
  const validation = readValidation(x, labels, options);
  const totals = new Totals(validation.training.classes, validation.training.labels);
  for (const split of splits(validation)) totals.add(testSplit(validation, split));
  return summarize(validation, totals);
}

/** Checks the arguments of `crossValidate`, and gives them as plain data. */
export function readValidation(x: Data | FrameView, labels: Labels | string, options: unknown): Validation {
  const { chosen, own } = splitFrameOptions(options);
  const { groups, ...rest } = asOptions(own) as CrossValidationOptions;
  const design = readValidationOptions(rest);
  if (groups === undefined) {
    const training = readClassified(x, labels, chosen, design.choices);
    return { ...design, training, subjects: copiesAsSubjects(training) };
  }
  const view = isFrame(x) ? viewFrame(x, "x") : undefined;
  const role = view && readRole(view, groups, "groups", "group");
  const training = readClassified(view ?? x, labels, chosen, design.choices, role?.reserved);
  const { cells } = role ?? readRole(training.sample.rows, groups, "groups", "group");
  return { ...design, training, subjects: readSubjects(cells, training) };
}

export function readValidationOptions(options: unknown): Pick<Validation, "plan" | "choices" | "importance"> {
  const { folds, testShare, repeats, seed, importance: asked, ...rest } = asOptions(options);
  if (folds !== undefined && testShare !== undefined) {
    throw new InputError("options", "folds and testShare are two ways to split the rows. Give only one.");
  }
  const { importance, ...plan } = readOptions(planOptions, { folds, testShare, repeats, seed, importance: asked });
  const seeded = "seed" in methodOf(readClassifierOptions(rest)).options.entries;
  return {
    plan: { ...plan, repeats: plan.repeats ?? (testShare === undefined ? 1 : 10) },
    choices: readClassifierOptions(seeded ? { ...rest, seed } : rest),
    importance,
  };
}

/** The result, once every split has been added. */
export function summarize({ training, plan, subjects }: Validation, totals: Totals<Label>): CrossValidation {
  const { rows, names, frame } = training.sample;
  // Folds test every row equally often. Random splits test some more often than others, which adds to the variance.
  const uneven = plan.testShare === undefined ? 0 : rows / totals.tested - 1 / plan.repeats;
  const result = totals.summarize({ rows, designEffect: SHARED_TRAINING_EFFECT + uneven });
  if (subjects) {
    const variance = SHARED_TRAINING_EFFECT * varianceBySubject(subjects, totals.tests, totals.misses, result.error);
    result.standardError = Math.max(result.standardError, Math.sqrt(variance));
  }
  if (frame?.keptRows) {
    const { columns, data: kept } = result.scores;
    result.scores.data = new Float64Array((rows + frame.skippedRows) * columns).fill(NaN);
    putRows(kept, frame.keptRows, columns, result.scores.data);
  }
  return names ? { ...result, features: [...names] } : result;
}
