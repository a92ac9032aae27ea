// The positions of a curve's points, and the weights that they give to a mean over the curve.
import * as v from "valibot";
import { isA } from "../../input/built-in.js";
import { counted, InputError } from "../../input/errors.js";
import { isMonotone } from "../../input/frame/header-grid.js";
import { indexed, isList } from "../../input/lists.js";
import { LARGEST_VALUE, MOST_COLUMNS } from "../../input/points.js";

/** The position of each point of a curve, in order: rising or falling numbers, or dates. */
export type Grid = ArrayLike<number> | readonly Date[];

const WANTED = "a list of numbers or dates that only rise or only fall, one for each point of a curve";

const asPosition = (value: unknown): number => (typeof value === "number" || isA("Date", value) ? Number(value) : NaN);

export function isGrid(positions: number[]): boolean {
  return positions.every((at) => Math.abs(at) <= LARGEST_VALUE) && isMonotone(positions);
}

export const grid = v.optional(
  v.pipe(
    v.custom<Grid>((value) => isList(value) && value.length <= MOST_COLUMNS, WANTED),
    v.transform((list) => Array.from(indexed<unknown>(list), asPosition)),
    v.check(isGrid, WANTED),
  ),
);

export const gridOptions = v.strictObject({
  /** The position of each column, if they are unevenly spaced. It weighs means over the grid, and changes no order of ranks. */
  grid,
});

export type GridChoices = v.InferOutput<typeof gridOptions>;

export function checkGrid(positions: readonly number[] | undefined, points: number): void {
  if (positions === undefined || positions.length === points) return;
  throw new InputError(
    "options",
    `grid has ${counted(positions.length, "position")}, but a curve has ${counted(points, "point")}. Give one for each.`,
  );
}

/** The grid that was given, or else 0, 1, 2 and so on. */
export function gridPositions(positions: number[] | undefined, points: number): number[] {
  checkGrid(positions, points);
  return positions ?? Array.from({ length: points }, (_, t) => t);
}

/** Steps that agree this closely are equal but for rounding, as those of 0.1, 0.2, 0.3 are. */
const SAME_STEP = 1e-9;

/**
 * Each point's weight is the stretch that is nearer to it than to its neighbours. An end point reaches as far outwards
 * as inwards, so an even grid gives what no grid does: a weight of exactly 1 everywhere.
 */
export function gridWeights(positions: readonly number[] | undefined, points: number): Float64Array {
  checkGrid(positions, points);
  const even = new Float64Array(points).fill(1);
  if (positions === undefined || points < 3) return even;
  const meanStep = (positions[points - 1] - positions[0]) / (points - 1);
  const weights = even.map((_, t) => {
    const [before, after] = [Math.max(t - 1, 0), Math.min(t + 1, points - 1)];
    return (positions[after] - positions[before]) / (after - before) / meanStep;
  });
  return weights.every((weight) => Math.abs(weight - 1) < SAME_STEP) ? even : weights;
}
