import { fitClassifier, smoothedSeparation } from "datadepth";
import { byAllPairs, byBins } from "../baselines/separation.js";
import { onAverageWithin, within } from "../harness/agreement.js";
import { sample, twoClasses } from "../harness/samples.js";

const smoothedTask = (rows, targets) => ({
  name: `Smoothed U and gradient d=5, n=${rows.toLocaleString("en-US")} a class`,
  prepare(shape) {
    const [first, second] = [1, 2].map((seed) => sample(rows, 5, { shape, seed }));
    const by = (separation) => () => {
      const { value, gradient } = separation(first, second, [0.6, -0.4, 0.4, 0.4, -0.4], 10);
      return [value, ...gradient];
    };
    return {
      run: by(smoothedSeparation),
      rivals: [
        { name: "plain JS, all pairs", run: by(byAllPairs), agree: within(1e-8), ...targets },
        { name: "plain JS, the same bins", run: by(byBins), agree: within(1e-8) },
      ],
    };
  },
});

/** Two classes whose best surface is the same for any shape, and a fit that gives its predictions for a few rows. */
function largeProblem(rows, shape) {
  const { x, labels } = twoClasses(rows, 20, { shape, shift: 0.5 });
  const few = twoClasses(1000, 20, { shape, shift: 0.5, seed: 2 }).x;
  return { x, labels, few, fit: (options) => () => fitClassifier(x, labels, options).predict(few) };
}

const fitTask = (method, title, targets) => ({
  name: `Linear ${title} fit d=20, n=100,000`,
  prepare(shape) {
    const { x, labels, few, fit } = largeProblem(100_000, shape);
    const code = 'predict(lda(x, factor(labels)), few)$class == "1"';
    // Heavy tails reduce LDA almost to guessing.
    const agree = onAverageWithin(shape === "heavy" ? 0.5 : 0.1);
    const r = { library: "MASS", inputs: { x, labels, few }, code };
    return { run: fit({ method }), rivals: [{ name: "MASS::lda", r, agree, ...targets }] };
  },
});

export default [
  smoothedTask(1000, { must: 3.5 }),
  smoothedTask(10_000, { must: 500, aim: 2000 }),
  fitTask("hdepth", "H-depth", { must: 1, aim: 4 }),
  fitTask("rdepth", "R-depth"),
  {
    name: "Linear H-depth fit d=20, n=1,000,000",
    prepare(shape) {
      const [run, tenth] = [1_000_000, 100_000].map((rows) => largeProblem(rows, shape).fit({ method: "hdepth" }));
      return { run, rivals: [{ name: "itself at n=100,000", run: tenth, agree: onAverageWithin(0.1), must: 1 / 12 }] };
    },
  },
  {
    name: "DD classifier, spatial, d=4, n=1,000, fit and 1,000 predictions",
    prepare(shape) {
      const { x, labels } = twoClasses(1000, 4, { shape });
      const points = twoClasses(1000, 4, { shape, seed: 2 }).x;
      const code = 'unlist(ddalpha.classify(ddalpha.train(data.frame(x, labels), depth = "spatial"), points))';
      const r = { library: "ddalpha", inputs: { x, labels, points }, code };
      return {
        run: () => fitClassifier(x, labels, { method: "dd" }).predict(points),
        // The two standardise differently, and part where the classes overlap.
        rivals: [{ name: "ddalpha", r, agree: onAverageWithin(0.25), must: 20, aim: 50 }],
      };
    },
  },
  {
    name: '"auto" fit d=20, n=100,000',
    prepare(shape) {
      const { fit } = largeProblem(100_000, shape);
      const linear = {
        name: "one linear H-depth fit",
        run: fit({ method: "hdepth" }),
        agree: onAverageWithin(0.1),
        must: 0.1,
      };
      return { run: fit(), rivals: [linear] };
    },
  },
  {
    name: "Linear H-depth fit d=4, n=100",
    prepare(shape) {
      const { x, labels } = twoClasses(100, 4, { shape });
      const r = { library: "MASS", inputs: { x, labels }, code: 'predict(lda(x, factor(labels)), x)$class == "1"' };
      return {
        run: () => fitClassifier(x, labels, { method: "hdepth" }).predict(x),
        rivals: [{ name: "MASS::lda", r, agree: onAverageWithin(shape === "heavy" ? 0.5 : 0.25) }],
      };
    },
  },
];
