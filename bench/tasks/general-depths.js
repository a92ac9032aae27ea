import { halfspaceDepth, mahalanobisDepth, projectionDepth, spatialDepth, zonoidDepth } from "datadepth";
import { onAverageWithin, within } from "../harness/agreement.js";
import { depthTask } from "../harness/depth-task.js";
import { firstRows, sample } from "../harness/samples.js";

const by = (solver) => (points, data) => halfspaceDepth(points, data, { solver });
const randomDirections = "depth.halfspace(points, data)";

/** Both sides give upper bounds, so the lower mean is the better one. */
function lowerOnAverage(ours, theirs) {
  const gain = theirs.reduce((sum, value, i) => sum + value - ours[i], 0) / theirs.length;
  return gain > 0 ? undefined : `the mean depth is ${-gain} higher here`;
}

const searchTask = (solver, columns, targets) =>
  depthTask(
    `Halfspace by "${solver}"`,
    by(solver),
    { rows: 2000, columns, queries: 500 },
    { ddalpha: randomDirections, agree: lowerOnAverage, ...targets },
  );

const mcdTask = (columns) => ({
  name: `MCD d=${columns}, n=10,000`,
  prepare(shape) {
    const data = sample(10_000, columns, { shape });
    const points = firstRows(data, 100);
    const code = "fit <- covMcd(data); 1 / (1 + mahalanobis(points, fit$center, fit$cov))";
    const r = { library: "robustbase", inputs: { data, points }, code };
    return {
      run: () => mahalanobisDepth(points, data, { estimator: "mcd" }),
      // The two reweight differently, which shows as a common factor where the data are not normal.
      rivals: [{ name: "robustbase", r, agree: onAverageWithin(0.05), must: 2, aim: 4 }],
    };
  },
});

const sampledSpatialTask = {
  name: 'Spatial by "sampled" d=5, n=1,000,000, per query of all',
  prepare(shape) {
    const data = sample(1_000_000, 5, { shape, seed: 1 });
    const points = firstRows(data, 1000);
    function agree(ours, exact) {
      const error = Math.sqrt(exact.reduce((sum, depth, i) => sum + (depth - ours[i]) ** 2, 0) / exact.length);
      return error < 0.005 ? undefined : `the root mean square error is ${error}`;
    }
    return {
      run: () => spatialDepth(data, data, { solver: "sampled" }),
      queries: 1_000_000,
      rivals: [{ name: '"exact"', run: () => spatialDepth(points, data), queries: 1000, agree, must: 200, aim: 1000 }],
    };
  },
};

export default [
  depthTask(
    "Projection",
    projectionDepth,
    { rows: 10_000, columns: 5, queries: 1000 },
    { ddalpha: "depth.projection(points, data)", agree: onAverageWithin(0.02), must: 4, aim: 10 },
  ),
  depthTask(
    'Halfspace by "directions"',
    by("directions"),
    { rows: 10_000, columns: 5, queries: 1000 },
    { ddalpha: randomDirections, agree: onAverageWithin(0.02), must: 40, aim: 100 },
  ),
  searchTask("smoothed", 10, { must: 2 }),
  searchTask("smoothed", 20, { must: 2 }),
  searchTask("annealing", 10),
  searchTask("annealing", 20),
  depthTask(
    "Zonoid",
    zonoidDepth,
    { rows: 1000, columns: 5, queries: 1000 },
    // ddalpha stops up to 1e-6 short of the optimum.
    { ddalpha: "depth.zonoid(points, data)", queries: 200, agree: within(1e-5), must: 3, aim: 10 },
  ),
  sampledSpatialTask,
  mcdTask(5),
  mcdTask(20),
];
