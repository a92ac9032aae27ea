// The H-depth and R-depth classifiers (Ghosh and Chaudhuri 2005): a polynomial surface between each pair of classes.
import * as v from "valibot";
import { withScratch } from "../../engine/memory.js";
import { choice, seed } from "../../input/options.js";
import { replacingCodes } from "../codes.js";
import { readGroups } from "../folds.js";
import { defineMethod, predictorFromScores, type Method } from "../method.js";
import { priors, settlePriors } from "../priors.js";
import { checkExactPairs, fitExact } from "./exact.js";
import { combine, degree, fitPairs, loadSurfaces, pairsOf, savedSurfaces } from "./pairwise.js";
import type { Criterion } from "./path.js";
import { loadTerms, type Surface, termNames, unscale } from "./polynomial.js";
import { fitSmoothed, fitSmoothedWithFolds } from "./smoothed.js";

const options = v.strictObject({
  /** The degree of the polynomial surfaces; 1, a hyperplane, by default. */
  degree: v.optional(degree, 1),
  /** "smoothed" (the default) is quick at any size; "exact" finds the best surface for small data. */
  solver: choice("smoothed", "exact"),
  /** How the pairs of classes decide: by "voting" (the default), or by "coupling", which gives probabilities. */
  combine,
  /** How common each class is: its share of the rows by default, "equal", or a [label, weight] pair for each. */
  priors,
  /** Seeds the folds on which the fit tests itself; 2005 by default. */
  seed,
});

export type SurfaceMethod = Method<typeof options, Surface[]>;

function surfaceMethod(criterion: Criterion): SurfaceMethod {
  return defineMethod({
    options,

    saved: (shape, { degree }) => savedSurfaces(shape, degree),

    fit(training, { degree, solver, seed, priors }) {
      const chosen = { priors: settlePriors(priors, training) };
      const groups = readGroups(training, chosen.priors, seed);
      if (solver === "exact") checkExactPairs(criterion, groups, training.sample, degree);
      const state = fitPairs(training.sample, groups, degree, criterion, solver === "exact" ? fitExact : fitSmoothed);
      return { state, chosen };
    },

    fitWithFolds(training, { degree, solver, seed, priors }) {
      if (solver === "exact") return undefined;
      const chosen = { priors: settlePriors(priors, training) };
      const pairs = fitPairs(
        training.sample,
        readGroups(training, chosen.priors, seed),
        degree,
        criterion,
        fitSmoothedWithFolds,
      );
      const [state, ...folds] = pairs[0].map((_, split) => pairs.map((surfaces) => surfaces[split]));
      return { state, folds, chosen };
    },

    load: (surfaces, shape, { degree, combine }) =>
      predictorFromScores(loadSurfaces(surfaces, shape, degree, combine), shape),

    describe: (surfaces, { names, classes }, { degree }) =>
      withScratch(() => {
        const terms = loadTerms(names.length, degree);
        const named = termNames(names, degree);
        return pairsOf(classes).map((pair, p) => ({
          classes: pair,
          terms: named,
          coefficients: Array.from(unscale(terms, surfaces[p].coefficients, surfaces[p])),
        }));
      }),
  });
}

/** The exact solver's optimum is that of the rows as they are. */
const isSmoothed = ({ solver }: v.InferOutput<typeof options>): boolean => solver === "smoothed";

export const hdepth = replacingCodes(surfaceMethod("hdepth"), isSmoothed);
export const rdepth = replacingCodes(surfaceMethod("rdepth"), isSmoothed);
