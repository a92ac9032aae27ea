// Each classifier here is a function from { train, test } to its predictions for the test rows.
import { createRequire } from "node:module";
import { fitClassifier } from "datadepth";

export const ours =
  (options) =>
  ({ train, test }) =>
    fitClassifier(train.x, train.labels, options).predict(test.x);

/** LIBSVM on z-scored columns. Of several `settings`, it takes the one that is right most often in 3-fold validation. */
export const svm =
  (kernel, settings) =>
  ({ train, test }) => {
    // The asm.js build, because the WebAssembly one prints warnings as it loads under Node.
    const SVM = createRequire(import.meta.url)("libsvm-js/asm");
    const standardize = zScoresOf(train.x);
    const classes = [...new Set(train.labels)];
    const [x, y] = [train.x.map(standardize), train.labels.map((label) => classes.indexOf(label))];
    function predict(setting, isTrained, points) {
      const machine = new SVM({ kernel: SVM.KERNEL_TYPES[kernel], quiet: true, cacheSize: 10, ...setting });
      machine.train(x.filter(isTrained), y.filter(isTrained));
      const predicted = machine.predict(points);
      machine.free();
      return predicted;
    }
    function hits(setting) {
      const folds = [0, 1, 2].map((fold) => {
        const isHeld = (_, i) => i % 3 === fold;
        const truth = y.filter(isHeld);
        return predict(setting, (_, i) => i % 3 !== fold, x.filter(isHeld)).filter((k, i) => k === truth[i]).length;
      });
      return folds[0] + folds[1] + folds[2];
    }
    const scores = settings.length > 1 ? settings.map(hits) : [0];
    return predict(settings[scores.indexOf(Math.max(...scores))], () => true, test.x.map(standardize)).map(
      (k) => classes[k],
    );
  };

function zScoresOf(rows) {
  const means = rows[0].map((_, j) => mean(rows.map((row) => row[j])));
  const deviations = means.map((center, j) => Math.sqrt(mean(rows.map((row) => (row[j] - center) ** 2))) || 1);
  return (row) => row.map((value, j) => (value - means[j]) / deviations[j]);
}

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

export const percentWrong = (predicted, { labels }) =>
  100 * mean(labels.map((label, i) => Number(label !== predicted[i])));
