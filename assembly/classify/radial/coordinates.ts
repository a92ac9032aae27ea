// Maps each column to a bounded scale without units, by a broken line through some knots, which is level beyond them.
import { create } from "../../core/arena";
import { sortDoubles } from "../../core/sort";
import { countBelow, countUpTo } from "../../core/sorted";
import { Doubles, Ints } from "../../core/span";
import { resistantDeviation } from "../../linear/columns";

/** Between two knots of a rank scale lies at most this share of the rows, or none. */
const RANK_STEP = 1.0 / 64;
/**
 * Coordinates are whole numbers, with about this many to a standard deviation. A change of units then changes none of
 * them, where a last bit would grow in single precision. It is no round number, so that no usual value lies halfway.
 */
const RESOLUTION = 1024 * Math.SQRT2;

export function coordinateUnit(): f64 {
  return RESOLUTION;
}

/** Writes the knots that map values to their mid-ranks, and their levels; returns how many. Sorts `values`. */
export function fitRankScale(values: Doubles, count: i32, knots: Doubles, levels: Doubles): i32 {
  sortDoubles(values, count);
  // Ranks from 0 to 1 have a standard deviation of 1 / √12.
  const range = RESOLUTION * sqrt(12.0);
  let size = 0;
  for (let first = 0, end = 0; first < count; first = end) {
    while (end < count && values[end] == values[first]) end++;
    const level = range * ((0.5 * f64(first + end)) / f64(count) - 0.5);
    if (size >= 2 && level - levels[size - 2] < range * RANK_STEP) size--;
    knots[size] = values[first];
    levels[size++] = level;
  }
  return size;
}

/** Likewise for z-scores, after values far outside the middle eight tenths have been pulled in. */
export function fitClippedScale(values: Doubles, count: i32, knots: Doubles, levels: Doubles): i32 {
  sortDoubles(values, count);
  const lower = values[count / 10];
  const upper = values[count - 1 - count / 10];
  // Where those are all equal, the margin goes by the mean gap of the other values.
  const others = count - countUpTo(values, count, lower) + countBelow(values, count, lower);
  const margin =
    upper > lower
      ? upper - lower
      : (2 * resistantDeviation(values, count, lower, 0) * f64(count)) / f64(max(others, 1));
  const low = max(lower - margin, values[0]);
  const width = min(upper + margin, values[count - 1]) - low;
  knots[0] = low;
  levels[0] = 0;
  if (!(low + width > low)) return 1;

  let sum = 0.0;
  let squares = 0.0;
  let leastStep = 1.0;
  for (let i = 0; i < count; i++) {
    const share = min(max((values[i] - low) / width, 0), 1);
    sum += share;
    squares += share * share;
    if (i > 0 && values[i] > values[i - 1]) leastStep = min(leastStep, (values[i] - values[i - 1]) / width);
  }
  const mean = sum / f64(count);
  // However rare a flag is, its two values lie no more than two units apart.
  const deviation = max(sqrt(max(squares / f64(count) - mean * mean, 0)), leastStep / 2);
  knots[1] = low + width;
  levels[0] = (-RESOLUTION * mean) / deviation;
  levels[1] = (RESOLUTION * (1 - mean)) / deviation;
  return 2;
}

@unmanaged
export class ColumnScales {
  columns: i32 = 0;
  /** By column, the number of knots. */
  sizes: Ints;
  /** The columns' knots, end to end; and the level at each. */
  knots: Doubles;
  levels: Doubles;
}

export function prepareColumnScales(sizes: Ints, columns: i32, knots: Doubles, levels: Doubles): ColumnScales {
  const scales = create<ColumnScales>();
  scales.columns = columns;
  scales.sizes = sizes;
  scales.knots = knots;
  scales.levels = levels;
  return scales;
}

export function toCoordinates(scales: ColumnScales, points: Doubles, count: i32, out: Doubles): void {
  const columns = scales.columns;
  for (let j = 0, first = 0; j < columns; first += scales.sizes[j++]) {
    const knots = scales.knots.from(first);
    const levels = scales.levels.from(first);
    const size = scales.sizes[j];
    for (let cell = j; cell < count * columns; cell += columns)
      out[cell] = nearest(interpolate(knots, levels, size, points[cell]));
  }
}

function interpolate(knots: Doubles, levels: Doubles, size: i32, value: f64): f64 {
  if (value <= knots[0]) return levels[0];
  if (value >= knots[size - 1]) return levels[size - 1];
  let below = 0;
  for (let span = size - 1; span > 1; span -= span >> 1)
    below += select(span >> 1, 0, knots[below + (span >> 1)] <= value);
  return (
    levels[below] + (levels[below + 1] - levels[below]) * ((value - knots[below]) / (knots[below + 1] - knots[below]))
  );
}
