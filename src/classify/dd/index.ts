// The DD classifier (Li, Cuesta-Albertos and Liu 2012): a point becomes its depths in the classes, and R-depth surfaces
// separate those. Unlike maximum depth, the surfaces can allow for unequal priors and unequal scatter.
import * as v from "valibot";
import { kernels } from "../../engine/instance.js";
import { doubles } from "../../engine/memory.js";
import { seed } from "../../input/options.js";
import { scalingKind } from "../../linear/scaling.js";
import { depth, fitClassDepths, predictorFromDepths, savedClassDepths } from "../class-depths.js";
import { replacingCodes } from "../codes.js";
import { readGroups } from "../folds.js";
import { defineMethod } from "../method.js";
import { priors, settlePriors } from "../priors.js";
import { checkSurfaceLimits, combine, degree, fitPairs, loadSurfaces, savedSurfaces } from "../surface/pairwise.js";
import { fitWithoutFolds } from "../surface/smoothed.js";
import { depthFloor, plotTraining } from "./plot.js";

/** Beyond this, quadratic surfaces have too many terms to be the default. */
const MOST_QUADRATIC_CLASSES = 12;

const method = defineMethod({
  options: v.strictObject({
    /**
     * The options of `fitDepth`; spatial depth by default. Without a `solver`, the fit picks one that it can afford.
     */
    depth,
    /**
     * One scaling for all classes before distances are measured: "iqr" (the default), "covariance", "mcd" or "none".
     */
    prescale: scalingKind,
    /** The degree of the surfaces between the depths: 2 by default, or 1 with many classes. */
    degree: v.optional(degree),
    /** How the pairs of classes decide: by "voting" (the default), or by "coupling", which gives probabilities. */
    combine,
    /** How common each class is: its share of the rows by default, "equal", or a [label, weight] pair for each. */
    priors,
    /** Seeds the folds on which the fit tests itself; 2005 by default. */
    seed,
  }),

  saved: (shape, options) =>
    v.pipe(
      v.strictObject({
        classes: savedClassDepths(shape, options.depth),
        surfaces: savedSurfaces({ ...shape, columns: shape.classes }, options.degree ?? 1),
      }),
      v.check(() => options.degree !== undefined, "expected degree among the options"),
    ),

  fit(training, options) {
    const classes = training.classes.length;
    const degree = options.degree ?? (classes <= MOST_QUADRATIC_CLASSES ? 2 : 1);
    checkSurfaceLimits({ columns: classes, classes }, degree);
    const priors = settlePriors(options.priors, training);
    const { state, choices } = fitClassDepths(training, options.depth, options.prescale, options.seed);
    const { plot, groups } = plotTraining(training, readGroups(training, priors, options.seed), state, choices);
    const surfaces = fitPairs(plot, groups, degree, "rdepth", fitWithoutFolds);
    return { state: { classes: state, surfaces }, chosen: { depth: choices, degree, priors } };
  },

  load(state, shape, options) {
    const { classes } = shape;
    const score = loadSurfaces(state.surfaces, { classes, columns: classes }, options.degree!, options.combine);
    const floor = depthFloor(state.classes, shape.columns);
    return predictorFromDepths(state.classes, shape, options.depth, (table, count) => {
      const places = doubles(count * classes);
      const scores = doubles(count * classes);
      kernels().plotDepths(table, count * classes, floor, places);
      score(places, count, scores);
      kernels().replaceDepths(table, count, classes, scores);
    });
  },
});

export const dd = replacingCodes(method);
