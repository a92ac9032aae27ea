// The H-depth and R-depth classifiers (Ghosh and Chaudhuri 2005): a polynomial surface between each pair of classes.
import * as v from "valibot";
import { withScratch } from "../../engine/memory.js";
import { counted, grouped, InputError } from "../../input/errors.js";
import { choice, seed, wholeNumber } from "../../input/options.js";
import { readGroups } from "../folds.js";
import { defineMethod, judgeByScores, type Method, type Shape } from "../method.js";
import { priors, settlePriors } from "../priors.js";
import { checkExactLimit, fitExact } from "./exact.js";
import { combine, loadSurfaces, pairsOf, savedSurfaces } from "./pairwise.js";
import type { Criterion } from "./path.js";
import { loadTerms, type Surface, termCount, termNames, unscale } from "./polynomial.js";
import { fitSmoothed } from "./smoothed.js";

export const MOST_TERMS = 5000;
export const MOST_PAIRED_CLASSES = 100;

export const degree = wholeNumber(1, 10);

const options = v.strictObject({
  degree: v.optional(degree, 1),
  solver: choice("smoothed", "exact"),
  combine,
  priors,
  seed,
});

export function checkSurfaceLimits({ columns, classes }: Shape, degree: number): void {
  if (classes > MOST_PAIRED_CLASSES) {
    throw new InputError(
      "labels",
      `a surface for each pair of classes is limited to ${MOST_PAIRED_CLASSES} classes, and there are ${grouped(classes)}. Use method "max-depth" or "knn".`,
    );
  }
  if (termCount(columns, degree) > MOST_TERMS) {
    throw new InputError(
      "options",
      `degree ${degree} in ${counted(columns, "column")} is over the limit of ${counted(MOST_TERMS, "term")}. Lower the degree, or use fewer columns.`,
    );
  }
}

function surfaceMethod(criterion: Criterion): Method<typeof options, Surface[]> {
  return defineMethod({
    options,

    saved: (shape, { degree }) => savedSurfaces(shape, degree),

    fit(training, { degree, solver, seed, priors }) {
      const { sample } = training;
      checkSurfaceLimits({ columns: sample.columns, classes: training.classes.length }, degree);
      const chosen = { priors: settlePriors(priors, training) };
      const pairs = pairsOf(readGroups(training, chosen.priors, seed));
      return withScratch(() => {
        const terms = loadTerms(sample.columns, degree);
        if (solver === "smoothed")
          return { state: pairs.map((groups) => fitSmoothed(sample, groups, terms, criterion)[0]), chosen };
        for (const [first, second] of pairs)
          checkExactLimit(criterion, [first.rows.length, second.rows.length], terms.count - 1, sample.subject);
        return { state: pairs.map((groups) => fitExact(sample, groups, terms, criterion)), chosen };
      });
    },

    load: (surfaces, shape, { degree, combine }) =>
      judgeByScores(loadSurfaces(surfaces, shape, degree, combine), shape),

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

export const hdepth = surfaceMethod("hdepth");
export const rdepth = surfaceMethod("rdepth");
