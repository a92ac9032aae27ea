import * as v from "valibot";
import { kernels } from "../../engine/instance.js";
import { InputError } from "../../input/errors.js";
import { savedRows } from "../../model/format.js";
import { loadCloud } from "../cloud.js";
import { defineNotion } from "../notion.js";

export const exact = defineNotion({
  options: v.strictObject({}),

  saved: (columns) => v.strictObject({ data: savedRows(columns) }),

  fit({ data, columns, subject }) {
    if (columns > 2)
      throw new InputError(subject, "exact halfspace depth takes one or two columns. Use spatial depth.");
    return { data };
  },

  load({ data }, columns) {
    const cloud = loadCloud(data, columns);
    if (columns === 1) {
      const sorted = kernels().sortedLine(cloud);
      return (points, count, out) => kernels().halfspaceOnLine(cloud, sorted, points, count, out);
    }
    const plane = kernels().preparePlane(cloud);
    return (points, count, out) => kernels().planarHalfspaceDepths(plane, points, count, out);
  },
});
