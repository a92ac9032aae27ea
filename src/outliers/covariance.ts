import * as v from "valibot";
import { kernels } from "../engine/instance.js";
import { copyInts, copySample, doubles, readDoubles, withScratch } from "../engine/memory.js";
import { type Data, readSample, splitFrameOptions } from "../input/data.js";
import type { FrameOptions } from "../input/frame/features.js";
import { readOptions, seed } from "../input/options.js";
import type { Sample, Table } from "../input/points.js";
import { checkSpreads } from "../linear/columns.js";
import { mcdInliers, SPARE_ROWS } from "./clean-rows.js";
import { fitMethod, screeningCutoff } from "./fit.js";

/** The MCD rests on half of the rows. With fewer than this many for each column, its covariance is mostly noise. */
const ROWS_PER_COLUMN = 3;
/** Beyond this the MCD's search takes seconds. */
const MOST_SEARCHED_COLUMNS = 100;
/** The share of good rows that the reweighted MCD leaves out. */
const TRIMMED = 0.025;

const covarianceOptions = v.strictObject({
  /** Seeds the search for the bulk of the rows. The same seed gives the same result. */
  seed,
});
/** The options of `robustCovariance`. */
export type RobustCovarianceOptions = v.InferInput<typeof covarianceOptions> & FrameOptions;

/** The result of `robustCovariance`. */
export interface RobustCovariance {
  /** The mean of the inliers. */
  center: Float64Array;
  /** Their covariance, scaled to be right for normal data. It has a row and a column for each column of the data. */
  covariance: Table;
  /** The rows that the estimate rests on, in order. */
  inliers: number[];
  /** The share by which the correlations were shrunk towards 0. It is 0 unless there are many columns. */
  shrinkage: number;
}

/**
 * The centre and covariance of the bulk of the rows: the reweighted minimum covariance determinant estimate. With many
 * columns, even more than rows, the correlations are shrunk so that the matrix can be inverted. Of a frame, it uses the
 * numbers in the rows without a gap.
 */
export function robustCovariance(data: Data, options?: RobustCovarianceOptions): RobustCovariance {
  const { chosen, own } = splitFrameOptions(options);
  const { seed } = readOptions(covarianceOptions, own);
  const sample = readSample(data, "data", chosen, { numbersOnly: true, needsCompleteRows: true });
  const { rows, columns } = sample;
  checkSpreads([sample]);
  const isWide = rows < Math.max(ROWS_PER_COLUMN * columns, columns + SPARE_ROWS) || columns > MOST_SEARCHED_COLUMNS;
  const inliers = isWide ? unflaggedRows(sample, seed) : mcdInliers(sample, seed);
  return withScratch(() => {
    const [center, matrix] = [columns, columns * columns].map(doubles);
    const [all, listed] = [copySample(sample), copyInts(inliers)];
    const shrinkage = kernels().trimmedMoments(all, listed, inliers.length, 1 - TRIMMED, isWide, center, matrix);
    return {
      center: readDoubles(center, columns),
      covariance: { data: readDoubles(matrix, columns * columns), columns },
      inliers: Array.from(inliers, (row) => sample.frame?.keptRows?.[row] ?? row),
      shrinkage,
    };
  });
}

function unflaggedRows(sample: Sample, seed: number): Int32Array {
  const fit = fitMethod(sample, { method: "auto", seed });
  const cutoff = screeningCutoff(fit, TRIMMED);
  return Int32Array.from(fit.scores.keys()).filter((row) => fit.scores[row] <= cutoff);
}
