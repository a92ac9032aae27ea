import * as v from "valibot";
import { kernels } from "../engine/instance.js";
import { counted, InputError } from "../input/errors.js";
import { choice } from "../input/options.js";
import { savedRows } from "../model/format.js";
import { loadCloud } from "./cloud.js";
import { defineNotion } from "./notion.js";

export const simplicial = defineNotion({
  options: v.strictObject({ solver: choice("exact") }),

  saved: (columns) => v.strictObject({ data: savedRows(columns, columns + 1) }),

  fit({ data, rows, columns, subject }) {
    if (columns > 2)
      throw new InputError(subject, "exact simplicial depth takes one or two columns. Use spatial depth.");
    if (rows <= columns) {
      throw new InputError(
        subject,
        `a simplex in ${counted(columns, "column")} needs ${columns + 1} rows, not ${rows}. Add rows, or use halfspace or spatial depth.`,
      );
    }
    return { data };
  },

  load({ data }, columns) {
    const cloud = loadCloud(data, columns);
    if (columns === 2) return (points, count, out) => kernels().planarSimplicialDepths(cloud, points, count, out);
    const sorted = kernels().sortedLine(cloud);
    return (points, count, out) => kernels().simplicialOnLine(cloud, sorted, points, count, out);
  },
});
