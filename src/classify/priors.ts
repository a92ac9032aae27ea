import * as v from "valibot";
import { InputError, listed, show } from "../input/errors.js";
import { type Label, type Training } from "../input/labels.js";
import { numberThat } from "../input/options.js";
import { classSizes } from "./folds.js";

/** Products of smaller weights would underflow. */
const LEAST_PRIOR = 1e-100;

const weighted = v.strictTuple([
  v.union([v.string(), v.number(), v.boolean()]),
  numberThat((weight) => weight > 0 && weight < Infinity, "a positive number"),
]);

/** The class shares if left out. */
export const priors = v.optional(
  v.union(
    [v.literal("equal"), v.array(weighted)],
    '"equal", or a [label, weight] pair for each class with a positive weight',
  ),
);

type Priors = v.InferOutput<typeof priors>;

/** A `[label, probability]` pair for each class, in the classes' order. */
export type SettledPriors = [Label, number][];

/** The priors as probabilities that add up to 1. */
export function settlePriors(given: Priors, training: Training): SettledPriors {
  // Dividing by a power of two rounds nothing, and 1,024 is more than there can be classes, so the sum stays finite.
  const weights = classWeights(given, training).map((weight) => weight / 1024);
  const total = weights.reduce((sum, weight) => sum + weight);
  const faint = weights.findIndex((weight) => !(weight / total >= LEAST_PRIOR));
  if (faint >= 0) {
    throw new InputError(
      "priors",
      `class ${show(training.classes[faint])} has less than ${LEAST_PRIOR} of the weight. Raise its weight, or remove its rows.`,
    );
  }
  return training.classes.map((label, k) => [label, weights[k] / total]);
}

function classWeights(given: Priors, training: Training): number[] {
  const { classes } = training;
  if (given === undefined) return classSizes(training.labels, classes.length);
  if (given === "equal") return classes.map(() => 1);

  const remedy = `Give one [label, weight] pair for each of ${listed(classes)}.`;
  const stranger = given.find(([label]) => !classes.includes(label));
  if (stranger) throw new InputError("priors", `there is no class ${show(stranger[0])}. ${remedy}`);
  return classes.map((label) => {
    const pairs = given.filter(([other]) => other === label);
    if (pairs.length !== 1)
      throw new InputError("priors", `class ${show(label)} has ${pairs.length} weights. ${remedy}`);
    return pairs[0][1];
  });
}
