import { findOutliers, fitDetector } from "datadepth";
import { sample } from "../harness/samples.js";

const PLANTED = 100;
const setup = "from sklearn.ensemble import IsolationForest";

/** Rows of which the first are far out. */
function withOutliers(rows, shape, seed) {
  const points = sample(rows, 10, { shape, seed });
  for (let cell = 0; cell < PLANTED * points.columns; cell++) points.data[cell] += 1000;
  return points;
}

/** The two scores differ in kind, so each must only put the planted rows in its top twentieth. */
function agree(...both) {
  const misses = both.map((scores) => {
    const bar = scores.toSorted()[Math.floor(0.95 * scores.length)];
    return scores.subarray(0, PLANTED).filter((score) => score < bar).length;
  });
  return misses.some((count) => count > 0) ? `planted rows missed: ${misses[0]} here, ${misses[1]} there` : undefined;
}

const forest = (name, python) => ({ name, python: { library: "sklearn", ...python }, agree, must: 3, aim: 10 });

export default [
  {
    name: "findOutliers n=400,000 d=10",
    prepare(shape) {
      const x = withOutliers(400_000, shape, 1);
      const code = "-IsolationForest(random_state=1).fit(x).score_samples(x)";
      return { run: () => findOutliers(x).scores, rivals: [forest("IsolationForest", { inputs: { x }, setup, code })] };
    },
  },
  {
    name: "Outlier detector, screening 1,000,000 rows, d=10",
    prepare(shape) {
      const [reference, x] = [sample(10_000, 10, { shape, seed: 1 }), withOutliers(1_000_000, shape, 2)];
      const detector = fitDetector(reference);
      const rival = forest("IsolationForest's score_samples", {
        inputs: { reference, x },
        setup: `${setup}\nforest = IsolationForest(random_state=1).fit(reference)`,
        code: "-forest.score_samples(x)",
      });
      return { run: () => detector.screen(x).scores, rivals: [rival] };
    },
  },
];
