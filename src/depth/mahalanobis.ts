import * as v from "valibot";
import type { Scorer } from "../engine/blocks.js";
import { kernels } from "../engine/instance.js";
import { copySample } from "../engine/memory.js";
import { NULL, type Pointer } from "../engine/pointers.js";
import { checkSpreads } from "../linear/columns.js";
import { fitEllipsoid, savedEllipsoid } from "../linear/ellipsoid.js";
import { loadAffine } from "../linear/matrix.js";
import { estimator, mcdSeed, settleSeed } from "../linear/scatter.js";
import { defineNotion } from "./notion.js";

/** Beyond this many cells, the moments take so long that a state's round trip adds nothing to speak of. */
const FEW_CELLS = 2000;

function scorer(whitening: Pointer<"Affine">): Scorer {
  return (points, count, out) => kernels().mahalanobisDepths(whitening, points, count, out);
}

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

  load: ({ center, whitener }) => scorer(loadAffine(center, whitener)),

  fitAndLoad(sample, options) {
    if (options.estimator === "mcd" || sample.rows <= sample.columns || sample.data.length > FEW_CELLS)
      return undefined;
    checkSpreads([sample]);
    const whitening = kernels().plainWhitening(copySample(sample));
    return whitening === NULL ? undefined : scorer(whitening);
  },
});
