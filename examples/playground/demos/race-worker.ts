// Times the library and the benchmark's plain-JavaScript baselines.
import { type FlatPoints, halfspaceDepth, mahalanobisDepth, simplicialDepth, spatialDepth } from "datadepth";
import * as mahalanobis from "../../../bench/baselines/mahalanobis.js";
import * as planar from "../../../bench/baselines/planar.js";
import * as spatial from "../../../bench/baselines/spatial.js";
import { sample } from "../../../bench/harness/samples.js";
import { serve } from "../worker-calls.js";
import { type Lane, RACE_ROWS } from "./lanes.js";

type Depths = (points: FlatPoints, data: FlatPoints) => Float64Array;

const TIMING_MS = 400;

const runners: Record<Lane["name"], { wasm: Depths; plain: Depths }> = {
  Halfspace: { wasm: halfspaceDepth, plain: planar.halfspaceDepth },
  Simplicial: { wasm: simplicialDepth, plain: planar.simplicialDepth },
  Spatial: { wasm: (points, data) => spatialDepth(points, data, { standardize: "none" }), plain: spatial.spatialDepth },
  Mahalanobis: { wasm: mahalanobisDepth, plain: mahalanobis.mahalanobisDepth },
};

/** The best of at least three runs, so that compiling is not counted. */
function time(run: () => void): number {
  let [best, runs] = [Infinity, 0];
  for (const end = performance.now() + TIMING_MS; runs < 3 || performance.now() < end; runs++) {
    const started = performance.now();
    run();
    best = Math.min(best, performance.now() - started);
  }
  return best;
}

function race({ name, columns, queries }: Lane): { wasm: number; plain: number } {
  const { wasm, plain } = runners[name];
  const [points, data] = [sample(queries, columns, { seed: 2 }), sample(RACE_ROWS, columns)];
  const expected = plain(points, data);
  if (!wasm(points, data).every((depth, i) => Math.abs(depth - expected[i]) < 1e-9))
    throw new Error(`${name} depths differ.`);
  return { wasm: time(() => wasm(points, data)), plain: time(() => plain(points, data)) };
}

export type RaceFunctions = { race: typeof race };
serve({ race });
