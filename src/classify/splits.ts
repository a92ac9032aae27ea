// Seeded, stratified ways to hold rows out.
import { kernels } from "../engine/instance.js";
import { ints, readInts, withScratch } from "../engine/memory.js";
import { InputError, show } from "../input/errors.js";
import { rowsByClass, type Training } from "../input/labels.js";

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
  for (let repeat = 0; repeat < plan.repeats; repeat++) {
    // Deal each class's rows out like cards, carrying on where the class before stopped.
    const dealt = groups.map((_, k) => groups.slice(0, k).reduce((sum, group) => sum + group.length, 0));
    const seen = groups.map(() => 0);
    const foldOf = new Int32Array(rows);
    for (const row of shuffledOrder(rows, plan.seed, repeat)) {
      const label = training.labels[row];
      const place = seen[label]++;
      foldOf[row] =
        testShare === undefined
          ? (dealt[label] + place) % folds
          : Number(place >= heldOut(groups[label].length, testShare));
    }
    for (let fold = 0; fold < folds; fold++) yield splitOff(foldOf, fold);
  }
}

function splitOff(foldOf: Int32Array, fold: number): Split {
  const [train, test] = [new Int32Array(foldOf.length), new Int32Array(foldOf.length)];
  let tested = 0;
  for (let row = 0; row < foldOf.length; row++) {
    if (foldOf[row] === fold) test[tested++] = row;
    else train[row - tested] = row;
  }
  return { train: train.slice(0, foldOf.length - tested), test: test.slice(0, tested) };
}

export function countSplits({ sample }: Training, { folds, testShare, repeats }: SplitPlan): number {
  return repeats * (testShare === undefined ? Math.min(folds, sample.rows) : 1);
}

function heldOut(rows: number, share: number): number {
  return Math.min(Math.max(Math.round(rows * share), 1), rows - 1);
}

/** A random permutation of 0 … count − 1. Each `stream` of one seed gives another. */
export function shuffledOrder(count: number, seed: number, stream: number): Int32Array {
  return withScratch(() => {
    const order = ints(count);
    kernels().shuffledOrder(count, seed, stream, order);
    return readInts(order, count);
  });
}
