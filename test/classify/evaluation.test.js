// What crossValidate reports beside the error, each against its definition.
import { crossValidate, fitClassifier } from "datadepth";
import { expect, test } from "vitest";
import { dataSet, mean, sample, toRows, twoClasses } from "../support/data.js";
import { ordinarySample } from "../support/ordinary.js";

const { x, labels } = dataSet("diabetes");

test.each([{ method: "lda" }, { method: "knn", k: 3 }])(
  "the measures follow from leaving out each row: %j",
  (options) => {
    const result = crossValidate(x, labels, { ...options, folds: x.length });
    const { classes } = result;
    const models = x.map((_, i) => fitClassifier(x.toSpliced(i, 1), labels.toSpliced(i, 1), options));
    const scores = models.map((model, i) => [...model.scores([x[i]]).data]);
    const rowsOf = classes.map((label) => [...x.keys()].filter((i) => labels[i] === label));
    const recall = rowsOf.map((rows) => mean(rows.map((i) => Number(models[i].predict([x[i]])[0] === labels[i]))));
    const ordered = (k, other) =>
      mean(rowsOf[k].flatMap((i) => rowsOf[other].map((j) => (1 + Math.sign(scores[i][k] - scores[j][k])) / 2)));
    const pairs = classes.flatMap((_, k) => classes.flatMap((_, other) => (other === k ? [] : ordered(k, other))));
    expect(toRows(result.scores)).toEqual(scores);
    expect(result.recall).toEqual(recall);
    expect(result.balancedError).toBeCloseTo(1 - mean(recall), 12);
    expect(result.baseline).toBeCloseTo(1 - Math.max(...rowsOf.map(({ length }) => length)) / x.length, 12);
    expect(result.auc).toBeCloseTo(mean(pairs), 12);
    expect(result.logLoss).toBeCloseTo(
      mean(scores.map((row, i) => -Math.log(Math.max(row[classes.indexOf(labels[i])], 1e-15)))),
      12,
    );
  },
);

test("depths have no log loss, and a row that was never held out has no scores", () => {
  const { logLoss, scores } = crossValidate(x, labels, { method: "max-depth", testShare: 0.2, repeats: 1 });
  expect(logLoss).toBeNaN();
  expect(toRows(scores).filter((row) => !row.every(Number.isNaN))).toHaveLength(29);
});

test("scores keep a frame's rows in place where some have no label", () => {
  const rows = x.map(([a, b], i) => ({ a, b, label: i === 2 ? null : labels[i] }));
  const expected = toRows(crossValidate(rows.toSpliced(2, 1), "label", { method: "lda" }).scores);
  expect(toRows(crossValidate(rows, "label", { method: "lda" }).scores)).toEqual(
    expected.toSpliced(2, 0, [NaN, NaN, NaN]),
  );
});

/** Ten near copies of each of 60 subjects, whose labels mean nothing. */
function repeatedMeasures(seed) {
  const centers = toRows(sample(60, 3, { seed }));
  const groups = Array.from({ length: 600 }, (_, i) => i % 60);
  const rows = toRows(sample(600, 3, { seed: seed + 1000 })).map((row, i) =>
    row.map((value, j) => centers[groups[i]][j] + value / 100),
  );
  return { rows, groups, classes: groups.map((group) => group % 2) };
}

test.each([{ folds: 5 }, { testShare: 0.3 }])(
  "groups keep a subject's rows together, and widen the standard error: %j",
  (plan) => {
    const options = { method: "knn", k: 1, ...plan };
    const results = Array.from({ length: 60 }, (_, seed) => {
      const { rows, classes, groups } = repeatedMeasures(seed + 1);
      return crossValidate(rows, classes, { ...options, groups });
    });
    const errors = results.map(({ error }) => error);
    const spread = Math.sqrt(mean(errors.map((error) => (error - mean(errors)) ** 2)));
    expect(mean(errors)).toBeCloseTo(0.5, 1);
    expect(Math.abs(mean(results.map(({ standardError }) => standardError)) / spread - 1)).toBeLessThan(0.3);
    const { rows, classes } = repeatedMeasures(1);
    expect(crossValidate(rows, classes, options).error).toBeLessThan(0.01);
  },
);

test("groups may be a column, which is no feature, and a class needs two of them", () => {
  const { rows, classes, groups } = repeatedMeasures(1);
  const frame = rows.map(([a, b], i) => ({ a, b, patient: groups[i], label: classes[i] }));
  const result = crossValidate(frame, "label", { method: "lda", groups: "patient" });
  expect(result.features).toEqual(["a", "b"]);
  expect(result.confusion.map(([found, missed]) => found + missed)).toEqual([300, 300]);
  expect(() => crossValidate(rows, classes, { method: "lda", groups: classes })).toThrow("in too few groups");
});

test.each([10, 400])("importance rises with a column's signal, and is about 0 for noise, in %i folds", (folds) => {
  const { x: noise, labels: classes } = twoClasses(400, 3, { shift: 0 });
  const rows = toRows(noise).map((row, i) => row.map((value, j) => value + j * classes[i]));
  const [none, weak, strong] = crossValidate(rows, classes, { method: "lda", folds, importance: true }).importance;
  expect(Math.abs(none)).toBeLessThan(0.01);
  expect(weak).toBeGreaterThan(0.03);
  expect(strong).toBeGreaterThan(3 * weak);
});

test("a row is held out with its copies, so that they do not flatter a classifier", () => {
  const { x: twice, labels: classes } = ordinarySample("every row twice", 600, 3);
  const frame = twice.map(([a, b, c], i) => ({ a, b, c: i % 6 < 2 ? null : c, label: classes[i] }));
  expect(crossValidate(twice, classes, { method: "knn", k: 1 }).error).toBeGreaterThan(0.4);
  expect(crossValidate(frame, "label", { method: "knn", k: 1 }).error).toBeGreaterThan(0.4);
});

test("k-NN chooses as many distinct neighbours when every row comes twice", () => {
  const { k } = fitClassifier(x, labels, { method: "knn", prescale: "none" }).options;
  expect(fitClassifier([...x, ...x], [...labels, ...labels], { method: "knn", prescale: "none" }).options.k).toBe(
    2 * k,
  );
});
