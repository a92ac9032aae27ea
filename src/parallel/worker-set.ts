// A queue of tasks and the workers that take them, one task each at a time. Workers start when there is work for them.
import { compiledModule } from "../engine/instance.js";
import { InputError } from "../input/errors.js";
import { Model } from "../model/format.js";
import { onAbort } from "./on-abort.js";
import type { Outcome, Output, Reply, Request, Runner, Task, TaskName } from "./tasks.js";
import { holdProcess, listen, scriptError, type WorkerLike } from "./threads.js";

/** A worker keeps this many shared objects, such as models, and drops the one that it used longest ago. */
const SLOTS = 8;
/** A worker may die by chance. When this many have died on one task, the task or the script is taken to be the cause. */
const MOST_ATTEMPTS = 3;
/** The wait for a worker is counted in ticks, so that a stretch in which this thread was blocked counts as only one. */
const TICK_MS = 100;

interface QueuedTask {
  task: Task;
  failedAttempts: number;
  resolve(outcome: Outcome): void;
  reject(reason: unknown): void;
}

interface Thread {
  worker: WorkerLike;
  /** Its script has loaded and is listening. A message that is sent before then may be lost. */
  isReady: boolean;
  /** Runs until it is ready. */
  startTimer?: ReturnType<typeof setInterval>;
  hasKernels: boolean;
  current?: QueuedTask;
  /** The slot of each shared object that the worker holds, in order of last use. */
  slots: Map<object, number>;
}

export class WorkerSet implements Runner {
  private readonly threads = new Set<Thread>();
  private readonly closing = new AbortController();
  private waiting: QueuedTask[] = [];
  /** Once one worker has started, the script is known to be right, and the others may take their time. */
  private hasStarted = false;

  constructor(
    readonly size: number,
    private readonly createWorker: () => WorkerLike,
    private readonly startTimeout = Infinity,
  ) {}

  /** Aborts when the set is closed. */
  get closed(): AbortSignal {
    return this.closing.signal;
  }

  async run<Name extends TaskName>(task: Task<Name>, signal?: AbortSignal): Promise<Outcome<Output<Name>>> {
    signal?.throwIfAborted();
    this.closed.throwIfAborted();
    let queued: QueuedTask;
    const outcome = new Promise<Outcome>((resolve, reject) => (queued = { task, failedAttempts: 0, resolve, reject }));
    const stopListening = onAbort(signal, () => this.cancel(queued, signal!.reason));
    this.waiting.push(queued!);
    this.dispatch();
    try {
      return (await outcome) as Outcome<Output<Name>>;
    } finally {
      stopListening();
    }
  }

  async close(): Promise<void> {
    const error = new Error("The pool is closed. Create another.");
    const ended = this.failAll(error);
    this.closing.abort(error);
    await ended;
  }

  private dispatch(): void {
    while (this.waiting.length > 0) {
      const idle = [...this.threads].find(({ current }) => !current);
      if (!idle && this.threads.size === this.size) return;
      const queued = this.waiting.shift()!;
      try {
        this.assign(idle ?? this.spawn(), queued);
      } catch (error) {
        queued.reject(error);
      }
    }
  }

  private spawn(): Thread {
    const thread: Thread = { worker: this.createWorker(), isReady: false, hasKernels: false, slots: new Map() };
    listen(
      thread.worker,
      (reply) => this.onReply(thread, reply),
      (cause) => this.onWorkerExit(thread, cause),
    );
    this.threads.add(thread);
    thread.startTimer = this.timeStart();
    return thread;
  }

  /** A browser says nothing of a worker whose script loads and never listens, so only the time shows it. */
  private timeStart(): Thread["startTimer"] {
    let waited = 0;
    return setInterval(() => {
      waited += TICK_MS;
      if (this.hasStarted || waited < this.startTimeout) return;
      void this.failAll(
        new Error(
          `No worker answered within ${this.startTimeout} ms. The script that createWorker starts must import ` +
            '"datadepth/worker". If it does, and is slow to load, raise startTimeout.',
        ),
      );
    }, TICK_MS);
  }

  private assign(thread: Thread, queued: QueuedTask): void {
    if (thread.isReady) this.send(thread, queued.task);
    thread.current = queued;
    holdProcess(thread.worker, true);
  }

  private send(thread: Thread, task: Task): void {
    const { input, transfer = [] } = task.prepare();
    const request: Request = { name: task.name, input, ...(task.shared && share(thread.slots, task.shared)) };
    // A worker compiles nothing, so it runs wherever this thread can.
    if (!thread.hasKernels) request.module = compiledModule();
    thread.worker.postMessage(request, transfer);
    thread.hasKernels = true;
  }

  private onReply(thread: Thread, reply: Reply): void {
    const queued = thread.current;
    if (!queued || !this.threads.has(thread)) return;
    thread.current = undefined;
    holdProcess(thread.worker, false);
    if (reply.datadepth === "ready") {
      clearInterval(thread.startTimer);
      thread.isReady = this.hasStarted = true;
      this.waiting.unshift(queued);
    } else if (reply.datadepth === "done") {
      queued.resolve(reply);
    } else {
      // The shared object may be what failed to load.
      thread.slots.clear();
      // Cloning keeps an error's message and stack, but not a class of our own.
      queued.reject(reply.isInputError ? asInputError(reply.error as Error) : reply.error);
    }
    this.dispatch();
  }

  private onWorkerExit(thread: Thread, cause: unknown): void {
    if (!this.threads.has(thread)) return;
    void this.terminate(thread);
    const queued = thread.current;
    if (queued && ++queued.failedAttempts < MOST_ATTEMPTS) this.waiting.unshift(queued);
    else if (!thread.isReady) queued?.reject(scriptError(cause));
    else
      queued?.reject(
        new Error(`${MOST_ATTEMPTS} workers died on the same task. The last: ${String(cause)}`, { cause }),
      );
    this.dispatch();
  }

  /** A kernel cannot be interrupted, so the worker that is running it is ended. */
  private cancel(queued: QueuedTask, reason: unknown): void {
    this.waiting = this.waiting.filter((other) => other !== queued);
    for (const thread of this.threads) if (thread.current === queued) void this.terminate(thread);
    queued.reject(reason);
    // Not at once: the same signal is about to cancel other tasks, which should not get a new worker first.
    queueMicrotask(() => this.dispatch());
  }

  /** Rejects every task, and ends every worker. */
  private failAll(error: Error): Promise<unknown> {
    const threads = [...this.threads];
    for (const queued of [...this.waiting.splice(0), ...threads.map(({ current }) => current)]) queued?.reject(error);
    return Promise.all(threads.map((thread) => this.terminate(thread)));
  }

  private terminate(thread: Thread): unknown {
    clearInterval(thread.startTimer);
    this.threads.delete(thread);
    return thread.worker.terminate();
  }
}

/** The slot for a shared object, and the object itself unless the worker holds it already. */
function share(slots: Map<object, number>, value: object): Pick<Request, "slot" | "fill"> {
  const held = slots.has(value);
  const leaving = held || slots.size < SLOTS ? value : slots.keys().next().value!;
  const slot = slots.get(leaving) ?? slots.size;
  slots.delete(leaving);
  slots.set(value, slot);
  return held ? { slot } : { slot, fill: { value, isModel: value instanceof Model } };
}

function asInputError({ message }: Error): InputError {
  return Object.assign(new InputError("", ""), { message });
}
