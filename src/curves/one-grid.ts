// Puts curves that have gaps, or times of their own, on one grid. It joins their points by straight lines, and never goes
// past a curve's ends: there the curve keeps its gaps.
import { InputError } from "../input/errors.js";
import { MOST_COLUMNS, type Sample } from "../input/points.js";

/** A curve as it was observed. Its times rise, and it has no gaps. */
export interface Trace {
  times: ArrayLike<number>;
  values: ArrayLike<number>;
}

/** Curves on one grid. Each has NaN before its first time and after its last. */
export interface GriddedCurves {
  data: Float64Array;
  rows: number;
  columns: number;
  grid: number[];
  /** The number of curves that have a value which was not observed. */
  interpolated: number;
}

/**
 * The times of the curves if they share most of them. Otherwise as many times as a typical curve has, as dense as the
 * observations are.
 */
function chooseGrid(traces: readonly Trace[]): number[] {
  const lengths = Int32Array.from(traces, ({ times }) => times.length).sort();
  const most = Math.min(2 * lengths.at(-1)!, MOST_COLUMNS);
  const distinct = new Set<number>();
  for (const { times } of traces)
    for (let k = 0; k < times.length && distinct.size <= most; k++) distinct.add(times[k]);
  if (distinct.size <= most) return [...distinct].sort((a, b) => a - b);

  const all = new Float64Array(lengths.reduce((sum, length) => sum + length));
  traces.reduce((filled, { times }) => (all.set(times, filled), filled + times.length), 0);
  all.sort();
  const count = Math.min(Math.max(lengths[lengths.length >> 1], 2), MOST_COLUMNS);
  const grid = [...new Set(Array.from({ length: count }, (_, t) => all[Math.floor(((t + 0.5) / count) * all.length)]))];
  // An end moves inwards by up to half a step, to take in the curves that just miss it.
  const last = grid.length - 1;
  const [latestStart, earliestEnd] = [(grid[0] + grid[1]) / 2, (grid[last - 1] + grid[last]) / 2];
  for (const { times } of traces) {
    const [start, end] = [times[0], times[times.length - 1]];
    if (start > grid[0] && start < latestStart) grid[0] = start;
    if (end < grid[last] && end > earliestEnd) grid[last] = end;
  }
  return grid;
}

/** Of curves that each cover less than this share of the grid, too few are there at any time to be compared. */
const LEAST_COVER = 0.25;

/** Puts curves on a grid of their own choosing. */
export function onOneGrid(traces: readonly Trace[], subject: string, longestGap?: number): GriddedCurves {
  const grid = chooseGrid(traces);
  const spanned = ({ times }: Trace): number =>
    grid.filter((at) => at >= times[0] && at <= times[times.length - 1]).length;
  const covered = traces.reduce((count, trace) => count + spanned(trace), 0);
  if (covered >= LEAST_COVER * traces.length * grid.length) return onGrid(traces, grid, longestGap);
  throw new InputError(
    subject,
    "the curves hardly overlap in time. Give times that they share, such as the hour of the day or the days since each began.",
  );
}

/** `grid` must rise. A gap of more than `longestGap` of its points stays a gap. */
export function onGrid(traces: readonly Trace[], grid: number[], longestGap = Infinity): GriddedCurves {
  const columns = grid.length;
  const data = new Float64Array(traces.length * columns).fill(NaN);
  const interpolated = traces.filter((trace, i) =>
    interpolate(trace, grid, longestGap, data.subarray(i * columns)),
  ).length;
  return { data, rows: traces.length, columns, grid, interpolated };
}

/** Fills the gaps within curves that are already on a rising grid. It writes over them. */
export function fillGaps({ data, rows, columns }: Sample, grid: number[], longestGap = Infinity): GriddedCurves {
  let interpolated = 0;
  for (let i = 0; i < rows; i++) {
    const curve = data.subarray(i * columns, (i + 1) * columns);
    if (curve.includes(NaN) && interpolate(traceOn(curve, grid), grid, longestGap, curve)) interpolated++;
  }
  return { data, rows, columns, grid, interpolated };
}

export function traceOn(curve: Float64Array, grid: readonly number[]): Trace {
  return {
    times: grid.filter((_, t) => !Number.isNaN(curve[t])),
    values: curve.filter((value) => !Number.isNaN(value)),
  };
}

/** Returns whether any value lay between two observations. */
function interpolate({ times, values }: Trace, grid: number[], longestGap: number, out: Float64Array): boolean {
  let isInterpolated = false;
  for (let t = 0, k = 0, gapStart = 0; t < grid.length; t++) {
    for (; k < times.length && times[k] < grid[t]; k++) gapStart = t;
    if (times[k] === grid[t]) out[t] = values[k];
    else if (k > 0 && k < times.length && !(grid[gapStart + longestGap] < times[k])) {
      out[t] = values[k - 1] + ((values[k] - values[k - 1]) * (grid[t] - times[k - 1])) / (times[k] - times[k - 1]);
      isInterpolated = true;
    }
  }
  return isInterpolated;
}

/**
 * The trace of some rows of a long table, which it sorts by time. A row that repeats another is dropped; `onClash` hears
 * of two that differ only in their values.
 */
export function traceOf(
  rows: number[],
  timeOf: (row: number) => number,
  valueOf: (row: number) => number,
  onClash: (first: number, second: number) => never,
): Trace {
  rows.sort((a, b) => timeOf(a) - timeOf(b));
  const distinct = rows.filter((row, k) => {
    if (k === 0 || timeOf(row) !== timeOf(rows[k - 1])) return true;
    return valueOf(row) === valueOf(rows[k - 1]) ? false : onClash(rows[k - 1], row);
  });
  return { times: distinct.map(timeOf), values: distinct.map(valueOf) };
}

/** The curves that cover a stretch of the grid, cut to it. */
export interface CompleteCurves {
  points: { data: Float64Array; columns: number };
  grid: number[];
  /** The row of each. */
  kept: number[];
}

/** Depths need whole curves. This cuts the grid short, leaves out short curves, or both: whichever keeps the most values. */
export function completeCurves({ data, rows, columns, grid }: GriddedCurves): CompleteCurves {
  const spans = Array.from({ length: rows }, (_, row) => {
    const curve = data.subarray(row * columns, (row + 1) * columns);
    const isPresent = (value: number): boolean => !Number.isNaN(value);
    return { row, start: curve.findIndex(isPresent), end: curve.findLastIndex(isPresent) + 1 };
  }).filter(({ start }) => start >= 0);

  let best = { start: 0, end: columns, values: 0 };
  const byStart = spans.toSorted((a, b) => a.start - b.start);
  const endingAt = new Int32Array(columns + 1);
  byStart.forEach(({ start, end }, k) => {
    endingAt[end]++;
    if (byStart[k + 1]?.start === start) return;
    for (let end = columns, covering = 0; end > start; end--) {
      covering += endingAt[end];
      if (covering * (end - start) > best.values) best = { start, end, values: covering * (end - start) };
    }
  });

  const { start, end } = best;
  const kept = spans.filter((span) => span.start <= start && span.end >= end).map(({ row }) => row);
  const cut = best.values === data.length ? data : new Float64Array(best.values);
  if (cut !== data)
    kept.forEach((row, i) => cut.set(data.subarray(row * columns + start, row * columns + end), i * (end - start)));
  return { points: { data: cut, columns: end - start }, grid: grid.slice(start, end), kept };
}
