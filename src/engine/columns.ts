import type { Rows } from "./blocks.js";
import { doubles, viewDoubles } from "./memory.js";
import { type Doubles, skipDoubles } from "./pointers.js";

/** Columns that are copied together: a cache line of each row. */
const STRIP = 8;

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
  let [row, cell] = [0, first];
  // Four rows at a time is half as fast again. `| 0` spares the checks for overflow.
  for (; cell + 3 * step < from.length; row += 4, cell += 4 * step) {
    for (let a = cell, place = row; a < cell + width; a++, place = (place + stride) | 0) {
      const b = (a + step) | 0;
      const c = (b + step) | 0;
      to[place] = from[a];
      to[(place + 1) | 0] = from[b];
      to[(place + 2) | 0] = from[c];
      to[(place + 3) | 0] = from[(c + step) | 0];
    }
  }
  for (; cell < from.length; row++, cell += step) for (let j = 0; j < width; j++) to[row + j * stride] = from[cell + j];
}
