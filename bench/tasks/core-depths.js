import { halfspaceDepth, mahalanobisDepth, simplicialDepth, spatialDepth } from "datadepth";
import * as mahalanobis from "../baselines/mahalanobis.js";
import * as planar from "../baselines/planar.js";
import * as spatial from "../baselines/spatial.js";
import { depthTask } from "../harness/depth-task.js";

const exactHalfspace = "depth.halfspace(points, data, exact = TRUE)";
const unscaledSpatial = (points, data) => spatialDepth(points, data, { standardize: "none" });
const bucketed = (depth) => ({
  name: "plain JS, by buckets",
  js: (points, data) => depth(points, data, planar.byBuckets),
});
/** On little data the fixed cost of a call counts most. */
const smallTask = (title, depth, js, columns) =>
  depthTask(title, depth, { rows: 50, columns, queries: 100 }, { js, must: 1 });
const spatialTask = (columns, targets) =>
  depthTask(
    "Spatial",
    unscaledSpatial,
    { rows: 10_000, columns, queries: 1000 },
    { ddalpha: 'depth.spatial(points, data, mah.estimate = "none")', queries: 200, ...targets },
    { js: spatial.spatialDepth, must: 3.5 },
  );

export default [
  depthTask(
    "Halfspace",
    halfspaceDepth,
    { rows: 1000, columns: 2, queries: 1000 },
    { ddalpha: exactHalfspace, must: 15, aim: 30 },
    { js: planar.halfspaceDepth, must: 3.5 },
    bucketed(planar.halfspaceDepth),
  ),
  depthTask(
    "Halfspace",
    halfspaceDepth,
    { rows: 100_000, columns: 2, queries: 10_000 },
    { ddalpha: exactHalfspace, queries: 100, must: 30, aim: 300 },
    { js: planar.halfspaceDepth, queries: 20, must: 3.5 },
  ),
  depthTask(
    "Simplicial",
    simplicialDepth,
    { rows: 1000, columns: 2, queries: 1000 },
    { ddalpha: "depth.simplicial(points, data, exact = TRUE)", must: 5, aim: 10 },
    { js: planar.simplicialDepth, must: 3.5 },
    bucketed(planar.simplicialDepth),
  ),
  spatialTask(5, { must: 25, aim: 50 }),
  spatialTask(20, { must: 40, aim: 80 }),
  depthTask(
    "Mahalanobis",
    mahalanobisDepth,
    { rows: 10_000, columns: 20, queries: 100_000 },
    { ddalpha: "depth.Mahalanobis(points, data)", must: 17, aim: 30 },
    { js: mahalanobis.mahalanobisDepth },
  ),
  smallTask("Halfspace", halfspaceDepth, planar.halfspaceDepth, 2),
  smallTask("Simplicial", simplicialDepth, planar.simplicialDepth, 2),
  smallTask("Spatial", unscaledSpatial, spatial.spatialDepth, 2),
  smallTask("Mahalanobis", mahalanobisDepth, mahalanobis.mahalanobisDepth, 2),
  smallTask("Mahalanobis", mahalanobisDepth, mahalanobis.mahalanobisDepth, 5),
];
