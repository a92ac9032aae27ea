import * as v from "valibot";
import type { Scorer } from "../../engine/blocks.js";
import { kernels } from "../../engine/instance.js";
import { doubles, withScratch } from "../../engine/memory.js";
import { type Doubles, NULL } from "../../engine/pointers.js";
import { counted, grouped, InputError } from "../../input/errors.js";
import { numberThat } from "../../input/options.js";
import type { Sample } from "../../input/points.js";
import { savedRows } from "../../model/format.js";
import { loadDepthCloud } from "../cloud.js";
import { defineNotion } from "../notion.js";

/** By number of columns: the most rows for which the deepest point takes no more than a minute or two. */
const MOST_ROWS = [0, Infinity, Infinity, 2_000_000, 50_000, 10_000, 2000, 500, 150];
/** The same for about a millisecond at a typical point. */
const AFFORDABLE_ROWS = [0, Infinity, Infinity, 10_000, 2000, 300, 100, 40];

function mostRows(columns: number): number {
  return MOST_ROWS[columns] ?? 0;
}

/** Refuses a sample that the exact search, in `dimensions` dimensions, could not finish in reasonable time. */
export function checkExactLimit(
  { rows, columns, subject }: Sample,
  dimensions: number,
  task: string,
  remedy: string,
): void {
  const most = mostRows(dimensions);
  if (rows <= most) return;
  const widest = MOST_ROWS.length - 1 - (dimensions - columns);
  const limit = most > 0 ? `${counted(most, "row")} of ${counted(columns, "column")}` : counted(widest, "column");
  throw new InputError(
    subject,
    `${task} is limited to ${limit}, and this is ${grouped(rows)} by ${columns}. ${remedy}`,
  );
}

/** Whether a classifier, which scores many points, can take the exact solver by default. */
export function exactIsAffordable(rows: number, columns: number): boolean {
  return rows <= (AFFORDABLE_ROWS[columns] ?? 0);
}

const options = v.strictObject({
  /** How far above the true depth the result may be, which saves time; 0 by default. */
  tolerance: v.optional(
    numberThat((tolerance) => tolerance >= 0 && tolerance < 1, "a number from 0 up to 1"),
    0,
  ),
});

type Options = v.InferOutput<typeof options>;

export const exact = defineNotion({
  options,

  saved: (columns) =>
    v.strictObject({
      data: v.pipe(
        savedRows(columns),
        v.check((data) => data.length <= mostRows(columns) * columns, "too many rows for the exact solver"),
      ),
    }),

  fit(sample) {
    checkExactLimit(
      sample,
      sample.columns,
      "exact halfspace depth",
      'Ask for solver "smoothed", "directions" or "annealing".',
    );
    return { data: sample.data };
  },

  load(state, columns, options): Scorer {
    if (columns > 2) {
      const solve = loadExactDetails(state, columns, options);
      return (points, count, out) => withScratch(() => solve(points, count, out, doubles(count * columns)));
    }
    const cloud = loadDepthCloud(state.data, columns);
    if (columns === 1) {
      const sorted = kernels().sortedLine(cloud);
      return (points, count, out) => kernels().halfspaceOnLine(cloud, sorted, points, count, out);
    }
    const plane = kernels().preparePlane(cloud);
    const grid = kernels().prepareGrid(cloud);
    return (points, count, out) => {
      kernels().planarHalfspaceDepths(cloud, plane, points, count, out);
      if (grid !== NULL) kernels().correctDepthsInGrid(grid, points, count, out);
    };
  },
});

/** Like `exact.load`, but the scorer writes a minimising direction for each point too. */
export function loadExactDetails(
  { data }: { data: Float64Array },
  columns: number,
  { tolerance }: Options,
): (points: Doubles, count: number, depths: Doubles, directions: Doubles) => void {
  const cloud = loadDepthCloud(data, columns);
  const grid = kernels().prepareGrid(cloud);
  return (points, count, depths, directions) =>
    kernels().exactHalfspaceDepths(cloud, grid, tolerance, points, count, depths, directions);
}
