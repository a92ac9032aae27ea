import type * as v from "valibot";
import type { Scorer } from "../engine/blocks.js";
import { kernels } from "../engine/instance.js";
import type { Pointer } from "../engine/memory.js";
import type { Label, Training } from "../input/labels.js";
import type { OptionsSchema } from "../input/options.js";

/** The sizes of a classifier's input and output. */
export interface Shape {
  columns: number;
  classes: number;
}

/** A loaded classifier at work: for each point it writes a row of scores, and the index of a class that tops it. */
export type Judge = (points: Pointer, count: number, scores: Pointer, winners: Pointer) => void;

/** Σ coefficient · term is 0 on the surface, and positive on the side of the first of `classes`. */
export interface SeparatingSurface<Name extends Label = Label> {
  classes: [Name, Name];
  /** "1", "width", "width^2", "width*length", …; columns without names are x0, x1, … */
  terms: string[];
  coefficients: number[];
}

/** One way to classify. `State` is plain data: what a model saves, and sends to a worker. */
export interface Method<Schema extends OptionsSchema = OptionsSchema, State = unknown> {
  options: Schema;
  /** Checks a saved state, so thoroughly that `load` can trust it. */
  saved(shape: Shape, options: v.InferOutput<Schema>): v.GenericSchema<unknown, State>;
  /** `chosen` holds the options that the fit settled itself. The state must not keep `training.sample.data`. */
  fit(training: Training, options: v.InferOutput<Schema>): { state: State; chosen?: Partial<v.InferOutput<Schema>> };
  /** Puts a state in the kernels' memory. The judge leaves the points as they are. */
  load(state: State, shape: Shape, options: v.InferOutput<Schema>): Judge;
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

/** A judge that goes by the scores alone. */
export function judgeByScores(score: Scorer, { classes }: Shape): Judge {
  return (points, count, scores, winners) => {
    score(points, count, scores);
    kernels().highestScores(scores, count, classes, winners);
  };
}
