import { fitClassifier } from "datadepth";
import { onAverageWithin, within } from "../harness/agreement.js";
import { twoClasses } from "../harness/samples.js";

const discriminantTask = (method) => ({
  name: `${method.toUpperCase()} d=20, n=100,000, fit and predict`,
  prepare(shape) {
    const { x, labels } = twoClasses(100_000, 20, { shape, shift: 0.3 });
    const code = `predict(${method}(x, factor(labels)), x)$posterior[, 2] > 0.5`;
    return {
      run: () => fitClassifier(x, labels, { method }).predict(x),
      rivals: [
        { name: "MASS", r: { library: "MASS", inputs: { x, labels }, code }, agree: within(0), must: 5, aim: 10 },
      ],
    };
  },
});

export default [
  discriminantTask("lda"),
  discriminantTask("qda"),
  {
    name: "k-NN d=5, n=10,000, k=15, fit and 10,000 predictions",
    prepare(shape) {
      const { x, labels } = twoClasses(10_000, 5, { shape });
      const points = twoClasses(10_000, 5, { shape, seed: 2 }).x;
      const r = {
        library: "class",
        inputs: { x, labels, points },
        code: 'knn(x, points, factor(labels), k = 15) == "1"',
      };
      return {
        run: () => fitClassifier(x, labels, { method: "knn", k: 15, prescale: "none" }).predict(points),
        // class::knn lets rows within 1e-4 of the k-th distance vote too, and breaks a tied vote at random.
        rivals: [{ name: "class", r, agree: onAverageWithin(0.005), must: 4, aim: 10 }],
      };
    },
  },
];
