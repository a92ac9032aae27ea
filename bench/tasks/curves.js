import { bandDepth, extremalDepth, functionalBoxplot, modifiedBandDepth } from "datadepth";
import { within } from "../harness/agreement.js";
import { sample, shapes } from "../harness/samples.js";

/** Wandering curves with a standard deviation of 1, in which each point keeps 0.98 of the last. */
function curves(rows, columns, shape) {
  const { data } = sample(rows, columns);
  const noise = sample(rows * (columns + 1), 1, { seed: 2 }).data.values();
  for (let i = 0; i < rows; i++) {
    const curve = data.subarray(i * columns, (i + 1) * columns);
    for (let t = 1; t < columns; t++) curve[t] = 0.98 * curve[t - 1] + 0.2 * curve[t];
    shapes[shape](curve, () => noise.next().value);
  }
  return { data, columns };
}

/** Another depth is the yardstick, so the two need only lean the same way. */
function inLikeOrder(ours, theirs) {
  const mean = theirs.reduce((sum, depth) => sum + depth) / theirs.length;
  const covariance = ours.reduce((sum, depth, i) => sum + depth * (theirs[i] - mean), 0);
  return covariance > 0 ? undefined : "the depths are in opposite orders";
}

const besideStatsmodels = (title, run, rival) => ({
  name: `${title}, 10,000 curves of 200 points`,
  prepare(shape) {
    const data = curves(10_000, 200, shape);
    const setup = "from statsmodels.graphics.functional import banddepth";
    const python = { library: "statsmodels", inputs: { data }, setup, code: 'banddepth(data, "MBD")' };
    // statsmodels breaks ties, which costs it a few hundredths on rounded curves.
    const agree = within(shape === "rounded" ? 0.06 : 1e-9);
    return { run: () => run(data), rivals: [{ name: "statsmodels' modified band depth", python, agree, ...rival }] };
  },
});

export default [
  besideStatsmodels("Modified band depth", (data) => modifiedBandDepth(data, data), { must: 5, aim: 12 }),
  besideStatsmodels("Extremal depth", (data) => extremalDepth(data, data), { agree: inLikeOrder, must: 2, aim: 6 }),
  besideStatsmodels("Functional boxplot", (data) => functionalBoxplot(data).depths, { must: 4, aim: 10 }),
  {
    name: "Band depth, 200 curves of 200 points",
    prepare(shape) {
      const data = curves(200, 200, shape);
      const code = `listed <- lapply(1:200, function(i) list(args = 1:200, vals = data[i, ]))
        depthf.BD(listed, listed, d = 200)`;
      const r = { library: "ddalpha", inputs: { data }, code };
      return {
        run: () => bandDepth(data, data),
        rivals: [{ name: "ddalpha", r, agree: within(1e-9), must: 10, aim: 40 }],
      };
    },
  },
];
