import * as v from "valibot";
import { kernels } from "../engine/instance.js";
import { copyDoubles, copySample, doubles, readDoubles, withScratch } from "../engine/memory.js";
import { seed } from "../input/options.js";
import { locateColumns } from "../linear/columns.js";
import { savedNumbers } from "../model/format.js";
import { checkDirections, directions } from "./directions.js";
import { defineNotion } from "./notion.js";

/** On the line the axis is the only direction there is. */
const directionCount = (columns: number, directions: number): number => (columns > 1 ? directions : 0);

export const projection = defineNotion({
  options: v.strictObject({
    /** How many directions to try besides the columns' axes; 1,000 by default. More give a closer upper bound. */
    directions,
    /** Seeds the choice of directions. The same seed gives the same depths. */
    seed,
  }),

  // The columns' medians and spreads, and a row for each direction: see assembly/depth/projection.ts.
  saved: (columns, options) =>
    v.strictObject({
      center: savedNumbers(columns),
      spreads: savedNumbers(columns),
      gauges: savedNumbers(directionCount(columns, options.directions) * (columns + 1)),
    }),

  fit(sample, options) {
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
      return { center, spreads: readDoubles(spreads, columns), gauges: readDoubles(scaled, count * (columns + 1)) };
    });
  },

  load(state, columns) {
    const scaled = copySample({ data: state.gauges, columns: columns + 1 });
    const model = kernels().prepareProjection(copyDoubles(state.center), copyDoubles(state.spreads), scaled);
    return (points, count, out) => kernels().projectionDepths(model, points, count, out);
  },
});
