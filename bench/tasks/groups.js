import { compareGroups, fitClusters, fitRegression } from "datadepth";
import { sample, toRows } from "../harness/samples.js";

/** Two results agree if no number in them differs by more than this. */
const within = (tolerance) => (ours, theirs) => {
  const gap = Math.max(...Array.from(ours, (value, i) => Math.abs(value - theirs[i])));
  return gap <= tolerance ? undefined : `the results differ by ${gap}`;
};

const comparison = {
  name: "compareGroups n=2,000 d=5, 999 permutations",
  prepare(shape) {
    const x = sample(2000, 5, { shape, seed: 1 });
    const labels = Array.from({ length: 2000 }, (_, i) => Number(i >= 1000));
    x.data.forEach((value, cell) => (x.data[cell] = value * (cell < 5000 ? 1 : 1.3)));
    const r = { library: "energy", inputs: { x }, code: "eqdist.etest(x, c(1000, 1000), R = 999)$p.value" };
    const rival = { name: "energy::eqdist.etest", r, agree: within(0.01), must: 30, aim: 100 };
    return { run: () => [compareGroups(x, labels).pValue], rivals: [rival] };
  },
};

/** Five clusters, and every twentieth row far out. Both sides give each centre's largest coordinate. */
const clustering = {
  name: "fitClusters n=10,000 d=10, five clusters",
  prepare(shape) {
    const rows = toRows(sample(10_000, 10, { shape, seed: 1 })).map((row, i) =>
      row.map((value, j) => (i % 20 === 0 ? 50 * value : value + 8 * (j % 5 === (i >> 1) % 5))),
    );
    const x = { data: Float64Array.from(rows.flat()), columns: 10 };
    const largest = (center) => Math.max(...center);
    const r = { library: "tclust", inputs: { x }, code: "sort(apply(tkmeans(x, 5, 0.05)$centers, 2, max))" };
    const rival = { name: "tclust::tkmeans", r, agree: within(0.3), must: 5, aim: 25 };
    return {
      run: () =>
        fitClusters(x, { clusters: 5 })
          .centers.map(largest)
          .sort((a, b) => a - b),
      rivals: [rival],
    };
  },
};

function regression(predictors) {
  return {
    name: `fitRegression n=10,000 d=${predictors}`,
    prepare(shape) {
      const x = sample(10_000, predictors, { shape, seed: 1 });
      const noise = sample(10_000, 1, { shape, seed: 2 }).data;
      const y = toRows(x).map((row, i) => row.reduce((sum, value) => sum + value, noise[i]));
      const r = { library: "robustbase", inputs: { x, y }, code: "coef(lmrob(y ~ x))" };
      const rival = { name: "robustbase::lmrob", r, agree: within(0.1), must: 1, aim: 5 };
      return { run: () => fitRegression(x, y).coefficients, rivals: [rival] };
    },
  };
}

export default [comparison, clustering, regression(1), regression(4)];
