import { fitClassifier, spatialDepth } from "datadepth";
import { describe, expect, test } from "vitest";
import { ordinarySample } from "../support/ordinary.js";

/** Two columns of noise, and a 0/1 column that is 1 in `shares[label]` of each class. A fifth of the rows are class 1. */
function flagged(seed, shares) {
  const labels = Array.from({ length: 2000 }, (_, i) => Number(i % 5 === 0));
  const isOne = (i) => (i * 0.6180339887) % 1 < shares[labels[i]];
  return { x: ordinarySample("normal", 2000, 2, { seed }).x.map((row, i) => [...row, Number(isOne(i))]), labels };
}

const withCode = (x, code, cells) => x.map((row, i) => (i % 97 === 3 && i < 97 * cells ? row.with(2, code) : row));

describe.each(["auto", "hdepth", "knn", "dd"])("%s keeps a 0/1 column that holds codes", (method) => {
  test.each([
    [9999999, 20, [0.02, 0.9]],
    [9999999, 1, [0.02, 0.9]],
    [-999, 20, [0.02, 0.9]],
    [1e30, 20, [0.02, 0.9]],
    [9999999, 20, [0, 1]],
  ])("%d in %i cells, with ones in %j of the classes", (code, cells, shares) => {
    const [train, fresh] = [1, 2].map((seed) => flagged(seed, shares));
    const predicted = fitClassifier(withCode(train.x, code, cells), train.labels, { method }).predict(fresh.x);
    const bayesRisk = 0.8 * shares[0] + 0.2 * (1 - shares[1]);
    expect(predicted.filter((label, i) => label !== fresh.labels[i]).length / 2000).toBeLessThan(bayesRisk + 0.01);
  });
});

test.each([1, 10])("a lone 1 among zeros stays far out beside %i codes", (codes) => {
  const x = ordinarySample("normal", 200, 2).x.map((row, i) => [...row, i === 0 ? 1 : i <= codes ? 9999999 : 0]);
  const [atZero, atOne] = spatialDepth(
    [0, 1].map((flag) => [0, 0, flag]),
    x,
  );
  expect(atZero).toBeGreaterThan(0.8);
  expect(atOne).toBeLessThan(0.15);
});

test.each(["hdepth", "knn", "dd"])(
  "%s keeps a column that is constant in each class, but for codes in one",
  (method) => {
    const [train, fresh] = [1, 2].map((seed) => flagged(seed, [0, 1]));
    // Codes that go with one class are information, so they stay in the rows.
    const x = train.x.map((row, i) => (i % 100 === 0 ? row.with(2, 9999999) : row));
    expect(fitClassifier(x, train.labels, { method }).predict(fresh.x)).toEqual(fresh.labels);
  },
);
