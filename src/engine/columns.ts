import { forEachBlock, type Rows } from "./blocks.js";
import { kernels } from "./instance.js";
import { doubles, withScratch } from "./memory.js";
import { type Doubles, skipDoubles } from "./pointers.js";

/** Whole rows copy far faster than parts of them, so a few passes over all of the table are the quickest way. */
const PASSES = 4;

/**
 * Gives the columns of a row-major table one at a time, with only a quarter of them in the kernels' memory. They must
 * be asked for in order, and each lasts until the next is.
 */
export function columnReader(table: Rows): (column: number) => Doubles {
  const { rows, columns } = table;
  const width = Math.ceil(columns / PASSES);
  const held = doubles(rows * width);
  return (column) => {
    if (column % width === 0) {
      const taken = Math.min(width, columns - column);
      const copy = (block: Doubles, count: number, first: number): void =>
        kernels().copyColumns(skipDoubles(block, column), count, columns, taken, skipDoubles(held, first), rows);
      withScratch(() => forEachBlock(table, copy));
    }
    return skipDoubles(held, rows * (column % width));
  };
}
