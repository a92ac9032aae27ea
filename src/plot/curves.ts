// What the marks for curves share: long data go in, and come out as a table with a curve a row.
import type * as Plot from "@observablehq/plot";
import { type CompleteCurves, completeCurves, onOneGrid, traceOf } from "../curves/one-grid.js";
import { InputError } from "../input/errors.js";
import { groupRows } from "./series.js";

export interface CurveChannels {
  /** The position along a curve, such as a time. */
  x: Plot.ChannelValueSpec;
  /** The curve's value there. */
  y: Plot.ChannelValueSpec;
  /** Says which curve a row belongs to. By default `stroke` or `fill` does. */
  z?: Plot.ChannelValue;
}

export interface GatheredCurves extends CompleteCurves {
  /** The rows of every curve in order of time, also of those that are too short to be `kept`. */
  curves: number[][];
}

export function gatherCurves(
  rows: number[],
  names: ArrayLike<unknown> | undefined,
  timeOf: (row: number) => number,
  valueOf: (row: number) => number,
): GatheredCurves {
  // Two dates are one name if their times are equal.
  const curves = groupRows(rows, (i) => names?.[i]?.valueOf());
  const traces = curves.map((own) => traceOf(own, timeOf, valueOf, refuseClash));
  return { curves, ...completeCurves(onOneGrid(traces, "x")) };
}

function refuseClash(first: number, second: number): never {
  throw new InputError(
    "z",
    `rows ${first} and ${second} give one curve two values at the same x. Give a z that tells the curves apart.`,
  );
}
