import { onAbort } from "./on-abort.js";

/** Blocks at work at once. Each is spread over all the workers, so a few are enough to leave none idle. */
const BLOCKS_AHEAD = 4;

/**
 * Yields what `work` makes of each item, in order and as soon as it is ready, reading only a few items ahead of the
 * consumer. Work that is under way is aborted when the consumer leaves, or any of the `signals` aborts.
 */
export async function* mapInOrder<Item, Result>(
  items: AsyncIterable<Item> | Iterable<Item>,
  work: (item: Item, signal: AbortSignal) => Promise<Result>,
  signals: readonly (AbortSignal | undefined)[] = [],
): AsyncGenerator<Result, void, undefined> {
  const ended = new AbortController();
  let interrupt: (reason: unknown) => void = () => {};
  const abort = (reason: unknown): void => {
    ended.abort(reason);
    interrupt(reason);
  };

  async function* start(): AsyncGenerator<{ result: Promise<Result> }, void> {
    for await (const item of items) {
      if (ended.signal.aborted) return;
      // Wrapped, or yielding would wait for it.
      yield { result: work(item, ended.signal) };
    }
  }
  const started = start();
  function pull(): Promise<{ value: Result } | undefined> {
    const next = started.next().then(async (step) => (step.done ? undefined : { value: await step.value.result }));
    // A failure is reported when its turn comes.
    next.catch(() => {});
    return next;
  }

  for (const signal of signals) signal?.throwIfAborted();
  const listening = signals.map((signal) => onAbort(signal, () => abort(signal!.reason)));
  try {
    for (const pending = Array.from({ length: BLOCKS_AHEAD }, pull); ; pending.push(pull())) {
      const next = await new Promise<{ value: Result } | undefined>((resolve, reject) => {
        // The source may be stalled, and an abort must not wait for it.
        interrupt = reject;
        pending.shift()!.then(resolve, reject);
      });
      if (!next) return;
      yield next.value;
      ended.signal.throwIfAborted();
    }
  } finally {
    for (const stopListening of listening) stopListening();
    ended.abort();
    started.return().catch(() => {});
  }
}
