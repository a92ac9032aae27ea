import * as v from "valibot";
import { kernels } from "../engine/instance.js";
import { copyDoubles } from "../engine/memory.js";
import { fitEllipsoid, savedEllipsoid } from "../linear/ellipsoid.js";
import { estimator, mcdSeed, settleSeed } from "../linear/scatter.js";
import { defineNotion } from "./notion.js";

export const mahalanobis = defineNotion({
  options: v.strictObject({ estimator, seed: mcdSeed }),

  settle: (options) => ({ ...options, ...settleSeed(options.estimator, options.seed) }),

  saved: savedEllipsoid,

  fit: (sample, options) => fitEllipsoid(sample, "spatial depth", options),

  load(ellipsoid, columns) {
    const center = copyDoubles(ellipsoid.center);
    const whitener = copyDoubles(ellipsoid.whitener);
    return (points, count, out) => kernels().mahalanobisDepths(center, whitener, columns, points, count, out);
  },
});
