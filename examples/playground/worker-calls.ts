// Calls the functions of a worker by name. A call is cancelled by ending the worker, wherever it is.
import type { Progress } from "datadepth/parallel";
import type { Run } from "./job.js";

/** How a function in the worker says how far it is. */
export type Reporter = Pick<Run, "onStep" | "onProgress">;

type Functions = Record<string, (input: never, reporter: Reporter) => unknown>;
type Reply = { id: number } & ({ step: string } | { progress: Progress } | { result: unknown } | { error: string });

/** In the worker: answers the calls. */
export function serve(functions: Functions): void {
  onmessage = async ({ data: { id, name, input } }: MessageEvent<{ id: number; name: string; input: never }>) => {
    const reporter: Reporter = {
      onStep: (step) => postMessage({ id, step }),
      onProgress: (progress) => postMessage({ id, progress }),
    };
    try {
      postMessage({ id, result: await functions[name](input, reporter) });
    } catch (error) {
      postMessage({ id, error: (error as Error).message });
    }
  };
}

interface Pending {
  resolve(result: unknown): void;
  reject(error: Error): void;
  run?: Run;
}

export class WorkerCalls<Own extends Functions> {
  private worker?: Worker;
  private readonly pending = new Map<number, Pending>();
  private calls = 0;

  /** The worker starts at once, so that the page has all its files before it is used. */
  constructor(private readonly createWorker: () => Worker) {
    this.start();
  }

  call<Name extends keyof Own>(
    name: Name,
    input: Parameters<Own[Name]>[0],
    run?: Run,
  ): Promise<Awaited<ReturnType<Own[Name]>>> {
    const id = this.calls++;
    return new Promise((resolve, reject) => {
      run?.signal.throwIfAborted();
      run?.signal.addEventListener("abort", () => this.pending.has(id) && this.end("Cancelled."));
      this.pending.set(id, { resolve, reject, run });
      (this.worker ?? this.start()).postMessage({ id, name, input });
    });
  }

  private start(): Worker {
    const worker = (this.worker = this.createWorker());
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.receive(data);
    worker.onerror = () => this.end("The page's worker did not load, or has stopped. Try again, or reload the page.");
    return worker;
  }

  private receive(reply: Reply): void {
    const call = this.pending.get(reply.id);
    if ("step" in reply) return call?.run?.onStep(reply.step);
    if ("progress" in reply) return call?.run?.onProgress(reply.progress);
    this.pending.delete(reply.id);
    if ("error" in reply) call?.reject(new Error(reply.error));
    else call?.resolve(reply.result);
  }

  private end(reason: string): void {
    this.worker?.terminate();
    this.worker = undefined;
    for (const call of this.pending.values()) call.reject(new Error(reason));
    this.pending.clear();
  }
}
