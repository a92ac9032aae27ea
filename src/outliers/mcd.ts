// The textbook method for normal data: a row's Mahalanobis distance from the clean rows, with Hotelling's cut-off.
import * as v from "valibot";
import { kernels } from "../engine/instance.js";
import { copyDoubles, copyInts, copySample, doubles, readDoubles, withScratch } from "../engine/memory.js";
import { rowsWhere } from "../input/data.js";
import { counted, InputError } from "../input/errors.js";
import { type Sample, takeRows } from "../input/points.js";
import { checkMcdColumns } from "../linear/mcd.js";
import { savedNumbers } from "../model/format.js";
import { putRows } from "../model/scoring.js";
import { cleanRows, SPARE_ROWS } from "./clean-rows.js";
import { type ColumnScales, describeColumns, loadColumns, savedColumns, wildRows } from "./columns.js";
import { type MethodFit, type OutlierMethod, scoreWith } from "./method.js";

export interface McdState {
  columns: ColumnScales;
  /** The mean of the clean rows, standardised, and the whitener of their covariance. */
  center: Float64Array;
  whitener: Float64Array;
}

export const mcd: OutlierMethod<McdState> = {
  fewestRows: (columns) => columns + SPARE_ROWS,

  fit(sample, seed) {
    const complete = sample.mayHaveGaps ? rowsWhere(sample, (gaps) => gaps === 0) : undefined;
    checkShape(sample, complete?.length ?? sample.rows);
    const whole = complete ? takeRows(sample, complete) : sample;
    const { scales, limits } = describeColumns(whole);
    const fitted = { ...fitComplete(whole, scales, seed), gross: () => wildRows(sample, limits) };
    if (!complete) return fitted;
    const scores = scoreWith(mcd, fitted.state, sample);
    putRows(fitted.scores, complete, 1, scores);
    return { ...fitted, scores };
  },

  load({ columns: scales, center, whitener }, columns) {
    const loaded = loadColumns(scales);
    const ellipsoid = kernels().ellipsoidOf(columns, columns, copyDoubles(center), copyDoubles(whitener));
    return {
      score: (points, count, out) => kernels().ellipsoidScores(loaded, ellipsoid, points, count, out),
      explain: (...block) => kernels().explainEllipsoid(loaded, ellipsoid, ...block),
    };
  },

  saved: (columns) =>
    v.strictObject({
      columns: savedColumns(columns),
      center: savedNumbers(columns),
      whitener: savedNumbers(columns * columns),
    }),
};

function checkShape(sample: Sample, complete: number): void {
  const { columns, subject } = sample;
  checkMcdColumns(sample, 'method "auto"');
  if (complete >= mcd.fewestRows(columns)) return;
  throw new InputError(
    subject,
    `"mcd" in ${counted(columns, "column")} takes at least ${mcd.fewestRows(columns)} rows without a gap, not ${complete}. Use fewer columns, or method "auto".`,
  );
}

function fitComplete(sample: Sample, scales: ColumnScales, seed: number): MethodFit<McdState> {
  const { rows, columns } = sample;
  const clean = cleanRows(sample, seed);
  return withScratch(() => {
    const [squares, center, whitener] = [rows, columns, columns * columns].map(doubles);
    const rank = kernels().deletionDistances(
      copySample(sample),
      copyInts(clean),
      clean.length,
      copyDoubles(scales.scales),
      center,
      whitener,
      squares,
    );
    const dimensions = Math.max(rank, 1);
    return {
      state: {
        columns: scales,
        center: readDoubles(center, columns).map((mean, j) => (mean - scales.centers[j]) / scales.scales[j]),
        whitener: readDoubles(whitener, columns * columns).map(
          (weight, cell) => weight * scales.scales[cell % columns],
        ),
      },
      scores: readDoubles(squares, rows).map(Math.sqrt),
      // That of the logarithm of a normal row's distance.
      leastSpread: 1 / Math.sqrt(2 * (dimensions + 2)),
      cutoff: (rate) => Math.sqrt(kernels().hotellingCutoff(rate, clean.length - 1, dimensions)),
    };
  });
}
