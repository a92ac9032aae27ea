// Times "auto" on large tables beside scikit-learn's random forest.
// Usage: npm run build && node bench/large-classifiers.js [rows…], with scikit-learn under the interpreter that PYTHON names.
import { fitClassifier } from "datadepth";
import { timeInPython } from "./harness/python.js";
import { duration, figure, printHeader, printRow } from "./harness/report.js";
import { sample, toRows, twoClasses } from "./harness/samples.js";
import { elapsed } from "./harness/timing.js";

const COLUMNS = 20;
const TEST_ROWS = 100_000;
/** A forest of 100 trees takes ten minutes on a million rows. Each tree costs the same, so a few are timed, and scaled up. */
const TIMED_ROWS = 500_000;

const problems = {
  normal: (rows, seed) => twoClasses(rows, COLUMNS, { seed, shift: 0.5 }),
  chequerboard(rows, seed) {
    const x = sample(rows, COLUMNS, { seed });
    return { x, labels: toRows(x).map(([a, b]) => (Math.floor(a) + Math.floor(b)) & 1) };
  },
};

const percentWrong = (predicted, { labels }) =>
  figure((100 * labels.filter((label, i) => label !== predicted[i]).length) / labels.length);

printHeader("Classes", "Rows", "Fit", "Forest's", "Predict 100,000", "Forest's", "Error, %");
for (const [name, draw] of Object.entries(problems)) {
  for (const rows of process.argv.length > 2 ? process.argv.slice(2).map(Number) : [100_000, 1_000_000]) {
    const [train, test] = [draw(rows, 1), draw(TEST_ROWS, 2)];
    let model, predicted;
    const fit = await elapsed(() => (model = fitClassifier(train.x, train.labels)));
    const predict = await elapsed(() => (predicted = model.predict(test.x)));
    const trees = Math.ceil(TIMED_ROWS / rows);
    const { values: forest } = timeInPython({
      inputs: { x: train.x, labels: train.labels, new: test.x },
      setup: [
        "from sklearn.ensemble import RandomForestClassifier",
        "def timed(run): started = time.perf_counter(); run(); return time.perf_counter() - started",
        `forest = RandomForestClassifier(${trees}, random_state=1)`,
      ].join("\n"),
      code: "[timed(lambda: forest.fit(x, labels)), timed(lambda: forest.predict(new))]",
    });
    const [theirFit, theirPredict] = Array.from(forest, (seconds) => (1000 * seconds * 100) / trees);
    printRow(
      name,
      figure(rows),
      ...[fit, theirFit, predict, theirPredict].map(duration),
      percentWrong(predicted, test),
    );
  }
}
