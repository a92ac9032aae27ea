import { fitClassifier, loadModel } from "datadepth";
import { describe, expect, test } from "vitest";
import { overlapping, robustClassifiers, testError } from "../../reproduce/ordinary-problems.js";
import { ordinarySample } from "../support/ordinary.js";

const { x, labels } = ordinarySample("normal", 201, 2, { shift: 1 });
const withCells = (valueAt) => x.map((row, i) => row.with(1, valueAt(i) ?? row[1]));

describe.each(Object.entries(robustClassifiers))("%s", (_, options) => {
  const codeAt = (i) => [-999, 9999, 9.97e36][i % 25];
  const rows = withCells(codeAt);
  const median = rows.map((row) => row[1]).sort((a, b) => a - b)[100];
  const filled = withCells((i) => codeAt(i) && median);

  test("takes a code for its column's median, in training rows and in new points, also once saved", () => {
    const model = fitClassifier(rows, labels, options);
    const expected = fitClassifier(filled, labels, options);
    expect(model.scores(rows)).toEqual(expected.scores(filled));
    expect(model.surfaces).toEqual(expected.surfaces);
    expect(loadModel(JSON.parse(JSON.stringify(model))).scores(rows)).toEqual(expected.scores(filled));
  });
});

test("a far value that marks a class is kept", () => {
  const rows = withCells((i) => (i % 10 === 1 ? 5000 : undefined));
  expect(fitClassifier(rows, labels, { method: "knn" }).predict([[-2, 5000]])).toEqual([1]);
});

test("a long tail holds no codes", () => {
  const rows = withCells((i) => (i < 4 ? 10 * 5 ** i : undefined));
  expect(fitClassifier(rows, labels, { method: "knn" }).state).not.toHaveProperty("codes");
});

test.each(["hdepth", "rdepth"])("%s is not swayed by the size of a code that it keeps", (method) => {
  for (const seed of [4, 7]) {
    const { train, test: fresh } = overlapping("normal", seed);
    const [small, huge] = [9999, 1e15].map((code) => {
      const isCoded = (i, j) => j < 2 && (i * 0.618034 + j * 0.37 + seed * 0.1) % 1 < (i % 2 ? 0.13 : 0.01);
      const rows = train.x.map((row, i) => row.map((value, j) => (isCoded(i, j) ? code : value)));
      return testError({ train: { ...train, x: rows }, test: fresh }, { method });
    });
    expect(huge).toBeLessThan(small + 1.5);
  }
});

test.each([1, 1000])("%i codes are found among many rows", (count) => {
  const many = ordinarySample("ratings", 5000, 2);
  // In every tenth row, they fill the evenly spaced rows that get the first look.
  const rows = many.x.map((row, i) => ((count === 1 ? i === 1234 : i % 10 < 2) ? row.with(1, 99) : row));
  const model = fitClassifier(rows, many.labels, { method: "hdepth" });
  expect(model.scores([[3, 99]])).toEqual(model.scores([[3, 4]]));
});
