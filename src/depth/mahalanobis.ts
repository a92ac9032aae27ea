import * as v from "valibot";
import { kernels } from "../engine/instance.js";
import { copyDoubles } from "../engine/memory.js";
import { fitEllipsoid, savedEllipsoid } from "../linear/ellipsoid.js";
import { estimator } from "../linear/scatter.js";
import { defineNotion } from "./notion.js";

export const mahalanobis = defineNotion({
  options: v.strictObject({ estimator }),

  saved: savedEllipsoid,

  fit: (sample) => fitEllipsoid(sample, "spatial depth"),

  load(ellipsoid, columns) {
    const center = copyDoubles(ellipsoid.center);
    const whitener = copyDoubles(ellipsoid.whitener);
    return (points, count, out) => kernels().mahalanobisDepths(center, whitener, columns, points, count, out);
  },
});
