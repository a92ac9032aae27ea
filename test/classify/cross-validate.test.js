import { randomLcg } from "d3-random";
import { crossValidate, fitClassifier } from "datadepth";
import { expect, test } from "vitest";
import { dataSet, mean, sample, toRows, twoClasses } from "../support/data.js";

const { x, labels } = dataSet("iris");
const rowSums = (confusion) => confusion.map((row) => row.reduce((sum, count) => sum + count));

test("with a fold for each row, it is leave-one-out", () => {
  const missed = x.filter(
    (row, i) =>
      fitClassifier(x.toSpliced(i, 1), labels.toSpliced(i, 1), { method: "qda" }).predict([row])[0] !== labels[i],
  );
  expect(crossValidate(x, labels, { method: "qda", folds: 150 }).error).toBe(missed.length / 150);
});

test("folds test each row once a repeat, and random splits hold out a share of each class", () => {
  expect(rowSums(crossValidate(x, labels, { method: "lda", repeats: 3 }).confusion)).toEqual([150, 150, 150]);
  const { confusion, classes } = crossValidate(x.slice(30), labels.slice(30), {
    method: "lda",
    testShare: 0.2,
    repeats: 7,
  });
  expect(rowSums(confusion)).toEqual([28, 70, 70]);
  expect(classes).toEqual(["setosa", "versicolor", "virginica"]);
});

test("the seed alone decides the splits", () => {
  const run = (seed) => crossValidate(x, labels, { method: "knn", k: 1, testShare: 0.5, seed });
  expect(run(1)).toEqual(run(1));
  expect(run(1)).not.toEqual(run(2));
});

test("the standard error stays near that of a proportion of the rows, however many repeats there are", () => {
  const problem = twoClasses(400, 2);
  const { error, standardError } = crossValidate(problem.x, problem.labels, { method: "lda", repeats: 100 });
  expect(standardError / Math.sqrt((error * (1 - error)) / 400)).toBeCloseTo(1, 0);
});

test.each([
  { rows: 200, share: 0.05, shift: 0, method: "lda" },
  { rows: 500, share: 0.05, shift: 0, method: "lda" },
  { rows: 200, share: 0.5, shift: 0, method: "lda" },
  { rows: 200, share: 0.5, shift: 0, method: "knn", k: 7 },
  { rows: 200, share: 0.5, shift: 1, method: "lda" },
  { rows: 200, share: 0.5, shift: 1, method: "knn", k: 1 },
  { rows: 200, share: 0.15, shift: 1, method: "qda" },
  { rows: 200, share: 0.5, shift: 0.5, method: "lda", folds: 5, repeats: 4 },
  { rows: 200, share: 0.5, shift: 0.5, method: "lda", testShare: 0.2, repeats: 1 },
  { rows: 200, share: 0.08, shift: 0, method: "lda", testShare: 0.2, repeats: 3 },
])(
  "the standard error is within a quarter of the spread over fresh samples: %j",
  ({ rows, share, shift, ...options }) => {
    const uniform = randomLcg(0.5);
    const results = Array.from({ length: 400 }, (_, seed) => {
      const classes = Array.from({ length: rows }, (_, i) => Number(i < 2 || uniform() < share));
      const noise = toRows(sample(rows, 3, { seed: seed + 1 }));
      return crossValidate(
        noise.map((row, i) => row.map((value) => value + shift * classes[i])),
        classes,
        options,
      );
    });
    const center = mean(results.map(({ error }) => error));
    const spread = Math.sqrt(mean(results.map(({ error }) => (error - center) ** 2)));
    const ratio = mean(results.map(({ standardError }) => standardError)) / spread;
    expect(ratio).toBeGreaterThan(0.75);
    expect(ratio).toBeLessThan(1.25);
  },
);

test("the standard error is that of a proportion for a classifier that always guesses the larger class", () => {
  const classes = Array.from({ length: 200 }, (_, i) => Number(i < 10));
  const { error, standardError } = crossValidate(sample(200, 2), classes, { method: "knn", k: 41 });
  expect([error, standardError]).toEqual([0.05, expect.closeTo(Math.sqrt((0.05 * 0.95) / 200), 12)]);
});

test("refuses a class of one row, and two ways of splitting at once", () => {
  expect(() => crossValidate(x, labels.with(0, "lone"), { method: "lda" })).toThrow('class "lone" has one row');
  expect(() => crossValidate(x, labels, { method: "lda", folds: 5, testShare: 0.5 })).toThrow("Give only one");
});
