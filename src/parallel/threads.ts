// All that differs between Node's worker threads and a browser's workers.
import type * as NodeThreads from "node:worker_threads";
import { InputError } from "../input/errors.js";
import type { Reply, Request } from "./tasks.js";

/** A browser's `Worker` or one of `node:worker_threads`. */
export interface WorkerLike {
  postMessage(message: unknown, transfer: ArrayBuffer[]): void;
  terminate(): unknown;
}

/** Not an import, which a bundler for browsers would try to resolve. */
const node = globalThis.process?.getBuiltinModule?.bind(globalThis.process);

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
  // Some of the parent's flags, such as --input-type, would stop a worker from starting.
  return () => new Worker(new URL(/* @vite-ignore */ "./worker.js", import.meta.url), { execArgv: [] });
}

export function listen(worker: WorkerLike, onReply: (reply: Reply) => void, onDeath: (cause: unknown) => void): void {
  if ("on" in worker) {
    (worker as NodeThreads.Worker)
      .on("message", onReply)
      .on("messageerror", onDeath)
      .on("error", onDeath)
      .on("exit", (code) => onDeath(new Error(`it exited with code ${code}`)));
  } else {
    const web = worker as Worker;
    web.addEventListener("message", ({ data }: MessageEvent<Reply>) => onReply(data));
    web.addEventListener("messageerror", () => onDeath(new Error("its reply could not be read")));
    web.addEventListener("error", ({ message }) => onDeath(new Error(message ?? "its script did not load")));
  }
}

/** Whether the worker keeps a Node process from ending. */
export function holdProcess(worker: WorkerLike, hold: boolean): void {
  (worker as Partial<NodeThreads.Worker>)[hold ? "ref" : "unref"]?.();
}

/** Inside a worker: answers each request. */
export function serve(answer: (request: Request) => { reply: Reply; transfer: ArrayBuffer[] }): void {
  const port = (node?.("node:worker_threads").parentPort ?? globalThis) as unknown as Worker;
  port.addEventListener("message", ({ data }: MessageEvent<Request>) => {
    const { reply, transfer } = answer(data);
    port.postMessage(reply, transfer);
  });
}
