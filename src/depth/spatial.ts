import * as v from "valibot";
import { kernels } from "../engine/instance.js";
import { loadPanels } from "../linear/panels.js";
import { fitScaling, loadScaling, savedScaling, scalingKind } from "../linear/scaling.js";
import { mcdSeed, settleSeed } from "../linear/scatter.js";
import { savedRows } from "../model/format.js";
import { defineNotion } from "./notion.js";

export const spatial = defineNotion({
  options: v.strictObject({
    /**
     * How the units are taken out of the distances: by each column's "iqr" (the default), "covariance", "mcd" or
     * "none".
     */
    standardize: scalingKind,
    /** Seeds the search of `standardize: "mcd"`. */
    seed: mcdSeed,
  }),

  settle: (options) => ({ ...options, ...settleSeed(options.standardize, options.seed) }),

  measuresDistances: true,

  // Under a covariance a row changes the whitening too, so its part in a depth cannot simply be taken out.
  ownShare: (rows, _, { standardize }) => (standardize === "iqr" || standardize === "none" ? 1 / rows : undefined),

  saved: (columns) => v.strictObject({ data: savedRows(columns), scaling: savedScaling(columns) }),

  fit: (sample, { standardize, seed }, prescaled) => ({
    data: sample.data,
    // A column that is constant in one class keeps the scale that the classifier gave it for all of them.
    scaling: fitScaling(sample, standardize, prescaled ? 1 : undefined, seed),
  }),

  load(state, columns) {
    const rows = state.data.length / columns;
    const scaling = loadScaling(state.scaling);
    const panels = loadPanels(state.data, columns, scaling);
    return (points, count, out) => kernels().spatialDepths(panels, rows, scaling, points, count, out);
  },
});
