import { doubles, viewDoubles } from "./memory.js";
import { type Doubles, skipDoubles } from "./pointers.js";

/** Columns that are copied together: a cache line of each row. */
const STRIP = 8;

interface Rows {
  data: Float64Array;
  rows: number;
  columns: number;
}

/**
 * Gives the columns of a row-major table one at a time, with only a few of them in the kernels' memory. They must be
 * asked for in order, and each lasts until the next is.
 */
export function columnReader({ data, rows, columns }: Rows): (column: number) => Doubles {
  // An odd length keeps the columns of a strip from competing for one set of the cache.
  const stride = rows | 1;
  const strip = doubles(stride * Math.min(STRIP, columns));
  return (column) => {
    if (column % STRIP === 0) {
      const width = Math.min(STRIP, columns - column);
      transpose(data, column, columns, width, viewDoubles(strip, stride * width), stride);
    }
    return skipDoubles(strip, stride * (column % STRIP));
  };
}

function transpose(
  from: Float64Array,
  first: number,
  step: number,
  width: number,
  to: Float64Array,
  stride: number,
): void {
  for (let cell = first, row = 0; cell < from.length; cell += step, row++)
    for (let j = 0, place = row; j < width; j++, place += stride) to[place] = from[cell + j];
}
