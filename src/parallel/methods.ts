// The types of a pool's methods, which follow from the kinds of model and the table of operations.
import type { Classifier } from "../classify/classifier.js";
import type { CrossValidation, CrossValidationOptions } from "../classify/cross-validate.js";
import type { ClassifierOptions } from "../classify/methods.js";
import type { Clustering } from "../cluster/model.js";
import type { Data } from "../input/data.js";
import type { FrameOptions } from "../input/frame/features.js";
import type { Label, Labels } from "../input/labels.js";
import type { Points } from "../input/points.js";
import type { KindName, kinds, ModelOf } from "../kinds.js";
import type { operations } from "../operations.js";
import type { Regression } from "../regression/model.js";
import type { JobOptions } from "./jobs.js";

/** The blocks of points that a stream scores. */
export type Blocks = AsyncIterable<Data> | Iterable<Data>;

type Kinds = typeof kinds;
type Operations = typeof operations;

/** A function's arguments, with `signal` and `onProgress` among its options. Only options are ever optional. */
type WithJob<Args extends unknown[]> =
  Args extends Required<Args>
    ? [...Args, options?: JobOptions]
    : Required<Args> extends [...infer Leading, infer Options]
      ? [...Leading, options?: Options & JobOptions]
      : never;

type OperationMethods = {
  [Name in keyof Operations]: (
    ...args: WithJob<Parameters<Operations[Name]["call"]>>
  ) => Promise<ReturnType<Operations[Name]["call"]>>;
};

type FitMethods = {
  [Name in KindName as Kinds[Name]["fitName"]]: (
    ...args: WithJob<Parameters<Kinds[Name]["read"]>>
  ) => Promise<ModelOf<Name>>;
};

/** The outputs of all the kinds, as one object. */
type Outputs = { [Name in KindName]: (outputs: Kinds[Name]["outputs"]) => void }[KindName] extends (
  outputs: infer All,
) => void
  ? All
  : never;

type Having<Output extends PropertyKey> = ModelOf & Record<Output, (points: Data) => unknown>;

type OutputMethods = {
  [Output in keyof Outputs]: <Fitted extends Having<Output>>(
    model: Fitted,
    points: Data,
    options?: JobOptions,
  ) => Promise<ReturnType<Fitted[Output]>>;
};

/** Each yields a result for each block, in order. Only a few blocks are read ahead of the consumer. */
type StreamMethods = {
  [Output in keyof Outputs as `${Output}Stream`]: <Fitted extends Having<Output>>(
    model: Fitted,
    blocks: Blocks,
    options?: JobOptions,
  ) => AsyncGenerator<ReturnType<Fitted[Output]>, void>;
};

/** A mapped type cannot carry the type of the labels from an argument to the result, so these are written out. */
interface LabelledMethods {
  /** Fits a classifier in a worker. */
  fitClassifier<Name extends Label>(
    x: Data,
    labels: Labels<Name> | string,
    options?: ClassifierOptions & FrameOptions & JobOptions,
  ): Promise<Classifier<Name>>;
  /** The class of each point under a classifier; for a frame, null where a row has nothing but gaps. */
  predict<Name extends Label, Rows extends Data>(
    model: Classifier<Name>,
    points: Rows,
    options?: JobOptions,
  ): Promise<(Rows extends Points ? Name : Name | null)[]>;
  /** The cluster of each point under a clustering, or its fitted value under a regression. */
  predict(model: Clustering | Regression, points: Data, options?: JobOptions): Promise<Float64Array>;
  /** Like `predict`, for each block in order. Only a few blocks are read ahead of the consumer. */
  predictStream<Name extends Label, Rows extends Data>(
    model: Classifier<Name>,
    blocks: AsyncIterable<Rows> | Iterable<Rows>,
    options?: JobOptions,
  ): AsyncGenerator<(Rows extends Points ? Name : Name | null)[], void>;
  /** Like `predict`, for each block in order. */
  predictStream(
    model: Clustering | Regression,
    blocks: Blocks,
    options?: JobOptions,
  ): AsyncGenerator<Float64Array, void>;
  /** Estimates a classifier's error on new rows, with a worker for each split. */
  crossValidate<Name extends Label>(
    x: Data,
    labels: Labels<Name> | string,
    options?: CrossValidationOptions & JobOptions,
  ): Promise<CrossValidation<Name>>;
}

export interface PoolMethods
  extends Omit<OperationMethods & FitMethods & OutputMethods & StreamMethods, keyof LabelledMethods>, LabelledMethods {}
