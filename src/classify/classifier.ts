import * as v from "valibot";
import { withResident } from "../engine/memory.js";
import { type Data, splitFrameOptions } from "../input/data.js";
import { InputError } from "../input/errors.js";
import type { FrameOptions } from "../input/frame/features.js";
import type { Frame } from "../input/frame/frame.js";
import { compareLabels, type Label, type Labels, MOST_CLASSES, type Training } from "../input/labels.js";
import { finiteNumber } from "../input/options.js";
import type { Points, Sample, Table } from "../input/points.js";
import { codedColumns, type Columns, deepFreeze, Model, readSaved, readSavedOptions } from "../model/format.js";
import { inputStage } from "../model/input-stage.js";
import { answer, type Kind, type Values } from "../model/kind.js";
import { scoreSample } from "../model/scoring.js";
import { variantsOfEach } from "../model/variant.js";
import { interpolated, readClassified } from "./curves.js";
import { fitTerms } from "./fit-terms.js";
import { classTarget } from "./level-effects.js";
import { predictAll, type SeparatingSurface } from "./method.js";
import type { ClassifierChoices, ClassifierOptions, ClassifierState, FittedChoices, MethodName } from "./methods.js";
import { methodOf, methodVariants, readClassifierOptions } from "./methods.js";
import { type ClassProfile, fitProfiles, savedProfiles, typicalities } from "./typicality.js";

/** A classifier's `surfaces`, by its method. */
type Surfaces<Name extends Label> = {
  [Method in MethodName]: SeparatingSurface<Name>[] | (Method extends "hdepth" | "rdepth" ? never : undefined);
};

/** A fitted classifier. It is immutable plain data: save it with `JSON.stringify`. */
export class Classifier<Name extends Label = Label, Method extends MethodName = MethodName> extends Model<
  FittedChoices<Method>,
  ClassifierState<Method>
> {
  /** Tells it from the other kinds of model. */
  readonly kind = "classifier";
  /** The distinct labels, sorted: booleans, then numbers, then strings. */
  readonly classes: readonly Name[];
  /** Where each class's rows lie, for `typicality`. A model that version 0.1.0 saved has none. */
  readonly profiles?: readonly ClassProfile[];

  /** @internal */
  constructor(
    columns: Columns,
    classes: readonly Name[],
    options: ClassifierChoices<Method>,
    state: unknown,
    profiles?: readonly ClassProfile[],
  ) {
    super(columns, options as FittedChoices<Method>, state as ClassifierState<Method>);
    this.classes = Object.freeze([...classes]);
    this.profiles = deepFreeze(profiles);
    Object.freeze(this);
  }

  /**
   * The surface between each pair of classes, in the data's own units. "hdepth" and "rdepth" have them, and so has
   * "auto" where it kept just one of those.
   */
  get surfaces(): Surfaces<Name>[Method] {
    const { options, state, columns } = this as Classifier;
    const names =
      this.input?.terms?.map(({ name }) => name) ?? this.names ?? Array.from({ length: columns }, (_, j) => `x${j}`);
    return methodOf(options).describe?.(state, { names, classes: this.classes }, options) as Surfaces<Name>[Method];
  }

  /** The class of each point. No other class has a higher score. */
  predict(points: Points): Name[];
  /** The class of each row, whose columns are found by name; null for a row with nothing but gaps. */
  predict(frame: Data): (Name | null)[];
  predict(points: Data): (Name | null)[] {
    return answer(classifierKind, this as Classifier, "predict", points, arguments);
  }

  /** A row for each point and a column for each of `classes`; higher is likelier. */
  scores(points: Data): Table {
    return answer(classifierKind, this as Classifier, "scores", points, arguments);
  }

  /** The p-value of each point in its predicted class: how often a row of that class is as odd. Near 0 means "none of these". */
  typicality(points: Data): Float64Array {
    return answer(classifierKind, this as Classifier, "typicality", points, arguments);
  }

  /** @internal The index in `classes` of each point's class. */
  winners(points: Sample): Int32Array {
    return Int32Array.from(scoreSample(classifierKind, this as Classifier, points, ["predict"]).predict);
  }
}

const savedClasses = v.pipe(
  v.array(v.union([v.string(), finiteNumber, v.boolean()])),
  v.minLength(2),
  v.maxLength(MOST_CLASSES),
  v.check(
    (labels) => labels.every((label, k) => k === 0 || compareLabels(labels[k - 1], label) < 0),
    "expected distinct labels in order",
  ),
);

/** So low a typicality comes by chance in about one row of ten thousand. */
const UNLIKE_ANY_CLASS = 1e-4;

export interface ClassifierInput {
  choices: ClassifierChoices;
  training: Training;
}

export const classifierKind = {
  fitName: "fitClassifier" as const,
  parameters: ["x", "labels"],
  variants: variantsOfEach("method", methodVariants),

  read(x: Data, labels: Labels | string, options?: ClassifierOptions & FrameOptions): ClassifierInput {
    const { chosen, own } = splitFrameOptions(options);
    const choices = readClassifierOptions(own);
    return { choices, training: readClassified(x, labels, chosen, choices) };
  },

  fit: ({ training, choices }): Classifier => train(training, choices),

  describe: ({ classes, options }) => `of ${classes.length} classes with method ${options.method}`,

  ownMembers: ["classes", "profiles"],
  codesFrames: true,
  fillGaps: ({ options }, points) => (options.curves ? interpolated(points, options) : points),

  restore(saved): Classifier {
    const choices = readSavedOptions(readClassifierOptions, saved);
    const classes = readSaved(savedClasses, saved.classes, "classes");
    const shape = { columns: codedColumns(saved), classes: classes.length };
    const state = readSaved(methodOf(choices).saved(shape, choices), saved.state, "state");
    return new Classifier(
      saved,
      classes,
      choices,
      state,
      readSaved(v.optional(savedProfiles(shape)), saved.profiles, "profiles"),
    );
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
    /** The p-value of each point in the class that a classifier predicts for it. */
    typicality: {
      result: (pValues) => pValues,
      columns: () => [{ name: "typicality", cell: (pValues, row) => pValues[row] }],
      flagHelp: 'add a column "typicality": the p-value of each row in its predicted class',
      warning: {
        appliesTo: ({ profiles }) => profiles !== undefined,
        below: UNLIKE_ANY_CLASS,
        describe: (rows) =>
          `${rows} unlike anything in training (typicality under ${UNLIKE_ANY_CLASS}). Check the units; --typicality shows which.`,
      },
    },
  },

  score(model, points, wanted): Record<string, Values> {
    const classes = model.classes.length;
    const scores = wanted.includes("scores") ? new Float64Array(points.rows * classes) : undefined;
    const predict = withResident(
      model,
      () => methodOf(model.options).load(model.state, { columns: codedColumns(model), classes }, model.options),
      (loaded) => predictAll(points, loaded, classes, scores),
    );
    const values: Record<string, Values> = scores ? { predict, scores } : { predict };
    if (!wanted.includes("typicality")) return values;
    if (model.profiles) return { ...values, typicality: typicalities(model.profiles, points, predict) };
    throw new InputError("model", "it was saved without what typicality needs. Fit it again with this release.");
  },
} satisfies Kind<Classifier, ClassifierInput>;

function labelsOf(winners: Values, classes: readonly Label[]): (Label | null)[] {
  const labels = new Array<Label | null>(winners.length);
  for (let i = 0; i < winners.length; i++) labels[i] = classes[winners[i]] ?? null;
  return labels;
}

/**
 * Learns the classes in a frame's column `label` from its other columns, gaps and categories included.
 *
 * @example fitClassifier(penguins, "species", { features: ["mass", "island"] })
 */
export function fitClassifier<Method extends MethodName = "auto">(
  frame: Frame,
  label: string,
  options?: ClassifierOptions & FrameOptions & { method?: Method },
): Classifier<Label, Method>;
/**
 * Learns to tell the classes apart from the rows of `x` and their `labels`. By default it tries several classifiers
 * on those rows, and combines the best.
 *
 * @example fitClassifier(x, labels).predict([[5.1, 3.5]])
 */
export function fitClassifier<Name extends Label>(
  x: Data,
  labels: Labels<Name>,
  options?: ClassifierOptions<"auto"> & FrameOptions,
): Classifier<Name, "auto">;
/**
 * Learns to tell the classes apart from the rows of `x` and their `labels`, by the `method` in the options.
 *
 * @example fitClassifier(x, labels, { method: "hdepth" }).predict([[5.1, 3.5]])
 */
export function fitClassifier<Name extends Label, Method extends MethodName = MethodName>(
  x: Data,
  labels: Labels<Name>,
  options?: ClassifierOptions & FrameOptions & { method?: Method },
): Classifier<Name, Method>;
export function fitClassifier(
  x: Data,
  labels: Labels | string,
  options?: ClassifierOptions & FrameOptions,
): Classifier {
  return classifierKind.fit(classifierKind.read(x, labels, options));
}

/** `fitClassifier` on input that has been checked. A model that is only to be tested needs no profiles. */
export function train<Name extends Label>(
  training: Training<Name>,
  choices: ClassifierChoices,
  withProfiles = true,
): Classifier<Name> {
  const { columns, names, frame } = training.sample;
  const coded = frame && !choices.curves ? fitTerms(training.sample, classTarget(training)) : undefined;
  const numbers = coded ? { ...training, sample: coded.sample } : training;
  const { state, chosen } = methodOf(choices).fit(numbers, choices);
  const profiles = withProfiles ? fitProfiles(numbers) : undefined;
  const input = frame && inputStage(frame, coded?.terms);
  return new Classifier<Name>({ columns, names, input }, training.classes, { ...choices, ...chosen }, state, profiles);
}
