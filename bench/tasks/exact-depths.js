import { halfspaceDepth, simplicialDepth } from "datadepth";
import { depthTask } from "../harness/depth-task.js";

// ddalpha's time hardly depends on the query, so a few are enough. `method` is its fastest at each size.
const halfspaceTask = (rows, columns, method, rival) =>
  depthTask(
    "Halfspace",
    halfspaceDepth,
    { rows, columns, queries: 1000 },
    { ddalpha: `depth.halfspace(points, data, exact = TRUE, method = "${method}")`, ...rival },
  );

export default [
  halfspaceTask(1000, 3, "recursive", { queries: 10, must: 250, aim: 1000 }),
  halfspaceTask(300, 4, "plane", { queries: 2, must: 2000, aim: 20_000 }),
  halfspaceTask(100, 5, "plane", { queries: 2, must: 2000, aim: 20_000 }),
  depthTask(
    "Simplicial",
    simplicialDepth,
    { rows: 100, columns: 3, queries: 1000 },
    { ddalpha: "depth.simplicial(points, data, exact = TRUE)", queries: 4, must: 500, aim: 2000 },
  ),
];
