import type * as v from "valibot";
import { gridOptions, gridWeights } from "../depth/curves/grid.js";
import { forEachBlock } from "../engine/blocks.js";
import { columnReader } from "../engine/columns.js";
import { kernels } from "../engine/instance.js";
import { copyDoubles, doubles, readDoubles, withScratch } from "../engine/memory.js";
import { skipDoubles } from "../engine/pointers.js";
import { type Data, splitFrameOptions } from "../input/data.js";
import type { FrameOptions } from "../input/frame/features.js";
import { readOptions } from "../input/options.js";
import { checkSpreads } from "../linear/columns.js";
import { inFrameRows, readCurves } from "./curves.js";

/** The result of `directionalOutlyingness`. A row of a frame that has a gap takes no part, and has NaN. */
export interface Outlyingness {
  /** How far each curve lies above the others, on the mean over the grid: its magnitude. */
  mean: Float64Array;
  /** The variance of that along the grid, which is large for an odd shape. */
  variation: Float64Array;
}

/** Makes a MAD the standard deviation of normal values. */
const MAD_TO_DEVIATION = 1.4826;
/** A smaller spread could not be inverted. Where all curves are equal, each lies 0 spreads from the median. */
const LEAST_SPREAD = 1e-200;

/**
 * The coordinates of the magnitude-shape plot (Dai and Genton 2018). At each grid point, a curve's outlyingness is its
 * signed distance from the median, in robust standard deviations.
 *
 * @example directionalOutlyingness([[0, 0], [1, 1], [2, 2]]).variation // [0, 0, 0]
 */
export function directionalOutlyingness(
  curves: Data,
  options?: FrameOptions & v.InferInput<typeof gridOptions>,
): Outlyingness {
  const { chosen, own } = splitFrameOptions(options);
  const { grid } = readOptions(gridOptions, own);
  const sample = readCurves(curves, chosen, grid);
  checkSpreads([sample]);
  const { rows, columns } = sample;
  return withScratch(() => {
    const [centers, spreads, means, variances] = [columns, columns, rows, rows].map(doubles);
    const column = columnReader(sample);
    for (let t = 0; t < columns; t++)
      kernels().locateValues(column(t), rows, 0.5, skipDoubles(centers, t), skipDoubles(spreads, t));
    const factors = copyDoubles(
      readDoubles(spreads, columns).map((mad) => 1 / Math.max(MAD_TO_DEVIATION * mad, LEAST_SPREAD)),
    );
    const weights = copyDoubles(gridWeights(grid, columns));
    forEachBlock(sample, (block, count, first) => {
      const [mean, variance] = [means, variances].map((all) => skipDoubles(all, first));
      kernels().directionalOutlyingness(block, count, columns, centers, factors, weights, mean, variance);
    });
    // The sample variance over the grid, as it is published.
    const variation = readDoubles(variances, rows).map((variance) => (variance * columns) / Math.max(columns - 1, 1));
    return { mean: inFrameRows(readDoubles(means, rows), sample), variation: inFrameRows(variation, sample) };
  });
}
