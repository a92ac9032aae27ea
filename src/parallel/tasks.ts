// The pieces of work that a worker does. Each takes plain data, and perhaps an object that many tasks share.
import type { Split } from "../classify/validation/splits.js";
import { testSplit, type Validation } from "../classify/validation/test-split.js";
import type { Sample } from "../input/points.js";
import { kindOf } from "../kinds.js";
import type { Model } from "../model/format.js";
import { scoreSample } from "../model/scoring.js";
import { type Operation, type OperationName, operations } from "../operations.js";

export const tasks = {
  score: ({ block, outputs }: { block: Sample; outputs: readonly string[] }, model: Model) =>
    scoreSample(kindOf(model), model, block, outputs),
  fit: ({ kind, input }: { kind: string; input: unknown }) => kindOf({ kind }).fit(input),
  testSplit: (split: Split, validation: Validation) => testSplit(validation, split),
  call: ({ name, args }: { name: OperationName; args: unknown[] }) =>
    (operations[name] as Operation).call(...(args as never[])),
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

export const onThisThread: Runner = {
  size: 1,
  run: (task) => Promise.resolve(perform(task.name, task.prepare().input, task.shared)),
};

/** What a worker is sent. It keeps shared objects in numbered slots, which the sender manages. */
export interface Request {
  name: TaskName;
  input: unknown;
  slot?: number;
  /** The slot's new content, if it has changed. */
  fill?: { value: object; isModel: boolean };
  /** The compiled kernels, with the first task. */
  module?: object;
}

/** What a worker sends. The tag tells it from any messages of the user's own script. */
export type Reply =
  | { datadepth: "ready" }
  | ({ datadepth: "done" } & Outcome)
  | { datadepth: "failed"; error: unknown; isInputError: boolean };
