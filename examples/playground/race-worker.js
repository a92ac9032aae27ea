import { halfspaceDepth, mahalanobisDepth, simplicialDepth, spatialDepth } from "datadepth";
import * as mahalanobis from "../../bench/baselines/mahalanobis.js";
import * as planar from "../../bench/baselines/planar.js";
import * as spatial from "../../bench/baselines/spatial.js";
import { sample } from "../../bench/harness/samples.js";

const ROWS = 10_000;
const TIMING_MS = 400;

const races = {
  Halfspace: { columns: 2, queries: 100, wasm: halfspaceDepth, plain: planar.halfspaceDepth },
  Simplicial: { columns: 2, queries: 100, wasm: simplicialDepth, plain: planar.simplicialDepth },
  Spatial: {
    columns: 5,
    queries: 500,
    wasm: (points, data) => spatialDepth(points, data, { standardize: "none" }),
    plain: spatial.spatialDepth,
  },
  Mahalanobis: { columns: 20, queries: 20_000, wasm: mahalanobisDepth, plain: mahalanobis.mahalanobisDepth },
};

/** The best of at least three runs, so that compiling is not counted. */
function time(run) {
  let [best, runs] = [Infinity, 0];
  for (const end = performance.now() + TIMING_MS; runs < 3 || performance.now() < end; runs++) {
    const started = performance.now();
    run();
    best = Math.min(best, performance.now() - started);
  }
  return best;
}

onmessage = ({ data: name }) => {
  const { columns, queries, wasm, plain } = races[name];
  const inputs = [sample(queries, columns, { seed: 2 }), sample(ROWS, columns)];
  const expected = plain(...inputs);
  if (!wasm(...inputs).every((depth, i) => Math.abs(depth - expected[i]) < 1e-9))
    throw new Error(`${name} depths differ.`);
  postMessage({ wasm: time(() => wasm(...inputs)) / queries, plain: time(() => plain(...inputs)) / queries });
};
