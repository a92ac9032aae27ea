import { WorkerSet } from "../parallel/worker-set.js";
import { type Outcome, type Output, perform, type Runner, type Task, type TaskName } from "../parallel/tasks.js";
import { coreCount, defaultWorkerFactory } from "../parallel/threads.js";
import type { WorkerFlags } from "./flags.js";

/** About what it costs to start workers. */
const WORTHWHILE_MS = 150;
/** When tasks take less of the time than this, reading and writing set the pace, and workers would not help. */
const WORTHWHILE_SHARE = 0.25;

/** Runs tasks on this thread until they have shown that workers would pay, unless a number of workers was asked for. */
export function createRunner({ workers }: WorkerFlags): Runner {
  // Node's threads are loaded with the first worker, which a small job never starts.
  const workerSet = new WorkerSet(workers ?? coreCount(), () => defaultWorkerFactory()());
  if (workers !== undefined) return workerSet;

  const started = performance.now();
  let spent = 0;
  let pays = false;
  return {
    size: workerSet.size,
    async run<Name extends TaskName>(task: Task<Name>, signal?: AbortSignal): Promise<Outcome<Output<Name>>> {
      if (pays) return workerSet.run(task, signal);
      signal?.throwIfAborted();
      const outcome = perform(task.name, task.prepare().input, task.shared);
      spent += outcome.milliseconds;
      pays = spent > Math.max(WORTHWHILE_MS, WORTHWHILE_SHARE * (performance.now() - started));
      return outcome;
    },
  };
}
