// The seeded, stratified splits by which `crossValidate` tests a classifier.
import { shuffledOrder } from "../../engine/random.js";
import { InputError, show } from "../../input/errors.js";
import { rowsByClass, type Training } from "../../input/labels.js";
import { holdOut, type Part } from "../folds.js";
import { dealSubjects, type Subjects } from "./subjects.js";

export interface Split {
  /** Its place in the plan. */
  index: number;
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

export interface SplitDesign {
  training: Training;
  plan: SplitPlan;
  subjects?: Subjects;
}

/** Every split of a plan. Each keeps at least one row of every class for training. */
export function* splits(design: SplitDesign): Generator<Split> {
  const { training, plan, subjects } = design;
  const lone = rowsByClass(training).findIndex((rows) => rows.length < 2);
  if (lone >= 0) {
    throw new InputError(
      "labels",
      `class ${show(training.classes[lone])} has one row, which cannot both train and test. Add rows to it or remove it.`,
    );
  }
  const folds = countSplits(design) / plan.repeats;
  for (let repeat = 0, index = 0; repeat < plan.repeats; repeat++) {
    const order = shuffledOrder(subjects?.count ?? training.sample.rows, plan.seed, repeat);
    const held = subjects
      ? dealSubjects(training, subjects, order, folds, plan.testShare)
      : dealRows(training, order, folds, plan.testShare);
    for (const part of held) yield { index: index++, ...splitOff(part, training.sample.rows) };
  }
}

function* dealRows(training: Training, order: Int32Array, folds: number, testShare?: number): Generator<Part> {
  const places = rowsByClass({ ...training, labels: order.map((row) => training.labels[row]) });
  const shuffled = places.map((rows) => rows.map((place) => order[place]));
  // Each class is dealt on from the fold where the class before stopped, so that the folds are of one size.
  const firstFolds = places.map((_, k) => places.slice(0, k).reduce((sum, rows) => sum + rows.length, 0));
  for (let fold = 0; fold < folds; fold++) {
    yield testShare === undefined
      ? holdOut(shuffled, fold, folds, firstFolds).held
      : shuffled.map((rows) =>
          rows.subarray(0, Math.min(Math.max(Math.round(rows.length * testShare), 1), rows.length - 1)),
        );
  }
}

/** Both sides keep the rows in their own order. */
function splitOff(held: Part, rows: number): Omit<Split, "index"> {
  const isHeld = new Uint8Array(rows);
  for (const some of held) for (let i = 0; i < some.length; i++) isHeld[some[i]] = 1;
  const [train, test] = [new Int32Array(rows), new Int32Array(rows)];
  let tested = 0;
  for (let row = 0; row < rows; row++) {
    if (isHeld[row]) test[tested++] = row;
    else train[row - tested] = row;
  }
  return { train: train.slice(0, rows - tested), test: test.slice(0, tested) };
}

export function countSplits({ training, plan, subjects }: SplitDesign): number {
  return (
    plan.repeats * (plan.testShare === undefined ? Math.min(plan.folds, subjects?.count ?? training.sample.rows) : 1)
  );
}
