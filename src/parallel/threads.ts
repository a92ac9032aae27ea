// All that differs between Node's worker threads and a browser's workers.
import type * as NodeThreads from "node:worker_threads";
import { InputError } from "../input/errors.js";
import type { Reply, Request } from "./tasks.js";

/** A browser's `Worker` or one of `node:worker_threads`. */
export interface WorkerLike {
  /** Sends the worker a task. */
  postMessage(message: unknown, transfer: ArrayBuffer[]): void;
  /** Ends the worker, whatever it is doing. */
  terminate(): unknown;
}

/** Not an import, which a bundler for browsers would try to resolve. */
const node = globalThis.process?.getBuiltinModule?.bind(globalThis.process);

/** More than any machine has cores: a larger number is a mistake. */
export const MOST_WORKERS = 1024;

export function coreCount(): number {
  return node ? node("node:os").availableParallelism() : navigator.hardwareConcurrency;
}

/** How to start a worker for those who do not say. */
export function defaultWorkerFactory(): () => WorkerLike {
  if (!node) {
    throw new InputError(
      "options",
      'outside Node a pool needs createWorker, such as () => new Worker(url, { type: "module" }) for a script that ' +
        'imports "datadepth/worker".',
    );
  }
  const { Worker } = node("node:worker_threads");
  return () => {
    try {
      // Some of the parent's flags, such as --input-type, would stop a worker from starting.
      return new Worker(new URL(/* @vite-ignore */ "./worker.js", import.meta.url), { execArgv: [] });
    } catch (cause) {
      // A bundle in CommonJS has no import.meta.url.
      throw scriptError(cause);
    }
  };
}

export function scriptError(cause: unknown): Error {
  return new Error(
    `The worker's script did not load, or ended at once (${String(cause)}). In a bundled program, give createPool a ` +
      'createWorker that starts a script which imports "datadepth/worker", or keep datadepth out of the bundle.',
    { cause },
  );
}

export function listen(worker: WorkerLike, onReply: (reply: Reply) => void, onDeath: (cause: unknown) => void): void {
  const onMessage = (data?: Reply | null): unknown => data?.datadepth && onReply(data);
  if ("on" in worker) {
    (worker as NodeThreads.Worker)
      .on("message", onMessage)
      .on("messageerror", onDeath)
      .on("error", onDeath)
      .on("exit", (code) => onDeath(new Error(`it exited with code ${code}`)));
  } else {
    const web = worker as Worker;
    web.addEventListener("message", ({ data }: MessageEvent<Reply>) => onMessage(data));
    web.addEventListener("messageerror", () => onDeath(new Error("its reply could not be read")));
    web.addEventListener("error", ({ message }) => onDeath(new Error(message ?? "it could not be fetched")));
  }
}

/** Whether the worker keeps a Node process from ending. */
export function holdProcess(worker: WorkerLike, hold: boolean): void {
  (worker as Partial<NodeThreads.Worker>)[hold ? "ref" : "unref"]?.();
}

/** Inside a worker: says that it is ready, and answers each request. */
export function serve(answer: (request: Request) => { reply: Reply; transfer: ArrayBuffer[] }): void {
  const port = (node?.("node:worker_threads").parentPort ?? globalThis) as unknown as Worker;
  port.addEventListener("message", ({ data }: MessageEvent<Request>) => {
    const { reply, transfer } = answer(data);
    port.postMessage(reply, transfer);
  });
  port.postMessage({ datadepth: "ready" } satisfies Reply);
}
