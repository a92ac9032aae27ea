import * as v from "valibot";
import type { Classifier } from "../classify/classifier.js";
import {
  type CrossValidation,
  type CrossValidationOptions,
  readValidationOptions,
} from "../classify/cross-validate.js";
import { type ClassifierOptions, readClassifierOptions } from "../classify/methods.js";
import type { DepthModel } from "../depth/model.js";
import { type DepthOptions, readDepthOptions } from "../depth/notions.js";
import { isA } from "../input/built-in.js";
import { InputError } from "../input/errors.js";
import { type Label, type Labels, readTraining, type Training } from "../input/labels.js";
import { asOptions, readOptions, wholeNumber } from "../input/options.js";
import { type Points, readData, readQueries, type Sample, type Table } from "../input/points.js";
import { loadModel } from "../load-model.js";
import { Model } from "../model/format.js";
import type { Bagplot } from "../summary/bagplot.js";
import type { Contour } from "../summary/contours.js";
import { type OutlierOptions, outlierOptions, type Outliers } from "../summary/outliers.js";
import { WorkerSet } from "./worker-set.js";
import { mapInOrder } from "./in-order.js";
import { type JobOptions, scoreRows, sumProgress, validate } from "./jobs.js";
import type { Input, Output, TaskName, Verdicts } from "./tasks.js";
import { coreCount, defaultWorkerFactory, MOST_WORKERS, type WorkerLike } from "./threads.js";

export interface PoolOptions {
  /** The most workers to run at once. One for each core by default. */
  workers?: number;
  /** Starts a worker whose script imports "datadepth/worker". Browsers and bundled programs must give it. */
  createWorker?: () => WorkerLike;
  /** The milliseconds to wait for the first worker's script to load, before calls reject; 10,000 by default. */
  startTimeout?: number;
}

export type Blocks = AsyncIterable<Points> | Iterable<Points>;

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
 * The library's work, off the calling thread and with the same bits. Every call copies its input before it returns, so
 * the caller may reuse it at once.
 */
export class Pool {
  private readonly workerSet: WorkerSet;

  /** @internal */
  constructor(workerSet: WorkerSet) {
    this.workerSet = workerSet;
  }

  /** The most workers that run at once. */
  get workers(): number {
    return this.workerSet.size;
  }

  async depth(model: DepthModel, points: Points, options?: JobOptions): Promise<Float64Array> {
    return (await this.score("depth", model, points, options)).values;
  }

  async predict<Name extends Label>(model: Classifier<Name>, points: Points, options?: JobOptions): Promise<Name[]> {
    return model.labelsOf((await this.score("classifier", model, points, options)).winners);
  }

  async scores(model: Classifier, points: Points, options?: JobOptions): Promise<Table> {
    const { values } = await this.score("classifier", model, points, options, true);
    return { data: values, columns: model.classes.length };
  }

  /** The depths of each block, in order. Only a few blocks are read ahead of the consumer. */
  depthStream(model: DepthModel, blocks: Blocks, options?: JobOptions): AsyncGenerator<Float64Array, void> {
    return stream(this.workerSet.closed, blocks, options, (block, job) => this.depth(model, block, job));
  }

  /** Like `depthStream`, for classes. */
  predictStream<Name extends Label>(
    model: Classifier<Name>,
    blocks: Blocks,
    options?: JobOptions,
  ): AsyncGenerator<Name[], void> {
    return stream(this.workerSet.closed, blocks, options, (block, job) => this.predict(model, block, job));
  }

  /** Like `depthStream`, for scores. */
  scoresStream(model: Classifier, blocks: Blocks, options?: JobOptions): AsyncGenerator<Table, void> {
    return stream(this.workerSet.closed, blocks, options, (block, job) => this.scores(model, block, job));
  }

  async fitDepth(data: Points, options?: DepthOptions & JobOptions): Promise<DepthModel> {
    const { job, rest } = partOptions(options);
    const input = { choices: structuredClone(readDepthOptions(rest)), sample: copied(readData(data, "data")) };
    return loadModel(await this.runWhole("fitDepth", input, job)) as DepthModel;
  }

  async fitClassifier<Name extends Label>(
    x: Points,
    labels: Labels<Name>,
    options?: ClassifierOptions & JobOptions,
  ): Promise<Classifier<Name>> {
    const { job, rest } = partOptions(options);
    const input = { choices: structuredClone(readClassifierOptions(rest)), training: copiedTraining(x, labels) };
    return loadModel(await this.runWhole("train", input, job)) as Classifier<Name>;
  }

  async crossValidate<Name extends Label>(
    x: Points,
    labels: Labels<Name>,
    options?: CrossValidationOptions & JobOptions,
  ): Promise<CrossValidation<Name>> {
    const { job, rest } = partOptions(options);
    const design = structuredClone(readValidationOptions(rest));
    return validate(this.workerSet, copiedTraining(x, labels), design, job);
  }

  async depthContours(data: Points, levels: ArrayLike<number>, options?: JobOptions): Promise<Contour[]> {
    const input = { sample: copied(readData(data, "data")), levels: structuredClone(levels) };
    return this.runWhole("depthContours", input, readOptions(jobOptions, options));
  }

  async bagplot(data: Points, options?: JobOptions): Promise<Bagplot> {
    return this.runWhole("bagplot", { sample: copied(readData(data, "data")) }, readOptions(jobOptions, options));
  }

  async findOutliers(data: Points, options?: OutlierOptions & JobOptions): Promise<Outliers> {
    const { job, rest } = partOptions(options);
    const input = { options: readOptions(outlierOptions, rest), sample: copied(readData(data, "data")) };
    return this.runWhole("findOutliers", input, job);
  }

  /** Ends the workers, and rejects the calls that are under way. An idle pool lets Node exit without this. */
  close(): Promise<void> {
    return this.workerSet.close();
  }

  private score(
    kind: "depth" | "classifier",
    model: DepthModel | Classifier,
    points: Points,
    options: unknown,
    withScores = false,
  ): Promise<Verdicts> {
    if (!(model instanceof Model) || model.kind !== kind) {
      const maker = kind === "depth" ? "fitDepth" : "fitClassifier";
      throw new InputError("model", `this call takes a model from ${maker}. Pass a saved one through loadModel.`);
    }
    const job = readOptions(jobOptions, options);
    return scoreRows(this.workerSet, model, copied(readQueries(points, model)), { ...job, withScores });
  }

  private async runWhole<Name extends TaskName>(
    name: Name,
    input: Input<Name>,
    job: JobOptions,
  ): Promise<Output<Name>> {
    const { output } = await this.workerSet.run({ name, prepare: () => ({ input }) }, job.signal);
    job.onProgress?.({ done: 1, total: 1 });
    return output;
  }
}

/**
 * A pool of Node worker threads or browser workers, which start when there is work for them.
 *
 * @example await createPool().predict(model, points, { signal: AbortSignal.timeout(60_000) })
 */
export function createPool(options?: PoolOptions): Pool {
  const { workers = coreCount(), startTimeout } = readOptions(poolOptions, options);
  return new Pool(new WorkerSet(workers, options?.createWorker ?? defaultWorkerFactory(), startTimeout));
}

function partOptions(options: unknown): { job: JobOptions; rest: Record<string, unknown> } {
  const { signal, onProgress, ...rest } = asOptions(options);
  return { job: readOptions(jobOptions, { signal, onProgress }), rest };
}

function copied(sample: Sample): Sample {
  return { ...sample, data: sample.data.slice() };
}

function copiedTraining<Name extends Label>(x: Points, labels: Labels<Name>): Training<Name> {
  const training = readTraining(x, labels);
  return { ...training, sample: copied(training.sample) };
}

/** Progress counts the rows of all the blocks; their total is unknown. */
function stream<Result>(
  closed: AbortSignal,
  blocks: Blocks,
  options: unknown,
  score: (block: Points, job: JobOptions) => Promise<Result>,
): AsyncGenerator<Result, void> {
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
      return score(block, { signal, onProgress: progressOfBlock() }).catch((error: unknown) => {
        throw error instanceof InputError ? new InputError(place, error.message) : error;
      });
    },
    [signal, closed],
  );
}
