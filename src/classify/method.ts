import type * as v from "valibot";
import { blockRows, forEachBlock, type Scorer } from "../engine/blocks.js";
import { kernels } from "../engine/instance.js";
import { doubles, ints, readDoubles, readInts } from "../engine/memory.js";
import type { Doubles, Ints } from "../engine/pointers.js";
import type { Label, Training } from "../input/labels.js";
import { asOptions, type OptionsSchema, readKind, readOptions, type Registry } from "../input/options.js";
import type { Sample } from "../input/points.js";
import { checkResults } from "../model/results.js";
import { type CurveChoices, type CurveOptions, splitCurveOptions } from "./curves.js";

/** The sizes of a classifier's input and output. */
export interface Shape {
  columns: number;
  classes: number;
}

export function shapeOf({ sample, classes }: Training): Shape {
  return { columns: sample.columns, classes: classes.length };
}

/** A loaded classifier at work: for each point it writes a row of scores, and the index of a class that tops it. */
export type BlockPredictor = (points: Doubles, count: number, scores: Doubles, winners: Ints) => void;

/** Σ coefficient · term is 0 on the surface, and positive on the side of the first of `classes`. */
export interface SeparatingSurface<Name extends Label = Label> {
  /** The two classes that it separates. */
  classes: [Name, Name];
  /** "1", "width", "width^2", "width*length", …; columns without names are x0, x1, … */
  terms: string[];
  /** One for each of `terms`, in the data's own units. */
  coefficients: number[];
}

export interface Fit<Schema extends OptionsSchema, State> {
  state: State;
  /** The options that the fit settled itself. */
  chosen?: Partial<v.InferOutput<Schema>>;
}

/** Some training rows, and a row of class scores for each from a fit that did not see it. */
export interface HeldOutScores {
  rows: Int32Array;
  scores: Float64Array;
}

/** One way to classify. `State` is plain data: what a model saves, and sends to a worker. */
export interface Method<Schema extends OptionsSchema = OptionsSchema, State = unknown> {
  options: Schema;
  /** Checks a saved state, so thoroughly that `load` can trust it. */
  saved(shape: Shape, options: v.InferOutput<Schema>): v.GenericSchema<unknown, State>;
  /** The state must not keep `training.sample.data`. */
  fit(training: Training, options: v.InferOutput<Schema>): Fit<Schema, State>;
  /** Puts a state in the kernels' memory. The predictor leaves the points as they are. */
  load(state: State, shape: Shape, options: v.InferOutput<Schema>): BlockPredictor;
  /**
   * For a method that cross-validates inside its fit: that fit and, for little more, a state without each of its folds,
   * or the scores that its `checkedRows` would get if each were left out.
   */
  fitAndValidate?(
    training: Training,
    options: v.InferOutput<Schema>,
  ): (Fit<Schema, State> & ({ folds: State[] } | { leftOut: HeldOutScores })) | undefined;
  /**
   * For a method whose cross-validation may not be worth its time: a state without the first fold, for a tenth of that
   * time. The fold's rows choose its settings, so they flatter it.
   */
  fitWithoutFirstFold?(training: Training, options: v.InferOutput<Schema>): State | undefined;
  /** The fitted surfaces in the user's units, if the method has any. */
  describe?<Name extends Label>(
    state: State,
    about: { names: readonly string[]; classes: readonly Name[] },
    options: v.InferOutput<Schema>,
  ): SeparatingSurface<Name>[] | undefined;
}

/** Infers a method's types from its parts. */
export function defineMethod<Schema extends OptionsSchema, State>(
  method: Method<Schema, State>,
): Method<Schema, State> {
  return method;
}

/** Predicts the class with the highest score. */
export function predictorFromScores(score: Scorer, { classes }: Shape): BlockPredictor {
  return (points, count, scores, winners) => {
    score(points, count, scores);
    kernels().highestScores(scores, count, classes, winners);
  };
}

/** The options that any of some methods takes. */
export type OptionsOf<Methods extends Registry> = {
  [Name in keyof Methods]: {
    /** The way to classify. */
    method?: Name;
  } & v.InferInput<Methods[Name]["options"]> &
    CurveOptions;
}[keyof Methods];

/** The same with every default filled in. */
export type ChoicesOf<Methods extends Registry> = {
  [Name in keyof Methods]: { method: Name } & v.InferOutput<Methods[Name]["options"]> & CurveChoices;
}[keyof Methods];

export function readMethodOptions<Methods extends Registry>(
  methods: Methods,
  options: unknown,
  subject: string,
): ChoicesOf<Methods> {
  const method = readKind<string>(methods, "method", options, subject);
  const [curves, own] = splitCurveOptions({ ...asOptions(options, subject), method: undefined }, subject);
  return { method, ...readOptions(methods[method].options, own, `${subject} for "${method}"`), ...curves };
}

/** The index of each point's class, by a loaded classifier; fills `scores` too, if given. */
export function predictAll(
  points: Sample,
  predict: BlockPredictor,
  classes: number,
  scores?: Float64Array,
): Int32Array {
  const winners = new Int32Array(points.rows);
  const blockScores = doubles(blockRows(points) * classes);
  const blockWinners = ints(blockRows(points));
  forEachBlock(points, (block, count, first) => {
    predict(block, count, blockScores, blockWinners);
    checkResults(blockScores, count * classes);
    readInts(blockWinners, count, winners, first);
    if (scores) readDoubles(blockScores, count * classes, scores, first * classes);
  });
  return winners;
}
