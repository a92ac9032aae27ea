import * as v from "valibot";
import { kernels } from "../engine/instance.js";
import { copyDoubles, copySample, doubles, readDoubles, withScratch } from "../engine/memory.js";
import { seed } from "../input/options.js";
import { locateColumns } from "../linear/columns.js";
import { savedNumbers } from "../model/format.js";
import { checkDirections, directions } from "./directions.js";
import { defineNotion } from "./notion.js";

/** What a model of projection depth saves. */
export interface ProjectionState {
  /** Each column's median. */
  center: Float64Array;
  /** Each column's MAD, or what stands in for it. */
  spreads: Float64Array;
  /** For each direction: its weights on x − center, and then the rows' median along it, all divided by their spread. */
  scaledDirections: Float64Array;
}

/** On the line the axis is the only direction there is. */
const directionCount = (columns: number, directions: number): number => (columns > 1 ? directions : 0);

export const projection = defineNotion({
  options: v.strictObject({
    /** How many directions to try besides the columns' axes; 1,000 by default. More give a closer upper bound. */
    directions,
    /** Seeds the choice of directions. The same seed gives the same depths. */
    seed,
  }),

  saved: (columns, options) =>
    v.strictObject({
      center: savedNumbers(columns),
      spreads: savedNumbers(columns),
      scaledDirections: savedNumbers(directionCount(columns, options.directions) * (columns + 1)),
    }),

  fit(sample, options): ProjectionState {
    const { columns } = sample;
    const count = directionCount(columns, options.directions);
    checkDirections(count, columns);
    const center = locateColumns(sample).medians;
    return withScratch(() => {
      const [rows, medians] = [copySample(sample), copyDoubles(center)];
      const spreads = doubles(columns);
      const scaled = doubles(count * (columns + 1));
      kernels().projectionAxisSpreads(rows, medians, spreads);
      if (count > 0) kernels().fitScaledDirections(rows, medians, spreads, count, options.seed, scaled);
      return {
        center,
        spreads: readDoubles(spreads, columns),
        scaledDirections: readDoubles(scaled, count * (columns + 1)),
      };
    });
  },

  load(state, columns) {
    const scaled = copySample({ data: state.scaledDirections, columns: columns + 1 });
    const model = kernels().prepareProjection(copyDoubles(state.center), copyDoubles(state.spreads), scaled);
    return (points, count, out) => kernels().projectionDepths(model, points, count, out);
  },
});
