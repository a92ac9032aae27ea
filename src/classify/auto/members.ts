// The classifiers that "auto" can combine: those whose scores can be read as probabilities.
import { kernels } from "../../engine/instance.js";
import { copyDoubles } from "../../engine/memory.js";
import type { Training } from "../../input/labels.js";
import { asOptions } from "../../input/options.js";
import { replacingCodes } from "../codes.js";
import { type CurveChoices, onCurves } from "../curves.js";
import { dd } from "../dd/index.js";
import { classSizes } from "../folds.js";
import { knn } from "../knn.js";
import { lda } from "../lda.js";
import {
  type ChoicesOf,
  type BlockPredictor,
  type Method,
  type OptionsOf,
  readMethodOptions,
  type Shape,
} from "../method.js";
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

/** The options that "auto" sets alike for all its members. */
export interface CommonOptions extends Pick<CurveChoices, "curves" | "grid"> {
  priors: SettledPriors;
  seed: number;
}

/** A fitted member. Its scores times `priorCorrection` are in proportion to the classes' probabilities. */
export interface Member {
  state: unknown;
  priorCorrection: Float64Array;
}

export function memberOf(choices: MemberChoices): Method {
  return onCurves(members[choices.method], choices);
}

/** Checks a member's options, and puts in those of the common ones that it takes. */
export function readMember(options: unknown, common: Partial<CommonOptions>, subject = "candidates"): MemberChoices {
  const given = { curves: common.curves, grid: common.grid, ...asOptions(options, subject) };
  const { entries } = memberOf(readMethodOptions(members, given, subject)).options;
  const taken = Object.entries({ ...common, combine: "coupling" }).filter(([key]) => key in entries);
  return readMethodOptions(members, { ...given, ...Object.fromEntries(taken) }, subject);
}

/**
 * A factor for each class: its prior over its number of rows, for a method that takes no priors and so follows those
 * numbers.
 */
export function priorCorrectionFor(
  choices: MemberChoices,
  training: Training,
  { priors }: CommonOptions,
): Float64Array {
  if ("priors" in choices) return new Float64Array(priors.length).fill(1);
  return Float64Array.from(classSizes(training.labels, priors.length), (size, k) => priors[k][1] / size);
}

/** Loads a member, so that its scores are probabilities under the common priors. */
export function loadMember({ state, priorCorrection }: Member, shape: Shape, choices: MemberChoices): BlockPredictor {
  const predict = memberOf(choices).load(state, shape, choices);
  const factors = copyDoubles(priorCorrection);
  return (points, count, scores, winners) => {
    predict(points, count, scores, winners);
    kernels().correctForPriors(scores, count, shape.classes, factors, winners);
    kernels().highestScores(scores, count, shape.classes, winners);
  };
}
