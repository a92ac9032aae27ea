import { InputError } from "../input/errors.js";
import { asOptions } from "../input/options.js";
import { auto } from "./auto/index.js";
import { members } from "./auto/members.js";
import { maxDepth } from "./max-depth.js";
import { type ChoicesOf, type Method, type OptionsOf, readMethodOptions } from "./method.js";

/** Every classifier, by name. The first is the default. */
export const methods = { auto, "max-depth": maxDepth, ...members };

export type MethodName = keyof typeof methods;

/** The options of `fitClassifier`. */
export type ClassifierOptions = OptionsOf<typeof methods>;

/** Classifier options with every default filled in. */
export type ClassifierChoices = ChoicesOf<typeof methods>;

export function methodOf(choices: ClassifierChoices): Method {
  return methods[choices.method];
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
