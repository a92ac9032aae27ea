// The classifiers that "auto" can combine: those whose scores can be read as probabilities.
import { kernels } from "../../engine/instance.js";
import { copyDoubles } from "../../engine/memory.js";
import { rowsByClass, type Training } from "../../input/labels.js";
import { asOptions } from "../../input/options.js";
import { replacingCodes } from "../codes.js";
import { dd } from "../dd/index.js";
import { knn } from "../knn.js";
import { lda } from "../lda.js";
import { type ChoicesOf, type Judge, type Method, type OptionsOf, readMethodOptions, type Shape } from "../method.js";
import type { SettledPriors } from "../priors.js";
import { qda } from "../qda.js";
import { hdepth, rdepth } from "../surface/index.js";

/** Written out, since an inferred type would lose the options' doc comments on its way into the declarations. */
type Members = {
  hdepth: typeof hdepth;
  rdepth: typeof rdepth;
  dd: typeof dd;
  lda: typeof lda;
  qda: typeof qda;
  knn: Method<typeof knn.options>;
};

export const members: Members = { hdepth, rdepth, dd, lda, qda, knn: replacingCodes(knn) };

export type MemberOptions = OptionsOf<typeof members>;
export type MemberChoices = ChoicesOf<typeof members>;

/** What "auto" sets alike for all its members. */
export interface Common {
  priors: SettledPriors;
  seed: number;
}

/** A fitted member. Its scores times `tilt` are in proportion to the classes' probabilities. */
export interface Member {
  state: unknown;
  tilt: Float64Array;
}

export function memberOf(choices: MemberChoices): Method {
  return members[choices.method];
}

/** Checks a member's options, and puts in those of the common ones that it takes. */
export function readMember(options: unknown, common: Partial<Common>, subject = "candidates"): MemberChoices {
  const { entries } = memberOf(readMethodOptions(members, options, subject)).options;
  const taken = Object.entries({ ...common, combine: "coupling" }).filter(([key]) => key in entries);
  return readMethodOptions(members, { ...asOptions(options), ...Object.fromEntries(taken) }, subject);
}

/** A method that takes no priors follows the shares of the classes in its rows, which the tilt corrects. */
export function tiltFor(choices: MemberChoices, training: Training, { priors }: Common): Float64Array {
  if ("priors" in choices) return new Float64Array(priors.length).fill(1);
  return Float64Array.from(rowsByClass(training), (rows, k) => priors[k][1] / rows.length);
}

/** The judge's scores are probabilities. */
export function loadMember({ state, tilt }: Member, shape: Shape, choices: MemberChoices): Judge {
  const judge = memberOf(choices).load(state, shape, choices);
  const factors = copyDoubles(tilt);
  return (points, count, scores, winners) => {
    judge(points, count, scores, winners);
    kernels().tiltScores(scores, count, shape.classes, factors, winners);
    kernels().highestScores(scores, count, shape.classes, winners);
  };
}
