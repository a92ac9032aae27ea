import * as v from "valibot";
import { kernels } from "../engine/instance.js";
import { copySample, ints, readInts, withScratch } from "../engine/memory.js";
import { InputError } from "../input/errors.js";
import { choice, numberThat, seed, wholeNumber } from "../input/options.js";
import { type Sample, takeRows } from "../input/points.js";
import { loadPanels } from "../linear/panels.js";
import { fitScaling, loadScaling, savedScaling, type Scaling, scalingKind } from "../linear/scaling.js";
import { mcdSeed, settleSeed } from "../linear/scatter.js";
import { savedRows } from "../model/format.js";
import { defineNotion } from "./notion.js";

/** Enough for a root mean square error of about 0.0015. A localized depth rests on the few near a point, so it takes more. */
const SAMPLES = 640;
const LOCALIZED_SAMPLES = 2000;

/** With fewer than two rows for each, some stand-ins would stand for twice as many as others. All rows are kept then. */
const isSampled = (rows: number, samples: number): boolean => rows >= 2 * samples;

export const spatial = defineNotion({
  options: v.strictObject({
    /**
     * How the units are taken out of the distances: by each column's "iqr" (the default), "covariance", "mcd" or
     * "none".
     */
    standardize: scalingKind,
    /**
     * Localizes the depth, so that it follows several groups or a curved shape: a row at this distance, in standardized
     * units, has 0.61 of the weight of one at the point. Without it, all rows weigh the same.
     */
    bandwidth: v.optional(numberThat((width) => width >= 1e-100 && width <= 1e100, "a positive number")),
    /** "exact" (the default) takes every row; "sampled" takes a few that stand in for them all. */
    solver: choice("exact", "sampled"),
    /** For "sampled": how many rows stand in. The default, 640, gives a typical error of 0.0015. With a `bandwidth` it is 2,000. */
    samples: v.optional(wholeNumber(1, 10_000_000)),
    /** Seeds the choice of rows for "sampled", and the search of `standardize: "mcd"`. */
    seed: mcdSeed,
  }),

  settle(options, subject) {
    const samples = options.bandwidth ? LOCALIZED_SAMPLES : SAMPLES;
    if (options.solver === "sampled") return { samples, seed: seed.default, ...options };
    if (options.samples === undefined) return { ...options, ...settleSeed(options.standardize, options.seed) };
    throw new InputError(
      subject,
      '"samples" is not an option of solver "exact". Remove it, or ask for solver "sampled".',
    );
  },

  measuresDistances: true,

  fixedCostSolver: "sampled",

  // A localized depth is near to a density, and densities compare only in one unit: that of the classifier's `prescale`.
  classDefaults: ({ bandwidth }) => (bandwidth === undefined ? {} : { standardize: "none" as const }),

  // Under a covariance a row changes the whitening too, so its part in a depth cannot simply be taken out.
  ownShare(rows, _, { standardize, samples = rows }) {
    return !isSampled(rows, samples) && (standardize === "iqr" || standardize === "none") ? 1 / rows : undefined;
  },

  saved: (columns) => v.strictObject({ data: savedRows(columns), scaling: savedScaling(columns) }),

  fit(sample, { standardize, samples = sample.rows, seed }, prescaled) {
    // A column that is constant in one class keeps the scale that the classifier gave it for all of them.
    const scaling = fitScaling(sample, standardize, prescaled ? 1 : undefined, seed);
    return { data: isSampled(sample.rows, samples) ? standIns(sample, scaling, samples, seed!) : sample.data, scaling };
  },

  load(state, columns, { bandwidth = Infinity }) {
    const rows = state.data.length / columns;
    const scaling = loadScaling(state.scaling);
    const panels = loadPanels(state.data, columns, scaling);
    return (points, count, out) => kernels().spatialDepths(panels, rows, scaling, bandwidth, points, count, out);
  },
});

function standIns(sample: Sample, scaling: Scaling, count: number, seed: number): Float64Array {
  return withScratch(() => {
    const chosen = ints(count);
    kernels().chooseStandIns(copySample(sample), loadScaling(scaling), count, seed, chosen);
    return takeRows(sample, readInts(chosen, count)).data;
  });
}
