import type * as v from "valibot";
import { InputError } from "../input/errors.js";
import { asOptions } from "../input/options.js";
import type { Variants } from "../model/variant.js";
import { auto } from "./auto/index.js";
import { members } from "./auto/members.js";
import { type CurveChoices, type CurveOptions, onCurves } from "./curves.js";
import { maxDepth } from "./max-depth.js";
import { type Method, readMethodOptions } from "./method.js";

/** Written out, since an inferred type would lose the options' doc comments on its way into the declarations. */
type Methods = { auto: typeof auto; "max-depth": typeof maxDepth } & typeof members;

/** Every classifier, by name. The first is the default. */
export const methods: Methods = { auto, "max-depth": maxDepth, ...members };

export type MethodName = keyof Methods;

const surfaceVariants: Variants = {
  smoothed: {},
  quadratic: { options: { degree: 2, combine: "coupling" } },
  radial: { options: { basis: "radial" } },
  exact: { options: { solver: "exact" }, combinatorial: true },
};

/** How each method can be run, and what may be expected of it. The tests and the survey take every one. */
export const methodVariants: Record<MethodName, Variants> = {
  auto: { default: {}, curves: { options: { curves: true }, dependsOnUnits: true } },
  hdepth: surfaceVariants,
  rdepth: surfaceVariants,
  "max-depth": {
    spatial: {},
    halfspace: { options: { depth: { notion: "halfspace" } }, combinatorial: true },
    simplicial: { options: { depth: { notion: "simplicial" } }, combinatorial: true },
    projection: { options: { depth: { notion: "projection" } } },
    mahalanobis: { options: { depth: { notion: "mahalanobis" } }, inverts: "moment" },
    covariance: { options: { prescale: "covariance" }, inverts: "moment" },
  },
  dd: {
    spatial: {},
    coupling: { options: { combine: "coupling" } },
    halfspace: { options: { depth: { notion: "halfspace" } }, combinatorial: true },
    zonoid: { options: { depth: { notion: "zonoid" } }, combinatorial: true },
    mahalanobis: { options: { depth: { notion: "mahalanobis" } }, inverts: "moment" },
  },
  lda: {
    moment: { mayRefuseFlatData: true },
    mcd: { options: { estimator: "mcd" }, inverts: "mcd" },
  },
  qda: { moment: { inverts: "moment" } },
  knn: {
    iqr: {},
    covariance: { options: { prescale: "covariance" }, inverts: "moment" },
    none: { options: { k: 4, prescale: "none" }, dependsOnUnits: true },
  },
};

type OfMethod<Name> = {
  /** The way to classify. The default, "auto", tries several and combines the best. */
  method: Name;
};

/** The options of `fitClassifier`. */
export type ClassifierOptions<Among extends MethodName = MethodName> = {
  [Name in MethodName]: Partial<OfMethod<Name>> & v.InferInput<Methods[Name]["options"]> & CurveOptions;
}[Among];

/** Classifier options with every default filled in. */
export type ClassifierChoices<Among extends MethodName = MethodName> = {
  [Name in MethodName]: OfMethod<Name> & v.InferOutput<Methods[Name]["options"]> & CurveChoices;
}[Among];

/** A fitted classifier's options. Those of "auto" always list the candidates that it tried. */
export type FittedChoices<Among extends MethodName> = {
  [Name in MethodName]: Name extends "auto" ? Having<ClassifierChoices<"auto">, "candidates"> : ClassifierChoices<Name>;
}[Among];

type Having<Options, Key extends keyof Options> = Options & Required<Pick<Options, Key>>;

/** What a classifier of a method holds, such as the `center`, `weights` and `offsets` of "lda". */
export type ClassifierState<Among extends MethodName = MethodName> = {
  [Name in MethodName]: ReturnType<Methods[Name]["fit"]>["state"];
}[Among];

export function methodOf(choices: ClassifierChoices): Method {
  return onCurves(methods[choices.method], choices);
}

export function readClassifierOptions(options: unknown, subject = "options"): ClassifierChoices {
  const { method, priors } = asOptions(options, subject);
  if (method === "max-depth" && priors !== undefined) {
    throw new InputError(
      subject,
      'maximum depth has no place for priors. Use method "dd", which takes the same depths.',
    );
  }
  return readMethodOptions(methods, options, subject);
}
