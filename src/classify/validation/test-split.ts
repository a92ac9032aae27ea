// Fits on one side of a split, and tests on the other. The input stage is part of the fit, so nothing leaks across.
import { shuffledOrder } from "../../engine/random.js";
import { takeTraining } from "../../input/labels.js";
import type { Sample } from "../../input/points.js";
import { scoreSample } from "../../model/scoring.js";
import { classifierKind, train } from "../classifier.js";
import type { ClassifierChoices } from "../methods.js";
import { totalBrierLoss } from "./score-measures.js";
import type { Split, SplitDesign } from "./splits.js";
import type { Tested } from "./totals.js";

export interface Validation extends SplitDesign {
  choices: ClassifierChoices;
  importance: boolean;
}

export function testSplit({ training, choices, importance, plan }: Validation, split: Split): Tested {
  const model = train(takeTraining(training, split.train), choices, false);
  const { sample, labels } = takeTraining(training, split.test);
  const { predict, scores } = scoreSample(classifierKind, model, sample, ["predict", "scores"]);
  const tested = { index: split.index, rows: split.test, winners: predict, scores: scores as Float64Array };
  if (!importance) return tested;

  const lossOf = (data: unknown): number =>
    totalBrierLoss({ data: data as Float64Array, columns: training.classes.length }, labels);
  const loss = lossOf(scores);
  // The values come from all the rows, so that even a fold of one row is shuffled.
  const donors = shuffledOrder(training.sample.rows, plan.seed, -1 - split.index);
  const rises = Array.from({ length: sample.columns }, (_, column) => {
    const shuffled = withColumnOf(sample, column, training.sample, donors);
    return lossOf(scoreSample(classifierKind, model, shuffled, ["scores"]).scores) - loss;
  });
  return { ...tested, rises };
}

/** A copy of the rows, with one column taken from the `donors` among the rows of `source`. */
function withColumnOf(sample: Sample, column: number, source: Sample, donors: Int32Array): Sample {
  const { rows, columns } = sample;
  const data = sample.data.slice();
  for (let i = 0; i < rows; i++) data[i * columns + column] = source.data[donors[i] * columns + column];
  return { ...sample, data };
}
