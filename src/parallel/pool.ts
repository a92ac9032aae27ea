import * as v from "valibot";
import { readValidation } from "../classify/cross-validate.js";
import { readDepthCall } from "../depth/model.js";
import type { NotionName } from "../depth/notions.js";
import { isA } from "../input/built-in.js";
import { type Data, readQuerySample } from "../input/data.js";
import { InputError } from "../input/errors.js";
import type { Labels } from "../input/labels.js";
import { asOptions, readOptions, wholeNumber } from "../input/options.js";
import { copyArgument, copyData } from "../input/parameters.js";
import { kindOf, kinds } from "../kinds.js";
import { Model } from "../model/format.js";
import type { Kind } from "../model/kind.js";
import { type Operation, type OperationName, operations } from "../operations.js";
import { mapInOrder } from "./in-order.js";
import { fitModel, type JobOptions, runWhole, scoreRows, sumProgress, validate } from "./jobs.js";
import type { Blocks, PoolMethods } from "./methods.js";
import { coreCount, defaultWorkerFactory, MOST_WORKERS, type WorkerLike } from "./threads.js";
import { WorkerSet } from "./worker-set.js";

/** The options of `createPool`. */
export interface PoolOptions {
  /** The most workers to run at once. One for each core by default. */
  workers?: number;
  /** Starts a worker whose script imports "datadepth/worker". Browsers and bundled programs must give it. */
  createWorker?: () => WorkerLike;
  /** The milliseconds to wait for the first worker's script to load, before calls reject; 10,000 by default. */
  startTimeout?: number;
}

/**
 * The library's functions and the models' methods, off the calling thread and with the same bits. Every call copies its
 * input before it returns, so the caller may reuse it at once.
 */
export interface Pool extends PoolMethods {
  /** The most workers that run at once. */
  readonly workers: number;
  /** Ends the workers, and rejects the calls that are under way. An idle pool lets Node exit without this. */
  close(): Promise<void>;
}

const aFunction = v.optional(v.function("a function"));
const poolOptions = v.strictObject({
  workers: v.optional(wholeNumber(1, MOST_WORKERS)),
  createWorker: aFunction,
  // Time for a script of 100 kB on a poor mobile connection, twice over.
  startTimeout: v.optional(wholeNumber(1), 10_000),
});
const jobOptions = v.strictObject({
  signal: v.optional(v.custom<AbortSignal>((value) => isA("AbortSignal", value), "an AbortSignal")),
  onProgress: aFunction,
});

/**
 * A pool of Node worker threads or browser workers, which start when there is work for them.
 *
 * @example await createPool().predict(model, points, { signal: AbortSignal.timeout(60_000) })
 */
export function createPool(options?: PoolOptions): Pool {
  const { workers = coreCount(), startTimeout } = readOptions(poolOptions, options);
  const set = new WorkerSet(workers, options?.createWorker ?? defaultWorkerFactory(), startTimeout);
  const pool: Record<string, unknown> = { workers, close: () => set.close() };
  for (const name of Object.keys(operations) as OperationName[])
    pool[name] = (...args: unknown[]) => operate(set, name, args);
  for (const [name, { fitName, outputs }] of Object.entries<Kind>(kinds)) {
    pool[fitName] = (...args: unknown[]) => fit(set, name, args);
    for (const output of Object.keys(outputs)) {
      pool[output] = (model: unknown, points: Data, job: unknown) => score(set, output, model, points, job);
      pool[`${output}Stream`] = (model: unknown, blocks: Blocks, job: unknown) =>
        stream(set, output, model, blocks, job);
    }
  }
  return pool as unknown as Pool;
}

/** Splits a call's last argument into the pool's options and the function's own. */
function splitOptions(options: unknown): { job: JobOptions; own: Record<string, unknown> } {
  const { signal, onProgress, ...own } = asOptions(options);
  return { job: readOptions(jobOptions, { signal, onProgress }), own };
}

async function operate(set: WorkerSet, name: OperationName, args: unknown[]): Promise<unknown> {
  const { parameters, notion }: Operation = operations[name];
  const { job, own } = splitOptions(args[parameters.length]);
  if (name === "crossValidate")
    return validate(set, copyData(readValidation(args[0] as Data, args[1] as Labels, own), "options"), job);
  const copies = parameters.map((parameter, i) => copyArgument(parameter, args[i]));
  if (notion) return depthsIn(set, notion, copies as Data[], own, job);
  return runWhole(set, "call", { name, args: [...copies, copyData(own, "options")] }, job);
}

/** One worker fits, and then all of them score. */
async function depthsIn(
  set: WorkerSet,
  notion: NotionName,
  [points, data]: Data[],
  options: unknown,
  job: JobOptions,
): Promise<unknown> {
  const input = readDepthCall(notion, data, options);
  const model = await fitModel(set, "depth", input, { signal: job.signal });
  return (await scoreRows(set, model, readQuerySample(points, model), ["depth"], job)).depth;
}

async function fit(set: WorkerSet, kindName: string, args: unknown[]): Promise<Model> {
  const kind = kindOf({ kind: kindName });
  const { job, own } = splitOptions(args[kind.parameters.length]);
  const input = kind.read(...([...kind.parameters.map((_, i) => args[i]), own] as never[]));
  return fitModel(set, kindName, copyData(input, "options"), job);
}

async function score(set: WorkerSet, output: string, given: unknown, points: Data, options: unknown): Promise<unknown> {
  const model = modelWith(output, given);
  const job = readOptions(jobOptions, options);
  const values = await scoreRows(set, model, copyData(readQuerySample(points, model), "points"), [output], job);
  return kindOf(model).outputs[output].result(values[output], model);
}

function modelWith(output: string, model: unknown): Model {
  if (model instanceof Model && output in kindOf(model).outputs) return model as Model;
  const makers = Object.values<Kind>(kinds).flatMap(({ outputs, fitName }) => (output in outputs ? fitName : []));
  throw new InputError(
    "model",
    `this call takes a model from ${makers.join(" or ")}. Pass a saved one through loadModel.`,
  );
}

/** Progress counts the rows of all the blocks; their total is unknown. */
function stream(set: WorkerSet, output: string, model: unknown, blocks: Blocks, options: unknown): AsyncGenerator {
  const { signal, onProgress }: JobOptions = readOptions(jobOptions, options);
  if (!(Symbol.asyncIterator in Object(blocks) || Symbol.iterator in Object(blocks))) {
    throw new InputError("blocks", "expected an iterable or async iterable, each of whose items is a block of points.");
  }
  const progressOfBlock = sumProgress((done) => onProgress?.({ done, total: Infinity }));
  let number = 0;
  return mapInOrder(
    blocks,
    async (block, signal) => {
      const place = `block ${number++}`;
      return score(set, output, model, block, { signal, onProgress: progressOfBlock() }).catch((error: unknown) => {
        throw error instanceof InputError ? new InputError(place, error.message) : error;
      });
    },
    [signal, set.closed],
  );
}
