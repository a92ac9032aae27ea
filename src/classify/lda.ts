// Linear discriminant analysis: normal classes with one common scatter.
import * as v from "valibot";
import { kernels } from "../engine/instance.js";
import { copyDoubles } from "../engine/memory.js";
import { splitByClass } from "../input/labels.js";
import type { Sample } from "../input/points.js";
import { loadAffine, rowProducts, transpose } from "../linear/matrix.js";
import type { Scatter } from "../linear/moments.js";
import { estimateScatter, estimator, mcdSeed, settleSeed, singularError, whiten } from "../linear/scatter.js";
import { savedNumbers } from "../model/format.js";
import { defineMethod, judgeByScores } from "./method.js";
import { priors, settlePriors } from "./priors.js";

export const lda = defineMethod({
  options: v.strictObject({ estimator, priors, seed: mcdSeed }),

  // Class k's log-odds at x are weights[k] · (x − center) + offsets[k].
  saved: ({ columns, classes }) =>
    v.strictObject({
      center: savedNumbers(columns),
      weights: savedNumbers(classes * columns),
      offsets: savedNumbers(classes),
    }),

  fit(training, options) {
    const { columns } = training.sample;
    const chosen = { priors: settlePriors(options.priors, training), ...settleSeed(options.estimator, options.seed) };
    const scatter = estimateScatter(splitByClass(training), options);
    const [center] = scatter.centers;
    const shifts = Float64Array.from(
      scatter.centers.flatMap((own) => Array.from(own, (value, j) => value - center[j])),
    );
    const whitener = commonWhitener(scatter, shifts, training.sample);
    const whitened = rowProducts(shifts, whitener, columns);
    const offsets = Float64Array.from(chosen.priors, ([, prior], k) => {
      const mean = whitened.subarray(k * columns, (k + 1) * columns);
      return kernels().log(prior) - rowProducts(mean, mean, columns)[0] / 2;
    });
    const weights = rowProducts(whitened, transpose(whitener, columns), columns);
    return { state: { center, weights, offsets }, chosen };
  },

  load(state, shape) {
    const logOdds = loadAffine(state.center, state.weights);
    const offsets = copyDoubles(state.offsets);
    return judgeByScores((points, count, scores) => {
      kernels().mapPoints(logOdds, points, count, scores);
      kernels().posteriors(scores, count, shape.classes, offsets);
    }, shape);
  },
});

/** Ignores a redundant column, such as the last of a set of dummies, but not one that still separates the classes. */
function commonWhitener({ centers, matrix, support }: Scatter, shifts: Float64Array, sample: Sample): Float64Array {
  const { whitener, dependent } = whiten(matrix, sample.columns);
  if (dependent.length === 0) return whitener;
  const byColumn = transpose(shifts, sample.columns);
  const between = rowProducts(byColumn, byColumn, centers.length);
  const redundant = whiten(
    matrix.map((within, cell) => within + between[cell]),
    sample.columns,
  ).dependent;
  // A column that is redundant only in the rows that the MCD kept may still tell the others apart.
  const telling = dependent.find((column) => support !== undefined || !redundant.includes(column));
  if (telling === undefined) return whitener;
  const subject = `${sample.subject}, within classes`;
  throw singularError(matrix, telling, {
    ...sample,
    subject,
    support,
    rows: sample.rows - centers.length + 1,
    instead: 'method "max-depth" or "knn"',
  });
}
