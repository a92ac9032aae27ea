import { checkGrid } from "../depth/curves/grid.js";
import { type Data, readSample } from "../input/data.js";
import type { FrameOptions } from "../input/frame/features.js";
import type { Sample } from "../input/points.js";
import { putRows } from "../model/scoring.js";

/** Checks curves, one a row. Of a frame it takes the rows that have no gap. */
export function readCurves(curves: Data, chosen: FrameOptions, grid?: readonly number[]): Sample {
  const sample = readSample(curves, "data", chosen, { numbersOnly: true, needsCompleteRows: true, curves: true });
  checkGrid(grid, sample.columns);
  return sample;
}

/** A value for each row of the frame, from those of the rows that were kept. */
export function inFrameRows(values: Float64Array, { rows, frame }: Sample): Float64Array {
  if (!frame?.keptRows) return values;
  const all = new Float64Array(rows + frame.skippedRows).fill(NaN);
  putRows(values, frame.keptRows, 1, all);
  return all;
}
