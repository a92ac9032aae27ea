// Cuts whole jobs into tasks, and puts their results together.
import { type CrossValidation, summarize } from "../classify/cross-validate.js";
import { countSplits, splits } from "../classify/validation/splits.js";
import type { Validation } from "../classify/validation/test-split.js";
import { Totals } from "../classify/validation/totals.js";
import type { Sample } from "../input/points.js";
import { kindOf } from "../kinds.js";
import { loadModel } from "../load-model.js";
import type { Model } from "../model/format.js";
import { onAbort } from "./on-abort.js";
import type { Input, Output, Runner, Task, TaskName } from "./tasks.js";

/** In rows when scoring, in splits when cross-validating; any other job counts as one. */
export interface Progress {
  /** How much is done. */
  done: number;
  /** How much there is in all; Infinity in a stream. */
  total: number;
}

/** The options that every call of a pool takes. */
export interface JobOptions {
  /** Aborting rejects the call with the signal's reason, and stops its workers wherever they are. */
  signal?: AbortSignal;
  /** Called each time that a part of the work is done. */
  onProgress?: (progress: Progress) => void;
}

/** Adds up jobs that run side by side. Each call of the result gives the `onProgress` of one more. */
export function sumProgress(report: (done: number) => void): () => (progress: Progress) => void {
  let sum = 0;
  return () => {
    let counted = 0;
    return ({ done }) => {
      sum += done - counted;
      counted = done;
      report(sum);
    };
  };
}

/** A block should take long enough to hide the cost of its messages, and no longer. */
const SHORTEST_BLOCK_MS = 2;
const LONGEST_BLOCK_MS = 40;
/** 2 MiB, which is copied in well under the shortest block's time. */
const MOST_BLOCK_CELLS = 1 << 18;
/** Each worker gets at least this many blocks of what is left, so that a costly stretch of rows is shared out. */
const BLOCKS_EACH = 8;

/** Rows a millisecond in each model's latest block. */
const paces = new WeakMap<object, number>();

/** The values of a model's `outputs`, by name. `points` must not change until this settles. */
export async function scoreRows(
  runner: Runner,
  model: Model,
  points: Sample,
  outputs: readonly string[],
  { signal, onProgress }: JobOptions,
): Promise<Record<string, Float64Array>> {
  const { rows, columns } = points;
  const widths = outputs.map((name) => kindOf(model).outputs[name].width?.(model) ?? 1);
  const values = Object.fromEntries(outputs.map((name, k) => [name, new Float64Array(rows * widths[k])]));

  function* blocks(): Generator<[first: number, count: number]> {
    for (let first = 0, count; first < rows; first += count) {
      const pace = paces.get(model) ?? 0;
      const fairShare = Math.max((rows - first) / (runner.size * BLOCKS_EACH), pace * SHORTEST_BLOCK_MS);
      count = Math.ceil(Math.min(fairShare, pace * LONGEST_BLOCK_MS, MOST_BLOCK_CELLS / columns, rows - first)) || 1;
      yield [first, count];
    }
  }

  let done = 0;
  await forEachConcurrently(runner.size, blocks(), signal, async ([first, count], signal) => {
    const prepare = (): ReturnType<Task<"score">["prepare"]> => {
      const data = points.data.slice(first * columns, (first + count) * columns);
      return { input: { block: { ...points, data, rows: count }, outputs }, transfer: [data.buffer] };
    };
    const { output, milliseconds } = await runner.run({ name: "score", shared: model, prepare }, signal);
    // A browser's clock is coarse, and may show no time at all.
    paces.set(model, count / Math.max(milliseconds, 0.1));
    outputs.forEach((name, k) => values[name].set(output[name], first * widths[k]));
    done += count;
    if (!signal.aborted) onProgress?.({ done, total: rows });
  });
  return values;
}

/** A job that is one task. */
export async function runWhole<Name extends TaskName>(
  runner: Runner,
  name: Name,
  input: Input<Name>,
  { signal, onProgress }: JobOptions,
): Promise<Output<Name>> {
  const { output } = await runner.run({ name, prepare: () => ({ input }) }, signal);
  onProgress?.({ done: 1, total: 1 });
  return output;
}

/** `input` is what the kind's `read` gave. A model comes back from a worker as plain data, and is restored. */
export async function fitModel(runner: Runner, kind: string, input: unknown, job: JobOptions): Promise<Model> {
  return loadModel(await runWhole(runner, "fit", { kind, input }, job));
}

export async function validate(
  runner: Runner,
  validation: Validation,
  { signal, onProgress }: JobOptions,
): Promise<CrossValidation> {
  const total = countSplits(validation);
  const totals = new Totals(validation.training.classes, validation.training.labels);
  let done = 0;
  await forEachConcurrently(runner.size, splits(validation), signal, async (split, signal) => {
    const task = { name: "testSplit", shared: validation, prepare: () => ({ input: split }) } as const;
    totals.add((await runner.run(task, signal)).output);
    if (!signal.aborted) onProgress?.({ done: ++done, total });
  });
  return summarize(validation, totals);
}

/** Visits the items in order, `count` at a time. The first failure aborts the visits that are under way. */
async function forEachConcurrently<Item>(
  count: number,
  items: Iterable<Item>,
  signal: AbortSignal | undefined,
  visit: (item: Item, signal: AbortSignal) => Promise<void>,
): Promise<void> {
  signal?.throwIfAborted();
  const ended = new AbortController();
  const stopListening = onAbort(signal, () => ended.abort(signal!.reason));
  try {
    await Promise.all(
      Array.from({ length: count }, async () => {
        for (const item of items) await visit(item, ended.signal);
      }),
    );
    signal?.throwIfAborted();
  } catch (error) {
    ended.abort();
    throw error;
  } finally {
    stopListening();
  }
}
