import * as v from "valibot";
import { type Data, splitFrameOptions } from "../input/data.js";
import { InputError, show } from "../input/errors.js";
import type { FrameOptions } from "../input/frame/features.js";
import { type Label, type Labels, splitByClass } from "../input/labels.js";
import { readOptions, seed, wholeNumber } from "../input/options.js";
import { readTraining } from "../input/training.js";
import { type InputStage, inputStage } from "../model/input-stage.js";
import { type ColumnChange, compareColumns, type PairChange } from "./columns.js";
import { describeComparison } from "./findings.js";
import { testGroups, type Tests } from "./permutation-test.js";

export type { ColumnChange };

/** With fewer, no p-value could reach 5%. */
const FEWEST_PERMUTATIONS = 19;
const MOST_PERMUTATIONS = 1_000_000;

export const compareOptions = v.strictObject({
  /** How often the rows are dealt to the groups anew; 999 by default. No p-value is under 1 / (permutations + 1). */
  permutations: v.optional(wholeNumber(FEWEST_PERMUTATIONS, MOST_PERMUTATIONS), 999),
  /** Seeds the permutations. */
  seed,
});
export type CompareOptions = v.InferInput<typeof compareOptions> & FrameOptions;

/** Whether groups differ, in what way, and in which columns. */
export interface Comparison<Name extends Label = Label> extends Tests {
  /** The groups, sorted, each with its number of rows. Every list by group is in this order. */
  groups: {
    /** The label that its rows have. */
    label: Name;
    /** How many of its rows were used. */
    rows: number;
  }[];
  /** Every column, with those that moved most first. */
  columns: ColumnChange[];
  /** The pair of columns whose correlation differs most. One column has none, and neither have very many. */
  pair?: PairChange;
  /** The result in plain sentences: the verdict at 5%, and then the columns behind it. */
  findings: string[];
  /** What was used and left out of a frame. */
  input?: InputStage;
}

/**
 * Tests whether two or more groups of rows differ in location, spread or shape. It is a permutation test on spatial
 * ranks, so it assumes no distribution, only that the rows are independent. Of a frame, it uses the numbers in the
 * rows without a gap, and `labels` may name a column.
 *
 * @example compareGroups(readings, "batch").pValue
 */
export function compareGroups<Name extends Label>(
  x: Data,
  labels: Labels<Name> | string,
  options?: CompareOptions,
): Comparison<Name> {
  const { chosen, own } = splitFrameOptions(options);
  const draws = readOptions(compareOptions, own);
  const training = readTraining(x, labels, chosen, { numbersOnly: true, needsCompleteRows: true });
  const samples = splitByClass(training);
  const groups = training.classes.map((label, g) => ({ label, rows: samples[g].rows }));
  const empty = groups.find(({ rows }) => rows === 0);
  if (empty) {
    throw new InputError(
      "x",
      `every row of group ${show(empty.label)} has a gap. Fill those in, or leave out the columns that have them.`,
    );
  }
  const facts = { ...testGroups(samples, draws), groups, ...compareColumns(samples) };
  const { frame } = training.sample;
  return { ...facts, findings: describeComparison(facts), ...(frame && { input: inputStage(frame) }) };
}
