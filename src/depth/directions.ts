import * as v from "valibot";
import { counted, InputError } from "../input/errors.js";
import { wholeNumber } from "../input/options.js";

/** A hundred times the default, past which more directions hardly lower a depth. */
const MOST_DIRECTIONS = 100_000;
/** Directions × columns: 128 MB of doubles. */
const MOST_CELLS = 2 ** 24;

/** How many data-driven directions to draw (assembly/depth/directions.ts). */
export const directions = v.optional(wholeNumber(1, MOST_DIRECTIONS), 1000);

export function checkDirections(count: number, columns: number): void {
  const most = Math.floor(MOST_CELLS / columns);
  if (count > most) {
    throw new InputError(
      "options",
      `${counted(columns, "column")} leave room for ${counted(most, "direction")}, not ${count}. Lower directions.`,
    );
  }
}
