// Cuts whole jobs into tasks, and puts their results together.
import type { Classifier } from "../classify/classifier.js";
import { type CrossValidation, SplitTotals } from "../classify/cross-validate.js";
import type { ClassifierChoices } from "../classify/methods.js";
import { countSplits, type SplitPlan, splits } from "../classify/splits.js";
import type { DepthModel } from "../depth/model.js";
import type { Label, Training } from "../input/labels.js";
import type { Sample } from "../input/points.js";
import { onAbort } from "./on-abort.js";
import type { Runner, Verdicts } from "./tasks.js";

/** In rows when scoring, in splits when cross-validating; any other job counts as one. */
export interface Progress {
  done: number;
  total: number;
}

export interface JobOptions {
  /** Aborting rejects the call with the signal's reason, and stops its workers wherever they are. */
  signal?: AbortSignal;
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
const MOST_BLOCK_CELLS = 1 << 18;
/** Each worker gets at least this many blocks of what is left, so that a costly stretch of rows is shared out. */
const BLOCKS_EACH = 8;

/** Rows a millisecond in each model's latest block. */
const paces = new WeakMap<object, number>();

/** `points` must not change until this settles. */
export async function scoreRows(
  runner: Runner,
  model: DepthModel | Classifier,
  points: Sample,
  { signal, onProgress, withScores = false }: JobOptions & { withScores?: boolean },
): Promise<Verdicts> {
  const { rows, columns } = points;
  const width = model.kind === "depth" ? 1 : withScores ? model.classes.length : 0;
  const values = new Float64Array(rows * width);
  const winners = new Int32Array(model.kind === "depth" ? 0 : rows);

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
    const prepare = (): { input: { block: Sample; withScores: boolean }; transfer: ArrayBuffer[] } => {
      const data = points.data.slice(first * columns, (first + count) * columns);
      return { input: { block: { ...points, data, rows: count }, withScores }, transfer: [data.buffer] };
    };
    const { output, milliseconds } = await runner.run({ name: "score", shared: model, prepare }, signal);
    // A browser's clock is coarse, and may show no time at all.
    paces.set(model, count / Math.max(milliseconds, 0.1));
    values.set(output.values, first * width);
    if (winners.length > 0) winners.set(output.winners, first);
    done += count;
    if (!signal.aborted) onProgress?.({ done, total: rows });
  });
  return { values, winners };
}

export async function validate<Name extends Label>(
  runner: Runner,
  training: Training<Name>,
  { plan, choices }: { plan: SplitPlan; choices: ClassifierChoices },
  { signal, onProgress }: JobOptions,
): Promise<CrossValidation<Name>> {
  const total = countSplits(training, plan);
  const totals = new SplitTotals(training, plan);
  let done = 0;
  await forEachConcurrently(runner.size, splits(training, plan), signal, async (split, signal) => {
    const task = { name: "testSplit", shared: training, prepare: () => ({ input: { split, choices } }) } as const;
    totals.add((await runner.run(task, signal)).output);
    if (!signal.aborted) onProgress?.({ done: ++done, total });
  });
  return totals.summarize();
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
