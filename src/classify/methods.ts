import type * as v from "valibot";
import { asOptions, readKind, readOptions } from "../input/options.js";
import { knn } from "./knn.js";
import { lda } from "./lda.js";
import { maxDepth } from "./max-depth.js";
import type { Method } from "./method.js";
import { qda } from "./qda.js";
import { hdepth, rdepth } from "./surface/index.js";

/** Every classifier, by name. The first is the default. */
export const methods = { "max-depth": maxDepth, hdepth, rdepth, lda, qda, knn };

type Methods = typeof methods;
export type MethodName = keyof Methods;

/** The options of `fitClassifier`. */
export type ClassifierOptions = {
  [Name in MethodName]: { method?: Name } & v.InferInput<Methods[Name]["options"]>;
}[MethodName];

/** Classifier options with every default filled in. */
export type ClassifierChoices = {
  [Name in MethodName]: { method: Name } & v.InferOutput<Methods[Name]["options"]>;
}[MethodName];

export function methodOf(choices: ClassifierChoices): Method {
  return methods[choices.method];
}

export function readClassifierOptions(options: unknown, subject = "options"): ClassifierChoices {
  const method = readKind(methods, "method", options, subject);
  const own = { ...asOptions(options, subject), method: undefined };
  return { method, ...readOptions(methods[method].options, own, `${subject} for "${method}"`) } as ClassifierChoices;
}
