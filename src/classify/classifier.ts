import * as v from "valibot";
import { withResident } from "../engine/memory.js";
import { compareLabels, type Label, type Labels, MOST_CLASSES, readTraining, type Training } from "../input/labels.js";
import type { Points, Sample, Table } from "../input/points.js";
import { type Columns, Model, readSaved, readSavedOptions } from "../model/format.js";
import { answer, type Kind, scoreSample, type Values } from "../model/kind.js";
import { variantsOfEach } from "../model/variant.js";
import { judgeAll, type SeparatingSurface } from "./method.js";
import type { ClassifierChoices, ClassifierOptions, ClassifierState, MethodName } from "./methods.js";
import { methodOf, methodVariants, readClassifierOptions } from "./methods.js";

/** A fitted classifier. It is immutable plain data: save it with `JSON.stringify`. */
export class Classifier<Name extends Label = Label, Method extends MethodName = MethodName> extends Model<
  ClassifierChoices<Method>,
  ClassifierState<Method>
> {
  /** Tells it from the other kinds of model. */
  readonly kind = "classifier";
  /** The distinct labels, sorted: booleans, then numbers, then strings. */
  readonly classes: readonly Name[];

  /** @internal */
  constructor(columns: Columns, classes: readonly Name[], options: ClassifierChoices<Method>, state: unknown) {
    super(columns, options, state as ClassifierState<Method>);
    this.classes = Object.freeze([...classes]);
    Object.freeze(this);
  }

  /**
   * The surface between each pair of classes, in the data's own units. "hdepth" and "rdepth" have them, and so has
   * "auto" where it kept just one of those.
   */
  get surfaces(): SeparatingSurface<Name>[] | undefined {
    const { options, state, columns } = this as Classifier;
    const names = this.names ?? Array.from({ length: columns }, (_, j) => `x${j}`);
    return methodOf(options).describe?.(state, { names, classes: this.classes }, options);
  }

  /** The class of each point. No other class has a higher score. */
  predict(points: Points): Name[] {
    return answer(classifierKind, this as Classifier, "predict", points, arguments);
  }

  /** A row for each point and a column for each of `classes`; higher is likelier. */
  scores(points: Points): Table {
    return answer(classifierKind, this as Classifier, "scores", points, arguments);
  }

  /** @internal The index in `classes` of each point's class. */
  winners(points: Sample): Int32Array {
    return scoreSample(classifierKind, this as Classifier, points, ["predict"]).predict as Int32Array;
  }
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

export interface ClassifierInput {
  choices: ClassifierChoices;
  training: Training;
}

export const classifierKind = {
  fitName: "fitClassifier" as const,
  parameters: ["x", "labels"],
  variants: variantsOfEach("method", methodVariants),

  read: (x: Points, labels: Labels, options?: ClassifierOptions): ClassifierInput => ({
    choices: readClassifierOptions(options),
    training: readTraining(x, labels),
  }),

  fit: ({ training, choices }): Classifier => train(training, choices),

  describe: ({ classes, options }) => `of ${classes.length} classes with method ${options.method}`,

  ownMembers: ["classes"],

  restore(saved): Classifier {
    const choices = readSavedOptions(readClassifierOptions, saved);
    const classes = readSaved(savedClasses, saved.classes, "classes");
    const schema = methodOf(choices).saved({ columns: saved.columns, classes: classes.length }, choices);
    return new Classifier(saved, classes, choices, readSaved(schema, saved.state, "state"));
  },

  outputs: {
    /** The class of each point under a model from `fitClassifier`. */
    predict: {
      result: (winners, { classes }) => labelsOf(winners, classes),
      columns: ({ classes }) => [{ name: "predicted", cell: (winners, row) => classes[winners[row]] }],
    },
    /** A classifier's score for each point and class. */
    scores: {
      width: ({ classes }) => classes.length,
      result: (data, { classes }) => ({ data, columns: classes.length }),
      columns: ({ classes }) =>
        classes.map((label, k) => ({ name: `score_${label}`, cell: (data, row) => data[row * classes.length + k] })),
      flagHelp: 'add a column "score_<class>" for each class',
    },
  },

  score(model, points, wanted): Record<string, Values> {
    const classes = model.classes.length;
    const scores = wanted.includes("scores") ? new Float64Array(points.rows * classes) : undefined;
    const predict = withResident(
      model,
      () => methodOf(model.options).load(model.state, { columns: model.columns, classes }, model.options),
      (loaded) => judgeAll(points, loaded, classes, scores),
    );
    return scores ? { predict, scores } : { predict };
  },
} satisfies Kind<Classifier, ClassifierInput>;

function labelsOf(winners: Values, classes: readonly Label[]): Label[] {
  const labels = new Array<Label>(winners.length);
  for (let i = 0; i < winners.length; i++) labels[i] = classes[winners[i]];
  return labels;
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
  options?: ClassifierOptions<"auto">,
): Classifier<Name, "auto">;
/**
 * Learns to tell the classes apart from the rows of `x` and their `labels`, by the `method` in the options.
 *
 * @example fitClassifier(x, labels, { method: "hdepth" }).predict([[5.1, 3.5]])
 */
export function fitClassifier<Name extends Label, Method extends MethodName = MethodName>(
  x: Points,
  labels: Labels<Name>,
  options?: ClassifierOptions & { method?: Method },
): Classifier<Name, Method>;
export function fitClassifier(x: Points, labels: Labels, options?: ClassifierOptions): Classifier {
  return classifierKind.fit(classifierKind.read(x, labels, options));
}

/** `fitClassifier` on input that has been checked. */
export function train<Name extends Label>(training: Training<Name>, choices: ClassifierChoices): Classifier<Name> {
  const { state, chosen } = methodOf(choices).fit(training, choices);
  return new Classifier<Name>(training.sample, training.classes, { ...choices, ...chosen }, state);
}
