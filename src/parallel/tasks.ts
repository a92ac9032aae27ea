// The pieces of work that a worker does. Each takes plain data, and perhaps an object that many tasks share.
import { type Classifier, train } from "../classify/classifier.js";
import { testSplit } from "../classify/cross-validate.js";
import type { ClassifierChoices } from "../classify/methods.js";
import type { Split } from "../classify/splits.js";
import { type DepthModel, fitDepth } from "../depth/model.js";
import type { DepthChoices } from "../depth/notions.js";
import type { Training } from "../input/labels.js";
import type { Sample } from "../input/points.js";
import { bagplot } from "../summary/bagplot.js";
import { depthContours } from "../summary/contours.js";
import { findOutliers, type OutlierOptions } from "../summary/outliers.js";

/** What a model says of some points. */
export interface Verdicts {
  /** Row-major: a depth for each point, or a score for each class if they were asked for. */
  values: Float64Array;
  /** The index of each point's class; empty for a depth model. */
  winners: Int32Array;
}

export const tasks = {
  score({ block, withScores }: { block: Sample; withScores: boolean }, model: DepthModel | Classifier): Verdicts {
    if (model.kind === "depth") return { values: model.depth(block), winners: new Int32Array(0) };
    const values = new Float64Array(withScores ? block.rows * model.classes.length : 0);
    return { values, winners: model.winners(block, withScores ? values : undefined) };
  },
  fitDepth: ({ sample, choices }: { sample: Sample; choices: DepthChoices }) => fitDepth(sample, choices),
  train: ({ training, choices }: { training: Training; choices: ClassifierChoices }) => train(training, choices),
  testSplit: ({ split, choices }: { split: Split; choices: ClassifierChoices }, training: Training) =>
    testSplit(training, split, choices),
  depthContours: ({ sample, levels }: { sample: Sample; levels: ArrayLike<number> }) => depthContours(sample, levels),
  bagplot: ({ sample }: { sample: Sample }) => bagplot(sample),
  findOutliers: ({ sample, options }: { sample: Sample; options: OutlierOptions }) => findOutliers(sample, options),
};

export type TaskName = keyof typeof tasks;
export type Input<Name extends TaskName> = Parameters<(typeof tasks)[Name]>[0];
export type Output<Name extends TaskName> = ReturnType<(typeof tasks)[Name]>;

export interface Task<Name extends TaskName = TaskName> {
  name: Name;
  /** Makes the input. It is called again if the task is redone, since what is transferred is gone. */
  prepare(): { input: Input<Name>; transfer?: ArrayBuffer[] };
  /** Sent to each worker once, however many tasks use it. */
  shared?: object;
}

export interface Outcome<Result = unknown> {
  output: Result;
  milliseconds: number;
}

/** Somewhere to run tasks, `size` at a time. */
export interface Runner {
  readonly size: number;
  run<Name extends TaskName>(task: Task<Name>, signal?: AbortSignal): Promise<Outcome<Output<Name>>>;
}

/** Does a task on this thread. */
export function perform<Name extends TaskName>(name: Name, input: unknown, shared: unknown): Outcome<Output<Name>> {
  const started = performance.now();
  const output = (tasks[name] as (input: unknown, shared: unknown) => Output<Name>)(input, shared);
  return { output, milliseconds: performance.now() - started };
}

/** What a worker is sent. It keeps shared objects in numbered slots, which the sender manages. */
export interface Request {
  name: TaskName;
  input: unknown;
  slot?: number;
  /** The slot's new content, if it has changed. */
  fill?: { value: object; isModel: boolean };
  module?: WebAssembly.Module;
}

/** What a worker sends. The tag tells it from any messages of the user's own script. */
export type Reply =
  | { datadepth: "ready" }
  | ({ datadepth: "done" } & Outcome)
  | { datadepth: "failed"; error: unknown; isInputError: boolean };
