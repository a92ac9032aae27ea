import * as v from "valibot";
import { kernels } from "../engine/instance.js";
import { copyDoubles, copySample, doubles, readDoubles, withScratch } from "../engine/memory.js";
import { skipDoubles } from "../engine/pointers.js";
import { seed } from "../input/options.js";
import { locateColumns } from "../linear/columns.js";
import { savedNumbers } from "../model/format.js";
import { checkDirections, directions } from "./directions.js";
import { defineNotion } from "./notion.js";

/** What a model of projection depth saves. */
export interface ProjectionState {
  /** Each column's median. */
  center: Float64Array;
  /** Each column's MAD, or what stands in for it. With `skew`, each one's spread above its median, and then below. */
  spreads: Float64Array;
  /**
   * For each direction: its weights on x − center, and then the rows' median along it, all divided by their spread.
   * With `skew`, each direction is followed by its opposite.
   */
  scaledDirections: Float64Array;
}

/** On the line the axis is the only direction there is. */
const directionCount = (columns: number, directions: number): number => (columns > 1 ? directions : 0);
const sides = (skew: boolean): number => (skew ? 2 : 1);

export const projection = defineNotion({
  options: v.strictObject({
    /** How many directions to try besides the columns' axes; 1,000 by default. More give a closer upper bound. */
    directions,
    /** Seeds the choice of directions. The same seed gives the same depths. */
    seed,
    /** Takes a spread for each side of the median, so that a long tail is not outlying as a whole. */
    skew: v.optional(v.boolean("true or false"), false),
  }),

  saved: (columns, { directions, skew }) =>
    v.strictObject({
      center: savedNumbers(columns),
      spreads: savedNumbers(sides(skew) * columns),
      scaledDirections: savedNumbers(sides(skew) * directionCount(columns, directions) * (columns + 1)),
    }),

  fit(sample, { directions, seed, skew }): ProjectionState {
    const { columns } = sample;
    const count = directionCount(columns, directions);
    checkDirections(count, columns);
    const center = locateColumns(sample).medians;
    return withScratch(() => {
      const [rows, medians] = [copySample(sample), copyDoubles(center)];
      const spreads = doubles(3 * columns);
      const cells = sides(skew) * count * (columns + 1);
      const scaled = doubles(cells);
      kernels().projectionAxisSpreads(rows, medians, skew, spreads);
      if (count > 0) kernels().fitScaledDirections(rows, medians, spreads, count, seed, skew, scaled);
      return {
        center,
        spreads: readDoubles(skew ? skipDoubles(spreads, columns) : spreads, sides(skew) * columns),
        scaledDirections: readDoubles(scaled, cells),
      };
    });
  },

  load(state, columns, { skew }) {
    const scaled = copySample({ data: state.scaledDirections, columns: columns + 1 });
    const model = kernels().prepareProjection(copyDoubles(state.center), copyDoubles(state.spreads), skew, scaled);
    return (points, count, out) => kernels().projectionDepths(model, points, count, out);
  },
});
