// Finds the rows that the textbook rule takes for the bulk: the MCD's, and those that Hotelling's law lets back in.
//
// The MCD seeks the flattest half of the rows, so ties, repeated rows and exact relations all draw it away from the
// bulk. Ties are blurred, repeats are searched once, and a column that is exact in many rows has no say.
import { kernels } from "../engine/instance.js";
import { copyDoubles, copySample, doubles, ints, readDoubles, readInts, withScratch } from "../engine/memory.js";
import { type Sample, takeColumns, takeRows } from "../input/points.js";
import { mcdOfRows } from "../linear/mcd.js";
import { dependentColumns } from "../linear/moments.js";
import { describeColumns, wildRows } from "./columns.js";

/** Rows needed beyond the number of columns: one for the mean, one to leave out, and one for a degree of freedom. */
export const SPARE_ROWS = 3;
/** An MCD that keeps less than this share of the rows may have collapsed. */
const SUSPECT_SHARE = 0.75;

/** Lists some of a sample's rows. */
type Search = (sample: Sample, seed: number) => Int32Array;

/** The rows that outliers are measured from, in order. */
export function cleanRows(sample: Sample, seed: number): Int32Array {
  return searchUntied(sample, seed, searchCleanRows);
}

/** The rows that the reweighted MCD rests on, in order, or if it has collapsed the clean rows. */
export function mcdInliers(sample: Sample, seed: number): Int32Array {
  return searchUntied(sample, seed, (untied) => {
    const { inliers, flat } = fitMcd(untied, seed);
    return flat.length === 0 ? inliers : searchCleanRows(untied, seed);
  });
}

/** Searches a copy with noise in the columns that have many ties, and without repeated rows. */
function searchUntied(sample: Sample, seed: number, search: Search): Int32Array {
  const { rows, columns } = sample;
  const { blurred, numbers, count } = withScratch(() => {
    const [cells, numbers] = [copyDoubles(sample.data), ints(rows)];
    const copy = kernels().sampleOf(cells, rows, columns);
    kernels().blurTies(copy, seed);
    const count = kernels().numberDistinctRows(copy, numbers);
    return {
      blurred: { ...sample, data: readDoubles(cells, rows * columns) },
      numbers: readInts(numbers, rows),
      count,
    };
  });
  if (count === rows || count < columns + SPARE_ROWS) return search(blurred, seed).sort();
  const distinct = new Int32Array(count);
  numbers.forEach((number, row) => (distinct[number] = row));
  const found = new Set(search(takeRows(blurred, distinct), seed));
  return numbers.map((_, row) => row).filter((row) => found.has(numbers[row]));
}

/** The MCD, and the columns that are constant or follow from the others in the rows that it has collapsed onto. */
function fitMcd(sample: Sample, seed: number): ReturnType<typeof mcdOfRows> & { flat: number[] } {
  const { rows, columns } = sample;
  const fit = mcdOfRows(sample.data, columns, seed);
  const flat = dependentColumns(fit);
  if (flat.length > 0 || fit.inliers.length >= SUSPECT_SHARE * rows) return { ...fit, flat };
  // A hyperplane with just under half of all the rows holds most of these.
  return { ...fit, flat: dependentColumns(mcdOfRows(takeRows(sample, fit.inliers).data, columns, seed)) };
}

function searchCleanRows(sample: Sample, seed: number): Int32Array {
  const near = withoutFarClusters(sample, seed);
  const clean = growCleanRows(sample, near, seed);
  // If most of the rows that were taken for a cluster have come back, they were good ones, and the MCD needed them.
  return 2 * (sample.rows - clean.length) < sample.rows - near.rows ? growCleanRows(sample, sample, seed) : clean;
}

/** Starts from the MCD of `start`, which is some or all of the sample's rows. */
function growCleanRows(sample: Sample, start: Sample, seed: number): Int32Array {
  const { rows } = sample;
  const { centers, whitener, inliers, flat } = fitMcd(start, seed);
  if (flat.length > 0) {
    const free = [...centers[0].keys()].filter((column) => !flat.includes(column));
    const clean =
      free.length > 0 ? searchCleanRows(takeColumns(sample, free), seed) : new Int32Array(rows).map((_, row) => row);
    return withoutWildRows(sample, flat, clean);
  }
  return withScratch(() => {
    const clean = ints(rows + 1);
    const [center, whitening] = [centers[0], whitener].map(copyDoubles);
    return readInts(clean, kernels().findCleanRows(copySample(sample), center, whitening, inliers.length, clean));
  });
}

/** A code in a column that had no say would become that column's variance, and hide all its other values. */
function withoutWildRows(sample: Sample, columns: number[], clean: Int32Array): Int32Array {
  const flat = takeColumns(sample, columns);
  const isWild = wildRows(flat, describeColumns(flat).limits);
  const left = clean.filter((row) => !isWild[row]);
  return left.length >= sample.columns + SPARE_ROWS ? left : clean;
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
