// From a pixel back to the data's own units, in which a fitted classifier takes its points.
import type { Axis } from "./series.js";

/** Enough to double a step from the data's range to any frame's, and then to halve it down to rounding. */
const MOST_STEPS = 300;
/** In pixels: far below what can be seen. */
const CLOSE_ENOUGH = 1e-6;

/** Undoes an axis's scale, and also its `percent` or `transform`. */
export function valueAtPixel({ scale, options: { percent, transform }, given }: Axis): (pixel: number) => number {
  if (!transform) return (pixel) => Number(scale.invert(pixel)) / (percent ? 100 : 1);

  const isDates = given.some((value) => value instanceof Date);
  const pixelOf = (value: number): number => scale(transform(isDates ? new Date(value) : value));
  // Without data, the search starts from 1, which logarithms, roots and reciprocals all take.
  const values = given.map((value) => Number(value ?? NaN)).filter((value) => Number.isFinite(pixelOf(value)));
  const start = values.sort((a, b) => a - b)[values.length >> 1] ?? 1;
  const firstStep = (values.at(-1)! - values[0]) / 2 || 1;
  const known = new Map<number, number>();
  return (pixel) => {
    if (!known.has(pixel))
      known.set(
        pixel,
        minimize((value) => Math.abs(pixelOf(value) - pixel), start, firstStep),
      );
    return known.get(pixel)!;
  };
}

/**
 * A search that needs no bracket, as a transform may be undefined anywhere: a step doubles if it helps, else halves.
 */
function minimize(miss: (value: number) => number, start: number, step: number): number {
  let best = start;
  for (let i = 0, least = miss(best); i < MOST_STEPS && least > CLOSE_ENOUGH; i++) {
    const better = [best + step, best - step].find((value) => miss(value) < least);
    if (better !== undefined) [best, least] = [better, miss(better)];
    step *= better === undefined ? 0.5 : 2;
  }
  return best;
}
