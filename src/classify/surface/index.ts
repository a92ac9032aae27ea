// The H-depth and R-depth classifiers (Ghosh and Chaudhuri 2005): surfaces between the classes, in a basis of
// polynomials, one for each pair, or in the radial basis of ../radial.
import * as v from "valibot";
import { withScratch } from "../../engine/memory.js";
import { InputError } from "../../input/errors.js";
import type { Training } from "../../input/labels.js";
import { choice, seed } from "../../input/options.js";
import { replacingCodes } from "../codes.js";
import { withoutCopies } from "../copies.js";
import { type Group, readGroups } from "../folds.js";
import { predictorFromScores, type Method } from "../method.js";
import { priors, settlePriors } from "../priors.js";
import { fitRadial, loadRadial, type RadialState, savedRadial } from "../radial/index.js";
import { checkExactPairs, fitExact } from "./exact.js";
import { combine, degree, fitPairs, loadSurfaces, pairsOf, savedSurfaces } from "./pairwise.js";
import type { Criterion } from "./path.js";
import { loadTerms, type Surface, termNames, unscale } from "./polynomial.js";
import { fitSmoothed, fitSmoothedWithFolds, fitSmoothedWithoutFirstFold } from "./smoothed.js";

const options = v.strictObject({
  /** "polynomial" (the default) gives surfaces that you can read; "radial" follows any shape, and learns which columns matter. */
  basis: choice("polynomial", "radial"),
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

type Choices = v.InferOutput<typeof options>;

export type SurfaceMethod = Method<typeof options, Surface[] | RadialState>;

function surfaceMethod(criterion: Criterion): SurfaceMethod {
  /** Settles the priors and shuffles the classes, which every way of fitting starts with. */
  function prepare(training: Training, choices: Choices): { groups: Group[]; chosen: Partial<Choices> } {
    if (choices.basis === "radial" && (choices.degree > 1 || choices.solver === "exact"))
      throw new InputError("options", 'degree and solver are for polynomials. Remove them, or remove basis "radial".');
    const priors = settlePriors(choices.priors, training);
    return { groups: readGroups(training, priors, choices.seed), chosen: { priors } };
  }

  return {
    options,

    saved: (shape, { basis, degree }) => (basis === "radial" ? savedRadial(shape) : savedSurfaces(shape, degree)),

    fit(all, choices) {
      const { basis, degree, solver } = choices;
      const { groups, chosen } = prepare(all, choices);
      if (basis === "radial") {
        // Left out beside its copy, a row would flatter the bases that pass through the rows.
        const originals = withoutCopies(all);
        return {
          state: fitRadial(originals, prepare(originals, { ...choices, ...chosen }).groups, criterion).state,
          chosen,
        };
      }
      if (solver === "exact") checkExactPairs(criterion, groups, all.sample, degree);
      return {
        state: fitPairs(all.sample, groups, degree, criterion, solver === "exact" ? fitExact : fitSmoothed),
        chosen,
      };
    },

    fitAndValidate(training, choices) {
      if (choices.solver === "exact") return undefined;
      const { groups, chosen } = prepare(training, choices);
      if (choices.basis === "radial") return { ...fitRadial(training, groups, criterion), chosen };
      const pairs = fitPairs(training.sample, groups, choices.degree, criterion, fitSmoothedWithFolds);
      const [state, ...folds] = pairs[0].map((_, split) => pairs.map((surfaces) => surfaces[split]));
      return { state, folds, chosen };
    },

    fitWithoutFirstFold(training, choices) {
      if (choices.solver === "exact" || choices.basis === "radial") return undefined;
      const { groups } = prepare(training, choices);
      return fitPairs(training.sample, groups, choices.degree, criterion, fitSmoothedWithoutFirstFold);
    },

    load: (state, shape, { degree, combine }) =>
      predictorFromScores(
        Array.isArray(state) ? loadSurfaces(state, shape, degree, combine) : loadRadial(state, shape),
        shape,
      ),

    describe(state, { names, classes }, { degree }) {
      if (!Array.isArray(state)) return undefined;
      return withScratch(() => {
        const terms = loadTerms(names.length, degree);
        const named = termNames(names, degree);
        return pairsOf(classes).map((pair, p) => ({
          classes: pair,
          terms: named,
          coefficients: Array.from(unscale(terms, state[p].coefficients, state[p])),
        }));
      });
    },
  };
}

/** The exact solver's optimum is that of the rows as they are. */
const isSmoothed = ({ solver }: Choices): boolean => solver === "smoothed";

export const hdepth = replacingCodes(surfaceMethod("hdepth"), isSmoothed);
export const rdepth = replacingCodes(surfaceMethod("rdepth"), isSmoothed);
