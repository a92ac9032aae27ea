// The points of a picture. Edits make a new cloud, so work under way keeps the one that it started with.
import type { FlatPoints } from "datadepth";
import { evenlySpread } from "#datadepth/plot/layout.js";

export type Pair = readonly [number, number];
/** The ends of each axis. */
export type Bounds = readonly Pair[];

export interface Axis {
  name: string;
  /** The coordinates are then logarithms to base 10. */
  isLog?: boolean;
  /** The coordinates are milliseconds since 1970. */
  holdsDates?: boolean;
  /** In place of round numbers. */
  ticks?: { at: number; text: string }[];
}

export interface Classes {
  /** The column that they come from. */
  column?: string;
  names: readonly string[];
  /** Each row's index in `names`, or −1 for none. */
  labels: Int32Array;
}

export interface Cloud {
  /** x and y for each point. */
  data: Float64Array;
  classes: Classes;
  axes: readonly Axis[];
  /** A frame for the bulk of the points. Edits leave it as it is. */
  bulk: Bounds;
}

/** The rows that have a place on both axes, and which those are. */
export function toCloud(
  axes: readonly (Axis & { values: ArrayLike<number> })[],
  classes: Classes,
): { cloud: Cloud; rows: Int32Array } {
  const [xs, ys] = axes.map(({ values, isLog }) => (isLog ? new Float64Array(values).map(Math.log10) : values));
  const rows = classes.labels.map((_, row) => row).filter((row) => Number.isFinite(xs[row] + ys[row]));
  const data = new Float64Array(2 * rows.length);
  rows.forEach((row, i) => {
    data[2 * i] = xs[row];
    data[2 * i + 1] = ys[row];
  });
  const cloud = {
    data,
    classes: { ...classes, labels: rows.map((row) => classes.labels[row]) },
    axes: axes.map(({ name, isLog, holdsDates }) => ({ name, isLog, holdsDates })),
    bulk: [0, 1].map((j) => bulkRange(data, j)),
  };
  return { cloud, rows };
}

export const sizeOf = ({ data }: Cloud): number => data.length / 2;
export const pointOf = ({ data }: Cloud, i: number): Pair => [data[2 * i], data[2 * i + 1]];

/** With some room to spare at both ends. */
export function padded([low, high]: Pair): Pair {
  if (!(low <= high)) return [0, 1];
  const spare = 0.06 * (high - low || Math.abs(low) || 1);
  return [low - spare, high + spare];
}

/** Of every `step`-th value from `first`, without the gaps. */
export function rangeOf(values: Float64Array, first = 0, step = 1): Pair {
  let [low, high] = [Infinity, -Infinity];
  for (let i = first; i < values.length; i += step) {
    if (values[i] < low) low = values[i];
    if (values[i] > high) high = values[i];
  }
  return [low, high];
}

export const wholeBounds = ({ data }: Cloud): Bounds => [0, 1].map((j) => padded(rangeOf(data, j, 2)));

/** Enough points to place a frame by. */
const FRAMING_POINTS = 5000;

/** The range of a column, but not so wide that a heavy tail squeezes the rest to a dot. */
function bulkRange(data: Float64Array, j: number): Pair {
  const rows = data.length / 2;
  const size = Math.min(rows, FRAMING_POINTS);
  const rowOf = (i: number): number => (size < rows ? Math.floor(evenlySpread(i) * rows) : i);
  const values = Float64Array.from({ length: size }, (_, i) => data[2 * rowOf(i) + j]).sort();
  const [lower, upper] = [0.1, 0.9].map((share) => values[Math.round(share * (size - 1))]);
  const reach = 2 * (upper - lower) || Infinity;
  const [low, high] = rangeOf(data, j, 2);
  const bulk: Pair = [Math.max(low, lower - reach), Math.min(high, upper + reach)];
  // Leaving points out is worth it only if the rest gain twice the room.
  return padded(high - low > 2 * (bulk[1] - bulk[0]) ? bulk : [low, high]);
}

/** The points that pass a test of their index. */
export function subset(cloud: Cloud, test: (i: number) => boolean): Cloud {
  const { data, classes } = cloud;
  const kept = classes.labels.map((_, i) => i).filter(test);
  return {
    ...cloud,
    data: new Float64Array(2 * kept.length).map((_, cell) => data[2 * kept[cell >> 1] + (cell & 1)]),
    classes: { ...classes, labels: kept.map((i) => classes.labels[i]) },
  };
}

/** As the library takes them. */
export const pointsOf = ({ data, axes }: Cloud): FlatPoints & { names: string[] } => ({
  data,
  columns: 2,
  names: axes.map(({ name }) => name),
});

export function classSizes({ classes: { names, labels } }: Cloud): number[] {
  const sizes = names.map(() => 0);
  for (const label of labels) if (label >= 0) sizes[label]++;
  return sizes;
}

export function withMoved(cloud: Cloud, i: number, point: Pair): Cloud {
  const data = cloud.data.slice();
  data.set(point, 2 * i);
  return { ...cloud, data };
}

export function withAdded(cloud: Cloud, coordinates: ArrayLike<number>, label: number): Cloud {
  const data = new Float64Array(cloud.data.length + coordinates.length);
  const labels = new Int32Array(data.length / 2).fill(label);
  data.set(cloud.data);
  data.set(coordinates, cloud.data.length);
  labels.set(cloud.classes.labels);
  return { ...cloud, data, classes: { ...cloud.classes, labels } };
}
