import * as v from "valibot";
import { kernels } from "../engine/instance.js";
import { fitEllipsoid, savedEllipsoid } from "../linear/ellipsoid.js";
import { loadAffine } from "../linear/matrix.js";
import { estimator, mcdSeed, settleSeed } from "../linear/scatter.js";
import { defineNotion } from "./notion.js";

export const mahalanobis = defineNotion({
  options: v.strictObject({
    /** "moment" (the default) takes the mean and the covariance; "mcd" takes estimates that outliers cannot distort. */
    estimator,
    /** Seeds the search of `estimator: "mcd"`. */
    seed: mcdSeed,
  }),

  settle: (options) => ({ ...options, ...settleSeed(options.estimator, options.seed) }),

  saved: savedEllipsoid,

  fit: (sample, options) => fitEllipsoid(sample, "spatial depth", options),

  load({ center, whitener }) {
    const whitening = loadAffine(center, whitener);
    return (points, count, out) => kernels().mahalanobisDepths(whitening, points, count, out);
  },
});
