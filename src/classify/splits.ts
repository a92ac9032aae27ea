// The seeded, stratified splits by which `crossValidate` tests a classifier.
import { shuffledOrder } from "../engine/random.js";
import { InputError, show } from "../input/errors.js";
import { rowsByClass, type Training } from "../input/labels.js";
import { holdOut, type Part } from "./folds.js";

export interface Split {
  train: Int32Array;
  test: Int32Array;
}

/** Either `folds` folds, or one random split that holds out `testShare` of each class; `repeats` times over. */
export interface SplitPlan {
  folds: number;
  testShare?: number;
  repeats: number;
  seed: number;
}

/** Every split of a plan. Each keeps at least one row of every class for training. */
export function* splits(training: Training, plan: SplitPlan): Generator<Split> {
  const { rows } = training.sample;
  const groups = rowsByClass(training);
  const lone = groups.findIndex((group) => group.length < 2);
  if (lone >= 0) {
    throw new InputError(
      "labels",
      `class ${show(training.classes[lone])} has one row, which cannot both train and test. Add rows to it or remove it.`,
    );
  }
  const { testShare } = plan;
  const folds = countSplits(training, plan) / plan.repeats;
  // Each class is dealt on from the fold where the class before stopped, so that the folds are of one size.
  const firstFolds = groups.map((_, k) => groups.slice(0, k).reduce((sum, group) => sum + group.length, 0));
  for (let repeat = 0; repeat < plan.repeats; repeat++) {
    const order = shuffledOrder(rows, plan.seed, repeat);
    const places = rowsByClass({ ...training, labels: order.map((row) => training.labels[row]) });
    const shuffled = places.map((group) => group.map((place) => order[place]));
    for (let fold = 0; fold < folds; fold++) {
      const held =
        testShare === undefined
          ? holdOut(shuffled, fold, folds, firstFolds).held
          : shuffled.map((group) => group.subarray(0, heldOut(group.length, testShare)));
      yield splitOff(held, rows);
    }
  }
}

/** Both sides keep the rows in their own order. */
function splitOff(held: Part, rows: number): Split {
  const isHeld = new Uint8Array(rows);
  for (const group of held) for (let i = 0; i < group.length; i++) isHeld[group[i]] = 1;
  const [train, test] = [new Int32Array(rows), new Int32Array(rows)];
  let tested = 0;
  for (let row = 0; row < rows; row++) {
    if (isHeld[row]) test[tested++] = row;
    else train[row - tested] = row;
  }
  return { train: train.slice(0, rows - tested), test: test.slice(0, tested) };
}

export function countSplits({ sample }: Training, { folds, testShare, repeats }: SplitPlan): number {
  return repeats * (testShare === undefined ? Math.min(folds, sample.rows) : 1);
}

function heldOut(rows: number, share: number): number {
  return Math.min(Math.max(Math.round(rows * share), 1), rows - 1);
}
