import * as v from "valibot";
import { kernels } from "../engine/instance.js";
import {
  copyDoubles,
  copyInts,
  copySample,
  doubles,
  ints,
  readDoubles,
  readInts,
  withScratch,
} from "../engine/memory.js";
import { counted, InputError } from "../input/errors.js";
import { numberThat, readOptions, seed } from "../input/options.js";
import { type Points, readData, type Sample } from "../input/points.js";
import { MOST_MCD_COLUMNS } from "../linear/mcd.js";
import { dependentColumns } from "../linear/moments.js";
import { estimateScatter } from "../linear/scatter.js";

/** Rows needed beyond the number of columns: one for the mean, one to leave out, and one for a degree of freedom. */
const SPARE_ROWS = 3;

export const outlierOptions = v.strictObject({
  /** The share of clean normal rows to flag; 0.01 by default. */
  falseAlarmRate: v.optional(
    numberThat((rate) => rate > 0 && rate < 1, "a number between 0 and 1"),
    0.01,
  ),
  /** Seeds the search for the bulk of the rows. The same seed gives the same result. */
  seed,
});
export type OutlierOptions = v.InferInput<typeof outlierOptions>;

/** The result of `findOutliers`. */
export interface Outliers {
  /** Each row's Mahalanobis distance from the bulk of the other rows. */
  scores: Float64Array;
  /** The rows whose score is above the cut-off, in order. */
  indices: number[];
  /** The score above which a row is flagged. */
  cutoff: number;
}

/**
 * Flags the rows that lie far from the bulk of the data, which the outliers cannot drag towards themselves. Of clean
 * normal rows, a share of about `falseAlarmRate` is flagged.
 */
export function findOutliers(data: Points, options?: OutlierOptions): Outliers {
  const { falseAlarmRate, seed } = readOptions(outlierOptions, options);
  const sample = readData(data, "data");
  checkShape(sample);
  const { rows } = sample;
  const clean = cleanRows(sample, seed);
  return withScratch(() => {
    const squares = doubles(rows);
    const rank = kernels().deletionDistances(copySample(sample), copyInts(clean), clean.length, squares);
    const cutoff = Math.sqrt(kernels().hotellingCutoff(falseAlarmRate, clean.length - 1, Math.max(rank, 1)));
    const scores = readDoubles(squares, rows).map(Math.sqrt);
    const indices: number[] = [];
    scores.forEach((score, i) => score > cutoff && indices.push(i));
    return { scores, indices, cutoff };
  });
}

function checkShape({ rows, columns }: Sample): void {
  if (columns > MOST_MCD_COLUMNS) {
    throw new InputError(
      "data",
      `outliers are found in up to ${MOST_MCD_COLUMNS} columns, not ${columns}. Use fewer columns.`,
    );
  }
  if (rows < columns + SPARE_ROWS) {
    throw new InputError(
      "data",
      `finding outliers in ${counted(columns, "column")} takes at least ${columns + SPARE_ROWS} rows, not ${rows}. Add rows, or use fewer columns.`,
    );
  }
}

/**
 * The indices of the rows that the bulk is estimated from.
 *
 * A column that is constant in most rows, or follows from the others in them, has no say in which rows are clean. If
 * it had, every 1 of a 0/1 column that is mostly 0 would be infinitely far out.
 */
function cleanRows(sample: Sample, seed: number): Int32Array {
  const { data, rows, columns } = sample;
  const robust = estimateScatter([withoutFarClusters(sample, seed)], { estimator: "mcd", seed });
  const { centers, whitener, support } = robust;
  const dependent = dependentColumns(robust);
  if (dependent.length === columns)
    return withoutWildRows(
      sample,
      dependent,
      new Int32Array(rows).map((_, i) => i),
    );
  if (dependent.length > 0) {
    const free = data.filter((_, cell) => !dependent.includes(cell % columns));
    const clean = cleanRows({ ...sample, data: free, columns: columns - dependent.length, names: undefined }, seed);
    return withoutWildRows(sample, dependent, clean);
  }
  return withScratch(() => {
    const clean = ints(rows + 1);
    const [center, whitening] = [centers[0], whitener].map(copyDoubles);
    return readInts(clean, kernels().findCleanRows(copySample(sample), center, whitening, support!.kept, clean));
  });
}

/** A code in a column that had no say would become that column's variance, and hide all its other values. */
function withoutWildRows(sample: Sample, columns: number[], clean: Int32Array): Int32Array {
  return withScratch(() => {
    const [rows, listed] = [copySample(sample), copyInts(clean)];
    const left = columns.reduce((count, column) => kernels().dropWildRows(rows, column, listed, count), clean.length);
    return left >= sample.columns + SPARE_ROWS ? readInts(listed, left) : clean;
  });
}

/** A tight cluster of outliers could capture the MCD, so it is fitted without any. */
function withoutFarClusters(sample: Sample, seed: number): Sample {
  const { data, columns } = sample;
  return withScratch(() => {
    const out = doubles(data.length);
    const rows = kernels().withoutFarClusters(copySample(sample), seed, out);
    return { ...sample, rows, data: readDoubles(out, rows * columns) };
  });
}
