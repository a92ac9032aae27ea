// Each function gives the depth of each of `points` with respect to `data`, in [0, 1].
import { withScratch } from "../engine/memory.js";
import type { Data } from "../input/data.js";
import type { FrameOptions } from "../input/frame/features.js";
import { isFrame } from "../input/frame/frame.js";
import { readQueries } from "../input/points.js";
import { depthKind, depthsOf, readDepthCall } from "./model.js";
import { type NotionName, notionOf, type NotionOptions } from "./notions.js";

function depth(notion: NotionName, points: Data, data: Data, options: unknown): Float64Array {
  const { choices, sample } = readDepthCall(notion, data, options);
  if (isFrame(points)) return depthKind.fit({ choices, sample }).depth(points);
  const own = notionOf(choices);
  const queries = points === data ? sample : readQueries(points, sample);
  // No model is made: nothing outlives the call, so nothing is copied, frozen or kept resident.
  return withScratch(() => {
    const score = own.fitAndLoad?.(sample, choices);
    if (score) return depthsOf(queries, score);
    const state = own.fit(sample, choices);
    return own.scoreBatch?.(state, queries, choices) ?? depthsOf(queries, own.load(state, sample.columns, choices));
  });
}

/**
 * The least share of the data in a closed halfspace that contains the point (Tukey 1975).
 *
 * @example halfspaceDepth([[1, 1]], [[0, 0], [2, 0], [2, 2], [0, 2]]) // [0.5]
 */
export function halfspaceDepth(
  points: Data,
  data: Data,
  options?: FrameOptions & NotionOptions<"halfspace">,
): Float64Array {
  return depth("halfspace", points, data, options);
}

/** The share of the sets of d + 1 rows whose closed convex hull contains the point (Liu 1990). */
export function simplicialDepth(
  points: Data,
  data: Data,
  options?: FrameOptions & NotionOptions<"simplicial">,
): Float64Array {
  return depth("simplicial", points, data, options);
}

/** One less the length of the mean unit vector from the data to the point (Vardi and Zhang 2000; Serfling 2002). */
export function spatialDepth(
  points: Data,
  data: Data,
  options?: FrameOptions & NotionOptions<"spatial">,
): Float64Array {
  return depth("spatial", points, data, options);
}

/** 1 / (1 + the squared Mahalanobis distance from the centre of the data). */
export function mahalanobisDepth(
  points: Data,
  data: Data,
  options?: FrameOptions & NotionOptions<"mahalanobis">,
): Float64Array {
  return depth("mahalanobis", points, data, options);
}

/**
 * 1 / (1 + the most MADs by which the point lies from the median in any direction) (Zuo and Serfling 2000). It is exact
 * for one column; for more it is an upper bound, from finitely many `directions`.
 */
export function projectionDepth(
  points: Data,
  data: Data,
  options?: FrameOptions & NotionOptions<"projection">,
): Float64Array {
  return depth("projection", points, data, options);
}

/** The share of the hyperplanes through d rows that have the point on their larger side (Liu and Singh 1993). */
export function majorityDepth(
  points: Data,
  data: Data,
  options?: FrameOptions & NotionOptions<"majority">,
): Float64Array {
  return depth("majority", points, data, options);
}

/** The largest share of the data, counting parts of rows, whose mean is the point (Koshevoy and Mosler 1997). */
export function zonoidDepth(points: Data, data: Data, options?: FrameOptions & NotionOptions<"zonoid">): Float64Array {
  return depth("zonoid", points, data, options);
}

/**
 * 1 / (1 + the mean volume of the simplices that the point makes with d rows, over the root of the covariance's
 * determinant) (Oja 1983; Zuo and Serfling 2000).
 */
export function ojaDepth(points: Data, data: Data, options?: FrameOptions & NotionOptions<"oja">): Float64Array {
  return depth("oja", points, data, options);
}

/**
 * For curves, one a row: the share of the grid on which a curve lies between two of the data, on the mean over all pairs
 * (López-Pintado and Romo 2009).
 *
 * @example modifiedBandDepth([[1, 5]], [[0, 0], [2, 2]]) // [0.5]
 */
export function modifiedBandDepth(
  points: Data,
  data: Data,
  options?: FrameOptions & NotionOptions<"modified-band">,
): Float64Array {
  return depth("modified-band", points, data, options);
}

/** For curves: the share of the pairs of the data whose closed band holds the whole curve (López-Pintado and Romo 2009). */
export function bandDepth(points: Data, data: Data, options?: FrameOptions & NotionOptions<"band">): Float64Array {
  return depth("band", points, data, options);
}

/** For curves: the share of the data that reach a more extreme rank, or reach it for longer (Narisetty and Nair 2016). */
export function extremalDepth(
  points: Data,
  data: Data,
  options?: FrameOptions & NotionOptions<"extremal">,
): Float64Array {
  return depth("extremal", points, data, options);
}

/** For curves of one or more `channels`: the mean over the grid of a pointwise `depth` (Fraiman and Muniz 2001). */
export function integratedDepth(
  points: Data,
  data: Data,
  options?: FrameOptions & NotionOptions<"integrated">,
): Float64Array {
  return depth("integrated", points, data, options);
}
