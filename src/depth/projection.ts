import * as v from "valibot";
import { kernels } from "../engine/instance.js";
import { copyDoubles, doubles, readDoubles, withScratch } from "../engine/memory.js";
import { seed } from "../input/options.js";
import { locateColumns } from "../linear/columns.js";
import { savedNumbers } from "../model/format.js";
import { checkDirections, directions } from "./directions.js";
import { defineNotion } from "./notion.js";

/** On the line the axis is the only direction there is. */
const gaugeCount = (columns: number, directions: number): number => (columns > 1 ? directions : 0);

export const projection = defineNotion({
  options: v.strictObject({ directions, seed }),

  // See assembly/depth/projection.ts.
  saved: (columns, options) =>
    v.strictObject({
      center: savedNumbers(columns),
      spreads: savedNumbers(columns),
      gauges: savedNumbers(gaugeCount(columns, options.directions) * (columns + 1)),
    }),

  fit(sample, options) {
    const { rows, columns } = sample;
    const count = gaugeCount(columns, options.directions);
    checkDirections(count, columns);
    const center = locateColumns(sample).medians;
    return withScratch(() => {
      const [data, medians] = [sample.data, center].map(copyDoubles);
      const spreads = doubles(columns);
      const gauges = doubles(count * (columns + 1));
      kernels().fitAxes(data, rows, columns, medians, spreads);
      if (count > 0) kernels().fitGauges(data, rows, columns, medians, spreads, count, options.seed, gauges);
      return { center, spreads: readDoubles(spreads, columns), gauges: readDoubles(gauges, count * (columns + 1)) };
    });
  },

  load(state, columns) {
    const [center, spreads, gauges] = [state.center, state.spreads, state.gauges].map(copyDoubles);
    const total = state.gauges.length / (columns + 1);
    const panels = kernels().layOutGauges(gauges, total, columns);
    return (points, count, out) =>
      kernels().projectionDepths(center, spreads, panels, total, columns, points, count, out);
  },
});
