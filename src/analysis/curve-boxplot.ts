// The functional boxplot of some of a table's curves.
import { functionalBoxplot, type FunctionalBoxplot, type FunctionalBoxplotOptions } from "../curves/boxplot.js";
import { completeCurves, type GriddedCurves } from "../curves/one-grid.js";
import { counted, listed } from "../input/errors.js";
import { type FlatPoints, takeRows } from "../input/points.js";
import type { Curves } from "./curves.js";
import { headerGrid } from "./header-grid.js";

export interface CurveBoxplot {
  box: FunctionalBoxplot;
  /** The curves that took part, over the part of the grid that they all cover. */
  points: FlatPoints & { data: Float64Array };
  grid: number[];
  /** For each of them, its index among the table's curves. */
  members: number[];
}

/** There is none if no curve is whole. `note` hears what is left out. */
export function findBoxplot(
  curves: Curves,
  rows: number[],
  options: FunctionalBoxplotOptions,
  note: (message: string) => void,
): CurveBoxplot | undefined {
  const own: GriddedCurves = { ...curves.values, ...takeRows({ ...curves.values, subject: "data" }, rows) };
  const { points, grid, kept } = completeCurves(own);
  if (kept.length < rows.length) {
    const short = rows.filter((_, i) => !kept.includes(i)).map((row) => curves.nameOf(row));
    note(`leaving out ${counted(short.length, "curve")} that would have to be extended: ${listed(short)}.`);
  }
  if (kept.length === 0) return undefined;
  if (grid.length < own.columns) {
    const [first, last] = [grid[0], grid.at(-1)!].map((at) => curves.frame.names[own.grid.indexOf(at)]);
    note(`drawing only from ${first} to ${last}, as some curves would have to be extended beyond that.`);
  }

  const box = functionalBoxplot(points, { ...options, grid });
  return { box, points, grid, members: kept.map((k) => rows[k]) };
}

/** What the positions along the grid are. With "names", only the columns' names mean anything to the user. */
export function gridAxis({ frame: { names }, values: { grid } }: Curves): "numbers" | "dates" | "names" {
  const { positions, form } = headerGrid(names);
  const isPositions = positions?.every((position, t) => position === grid[t]);
  if (form === "number" || (form === "numbered" && isPositions)) return "numbers";
  return form === "date" && isPositions ? "dates" : "names";
}
