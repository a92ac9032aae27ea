// The minimum covariance determinant estimate (assembly/linear/mcd), which up to half of the rows cannot spoil.
import { kernels } from "../engine/instance.js";
import { copySample, doubles, ints, readDoubles, readInts, withScratch } from "../engine/memory.js";
import { InputError } from "../input/errors.js";
import { type Sample, takeRows } from "../input/points.js";
import { locateColumns, residuals } from "./columns.js";
import { dependentColumns, type Scatter } from "./moments.js";

/** The search costs O(d³) a step, and takes some seconds at this width. */
const MOST_COLUMNS = 200;

export function checkMcdColumns({ columns, subject }: Sample, instead: string): void {
  if (columns > MOST_COLUMNS)
    throw new InputError(
      subject,
      `"mcd" takes up to ${MOST_COLUMNS} columns, not ${columns}. Use fewer columns, or ${instead}.`,
    );
}

/** One centre for each group, and the scatter of all the rows about their centres. It needs more rows than columns. */
export function mcdScatter(groups: readonly Sample[], seed: number): Scatter {
  const [{ columns }] = groups;
  checkMcdColumns(groups[0], "leave that option out");
  if (groups.length === 1) return mcdOfRows(groups[0].data, columns, seed);

  // With fewer than two rows a column, a group's own MCD would keep nearly all of them, and resist nothing.
  const own = groups.map((group) => (group.rows > 2 * columns ? mcdOfRows(group.data, columns, seed) : undefined));
  let centers = groups.map((group, k) => own[k]?.centers[0] ?? locateColumns(group).medians);
  let pooled = mcdOfRows(residuals(groups, centers), columns, seed);
  // A group's MCD that has collapsed onto tied values gives a poor centre, and the errors of such centres would pass for
  // the whole variance of a tied column. The medians of the rows that the pooled MCD keeps have no such error, but
  // would hide a slanting exact fit that shows already.
  if (!isExactFit(pooled) && own.some(isExactFit)) {
    centers = mediansOfInliers(groups, pooled.inliers, centers);
    pooled = mcdOfRows(residuals(groups, centers), columns, seed);
  }
  return { ...pooled, centers: centers.map((center) => center.map((value, j) => value + pooled.centers[0][j])) };
}

const isExactFit = (fit?: Scatter): boolean => fit !== undefined && dependentColumns(fit).length > 0;

/** `inliers` count through the rows of all the groups. A group that has none of them keeps its centre. */
function mediansOfInliers(groups: readonly Sample[], inliers: Int32Array, centers: Float64Array[]): Float64Array[] {
  return groups.map((group, k) => {
    const own = inliers.filter((row) => row >= 0 && row < group.rows);
    inliers = inliers.map((row) => row - group.rows);
    return own.length > 0 ? locateColumns(takeRows(group, own)).medians : centers[k];
  });
}

/** The estimate for one group, with the rows that it rests on, in no order. */
export function mcdOfRows(data: Float64Array, columns: number, seed: number): Scatter & { inliers: Int32Array } {
  return withScratch(() => {
    const center = doubles(columns);
    const matrix = doubles(columns * columns);
    const whitener = doubles(columns * columns);
    const chosen = ints(data.length / columns + 1);
    const kept = kernels().mcdMoments(copySample({ data, columns }), seed, center, matrix, whitener, chosen);
    return {
      centers: [readDoubles(center, columns)],
      matrix: readDoubles(matrix, columns * columns),
      whitener: readDoubles(whitener, columns * columns),
      support: { kept, rows: data.length / columns },
      inliers: readInts(chosen, kept),
    };
  });
}
