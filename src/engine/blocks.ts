import { doubles, readDoubles, writeDoubles } from "./memory.js";
import type { Doubles } from "./pointers.js";

/** Cells in a block: few enough to stay in the cache, so that any number of points needs the same memory. */
const BLOCK_CELLS = 1 << 14;

/** A loaded model at work: reads `count` row-major points, and writes its results for them to `out`. */
export type Scorer = (points: Doubles, count: number, out: Doubles) => void;

/** A row-major table. */
export interface Rows {
  data: Float64Array;
  rows: number;
  columns: number;
}

/** The most rows that `forEachBlock` hands over at once. */
export function blockRows({ rows, columns }: Rows): number {
  return Math.min(rows, Math.max(Math.floor(BLOCK_CELLS / columns), 64));
}

/** Copies the points in, one block at a time, and visits each block with the index of its first row. */
export function forEachBlock(points: Rows, visit: (block: Doubles, count: number, first: number) => void): void {
  const { data, rows, columns } = points;
  const size = blockRows(points);
  const block = doubles(size * columns);
  for (let first = 0; first < rows; first += size) {
    const count = Math.min(size, rows - first);
    writeDoubles(block, count === rows ? data : data.subarray(first * columns, (first + count) * columns));
    visit(block, count, first);
  }
}

/** One number for each of the points. */
export function scoreAll(points: Rows, score: Scorer): Float64Array {
  const results = new Float64Array(points.rows);
  const out = doubles(blockRows(points));
  forEachBlock(points, (block, count, first) => {
    score(block, count, out);
    readDoubles(out, count, results, first);
  });
  return results;
}
