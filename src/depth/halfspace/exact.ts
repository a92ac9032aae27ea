import { kernels } from "../../engine/instance.js";
import { NULL } from "../../engine/pointers.js";
import { counted, grouped, InputError } from "../../input/errors.js";
import type { Sample } from "../../input/points.js";
import { loadDepthCloud } from "../cloud.js";
import type { DetailsScorer } from "./approximate.js";

/** By number of columns: the most rows for which the deepest point takes no more than a minute or two. */
const MOST_ROWS = [0, Infinity, Infinity, 2_000_000, 50_000, 10_000, 2000, 500, 150];
/** The same for about a millisecond at a typical point. */
const AFFORDABLE_ROWS = [0, Infinity, Infinity, 10_000, 2000, 300, 100, 40];

export function mostRows(columns: number): number {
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

/** For two columns, depths alone come much sooner than depths `withDirections`. */
export function loadExact(
  data: Float64Array,
  columns: number,
  tolerance: number,
  withDirections: boolean,
): DetailsScorer {
  const cloud = loadDepthCloud(data, columns);
  if (columns === 1 && !withDirections) {
    const sorted = kernels().sortedLine(cloud);
    return (points, count, out) => kernels().halfspaceOnLine(cloud, sorted, points, count, out);
  }
  const plane = columns === 2 && !withDirections ? kernels().preparePlane(cloud) : NULL;
  const grid = kernels().prepareGrid(cloud);
  return (...block) => kernels().exactHalfspaceDepths(cloud, grid, plane, tolerance, ...block);
}
