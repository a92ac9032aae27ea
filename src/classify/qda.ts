// Quadratic discriminant analysis: normal classes, each with a scatter of its own.
import * as v from "valibot";
import { kernels } from "../engine/instance.js";
import { copyDoubles, doubles, withScratch } from "../engine/memory.js";
import { splitByClass } from "../input/labels.js";
import { fitEllipsoid, savedEllipsoid } from "../linear/ellipsoid.js";
import { loadAffine } from "../linear/matrix.js";
import { estimator, mcdSeed, settleSeed } from "../linear/scatter.js";
import { savedList, savedNumbers } from "../model/format.js";
import { replacingCodes } from "./codes.js";
import { defineMethod, predictorFromScores } from "./method.js";
import { priors, settlePriors } from "./priors.js";

const method = defineMethod({
  options: v.strictObject({
    /** "moment" (the default) takes means and covariances; "mcd" takes estimates that outliers cannot distort. */
    estimator,
    /** How common each class is: its share of the rows by default, "equal", or a [label, weight] pair for each. */
    priors,
    /** Seeds the search of `estimator: "mcd"`. */
    seed: mcdSeed,
  }),

  // Class k's log-odds at x are offsets[k] less half the squared distance by ellipsoids[k].
  saved: ({ columns, classes }) =>
    v.strictObject({ ellipsoids: savedList(savedEllipsoid(columns), classes), offsets: savedNumbers(classes) }),

  fit(training, options) {
    const { columns } = training.sample;
    const chosen = { priors: settlePriors(options.priors, training), ...settleSeed(options.estimator, options.seed) };
    const ellipsoids = splitByClass(training).map((group) =>
      fitEllipsoid(group, 'method "max-depth" or "knn"', options),
    );
    const offsets = Float64Array.from(ellipsoids, ({ whitener }, k) => {
      let offset = kernels().log(chosen.priors[k][1]);
      for (let j = 0; j < columns; j++) offset += kernels().log(whitener[j * columns + j]);
      return offset;
    });
    return { state: { ellipsoids, offsets }, chosen };
  },

  load(state, shape) {
    const { classes } = shape;
    const whitenings = state.ellipsoids.map(({ center, whitener }) => loadAffine(center, whitener));
    const offsets = copyDoubles(state.offsets);
    return predictorFromScores(
      (points, count, scores) =>
        withScratch(() => {
          const squares = doubles(count);
          whitenings.forEach((whitening, k) => {
            kernels().mappedSquares(whitening, points, count, squares);
            kernels().setColumn(scores, count, classes, k, -1 / 2, squares);
          });
          kernels().posteriors(scores, count, classes, offsets);
        }),
      shape,
    );
  },
});

export const qda = replacingCodes(method, ({ estimator }) => estimator === "mcd");
