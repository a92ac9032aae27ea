import * as v from "valibot";
import { kernels } from "../engine/instance.js";
import { InputError } from "../input/errors.js";
import { savedRows } from "../model/format.js";
import { loadCloud } from "./cloud.js";
import { defineNotion } from "./notion.js";

/** Time grows as d⁴, to a good part of a second a point at this width. */
const MOST_COLUMNS = 100;

export const zonoid = defineNotion({
  options: v.strictObject({}),

  saved: (columns) =>
    v.pipe(
      v.strictObject({ data: savedRows(columns) }),
      v.check(() => columns <= MOST_COLUMNS, `expected at most ${MOST_COLUMNS} columns`),
    ),

  fit({ data, columns, subject }) {
    if (columns > MOST_COLUMNS) {
      throw new InputError(
        subject,
        `zonoid depth takes up to ${MOST_COLUMNS} columns, not ${columns}. Use spatial or projection depth.`,
      );
    }
    return { data };
  },

  load({ data }, columns) {
    const cloud = loadCloud(data, columns);
    return (points, count, out) => kernels().zonoidDepths(cloud, points, count, out);
  },
});
