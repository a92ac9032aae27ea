import * as v from "valibot";
import { withResident } from "../engine/memory.js";
import { compareLabels, type Label, type Labels, MOST_CLASSES, readTraining, type Training } from "../input/labels.js";
import { refuseExtraArguments } from "../input/options.js";
import { type Points, readQueries, type Sample, type Table } from "../input/points.js";
import { type Columns, Model, readSaved, type Saved } from "../model/format.js";
import { judgeAll, type SeparatingSurface } from "./method.js";
import { type ClassifierChoices, type ClassifierOptions, methodOf, readClassifierOptions } from "./methods.js";

/** A fitted classifier. It is immutable plain data: save it with `JSON.stringify`. */
export class Classifier<Name extends Label = Label> extends Model<ClassifierChoices> {
  readonly kind = "classifier";
  /** Sorted: booleans, then numbers, then strings. */
  readonly classes: readonly Name[];

  /** @internal */
  constructor(columns: Columns, classes: readonly Name[], options: ClassifierChoices, state: unknown) {
    super(columns, options, state);
    this.classes = Object.freeze([...classes]);
    Object.freeze(this);
  }

  /** For "hdepth" and "rdepth", or "auto" where it kept just one of those: the surface between each pair of classes, in the data's own units. */
  get surfaces(): SeparatingSurface<Name>[] | undefined {
    const names = this.names ?? Array.from({ length: this.columns }, (_, j) => `x${j}`);
    return methodOf(this.options).describe?.(this.state, { names, classes: this.classes }, this.options);
  }

  /** The class of each point. No other class has a higher score. */
  predict(points: Points): Name[] {
    refuseExtraArguments("predict", arguments, 1);
    return this.labelsOf(this.winners(readQueries(points, this)));
  }

  /** A row for each point and a column for each of `classes`; higher is likelier. */
  scores(points: Points): Table {
    refuseExtraArguments("scores", arguments, 1);
    const queries = readQueries(points, this);
    const columns = this.classes.length;
    const data = new Float64Array(queries.rows * columns);
    this.winners(queries, data);
    return { data, columns };
  }

  /** @internal */
  labelsOf(winners: Int32Array): Name[] {
    const labels = new Array<Name>(winners.length);
    for (let i = 0; i < winners.length; i++) labels[i] = this.classes[winners[i]];
    return labels;
  }

  /** @internal The index in `classes` of each point's class; fills `scores` too, if given. */
  winners(queries: Sample, scores?: Float64Array): Int32Array {
    const classes = this.classes.length;
    return withResident(
      this,
      () => methodOf(this.options).load(this.state, { columns: this.columns, classes }, this.options),
      (judge) => judgeAll(queries, judge, classes, scores),
    );
  }
}

/**
 * Learns to tell the classes apart from the rows of `x` and their `labels`. By default it tries several classifiers
 * on those rows, and combines the best.
 *
 * @example fitClassifier(x, labels).predict([[5.1, 3.5]])
 */
export function fitClassifier<Name extends Label>(
  x: Points,
  labels: Labels<Name>,
  options?: ClassifierOptions,
): Classifier<Name> {
  const choices = readClassifierOptions(options);
  return train(readTraining(x, labels), choices);
}

/** `fitClassifier` on input that has been checked. */
export function train<Name extends Label>(training: Training<Name>, choices: ClassifierChoices): Classifier<Name> {
  const { state, chosen } = methodOf(choices).fit(training, choices);
  return new Classifier(training.sample, training.classes, { ...choices, ...chosen }, state);
}

const savedClasses = v.pipe(
  v.array(v.union([v.string(), v.pipe(v.number(), v.finite()), v.boolean()])),
  v.minLength(2),
  v.maxLength(MOST_CLASSES),
  v.check(
    (labels) => labels.every((label, k) => k === 0 || compareLabels(labels[k - 1], label) < 0),
    "expected distinct labels in order",
  ),
);

export function loadClassifier(saved: Saved): Classifier {
  const choices = readClassifierOptions(saved.options, "model's options");
  const classes = readSaved(savedClasses, saved.classes, "classes");
  const schema = methodOf(choices).saved({ columns: saved.columns, classes: classes.length }, choices);
  return new Classifier(saved, classes, choices, readSaved(schema, saved.state, "state"));
}
