import { fitClassifier, fitDepth, mahalanobisDepth, spatialDepth } from "datadepth";
import { covariance, EigenvalueDecomposition, Matrix } from "ml-matrix";
import { describe, expect, test } from "vitest";
import { sample, toRows, twoClasses } from "../support/data.js";
import { ordinarySample } from "../support/ordinary.js";

test.each([
  [1, 1],
  [7, 1],
  [20, 1e-2],
  [5, 1e-4],
])("%i columns that differ by %s are whitened by the symmetric root of their correlations", (columns, gap) => {
  const rows = toRows(sample(100, columns)).map((row) => row.map((value, j) => (j + 1) * (row[0] + gap * value)));
  const scatter = covariance(new Matrix(rows));
  const deviations = scatter.diag().map(Math.sqrt);
  const correlations = scatter.divRowVector(deviations).divColumnVector(deviations);
  const eigen = new EigenvalueDecomposition(correlations, { assumeSymmetric: true });
  const axes = eigen.eigenvectorMatrix;
  const root = axes.clone().divRowVector(eigen.realEigenvalues.map(Math.sqrt)).mmul(axes.transpose());
  const expected = root.divRowVector(deviations).to1DArray();
  const { factors } = fitDepth(rows, { notion: "spatial", standardize: "covariance" }).state.scaling;
  factors.forEach((factor, cell) => expect(factor * gap).toBeCloseTo(expected[cell] * gap, 5));
});

test("LDA ignores a redundant column, and uses one that separates the classes", () => {
  const { x, labels } = twoClasses(60, 2);
  const rows = toRows(x);
  const scores = (data) => fitClassifier(data, labels, { method: "lda" }).scores(data).data;
  const expected = scores(rows);
  scores(rows.map(([a, b]) => [a, b, a + b])).forEach((score, i) => expect(score).toBeCloseTo(expected[i], 9));
  for (const last of [(a, label) => a + label, (_, label) => label]) {
    const data = rows.map(([a, b], i) => [a, b, last(a, labels[i])]);
    expect(fitClassifier(data, labels, { method: "lda" }).predict(data)).toEqual(Array.from(labels));
  }
});

describe("start and end times in milliseconds", () => {
  // Depth and the normal classifiers are affine invariant, so start and duration must give the same.
  const { x, labels } = ordinarySample("start and end times", 400, 3, { shift: 1 });
  const asDurations = (rows) => rows.map(([start, end, other]) => [start, end - start, other]);
  const closeTo = (values, digits) => Array.from(values, (value) => expect.closeTo(value, digits));

  test.each(["moment", "mcd"])("have the Mahalanobis depths of start and duration, by %s", (estimator) => {
    const rows = x.map((row, i) => (i % 20 === 0 ? row.with(1, row[1] + 1800) : row));
    const [ofTimes, ofDurations] = [rows, asDurations(rows)].map((data) => mahalanobisDepth(data, data, { estimator }));
    expect(Array.from(ofTimes)).toEqual(closeTo(ofDurations, estimator === "mcd" ? 1.5 : 5));
  });

  test.each(["lda", "qda"])("have the probabilities of start and duration under %s", (method) => {
    const [ofTimes, ofDurations] = [x, asDurations(x)].map((data) =>
      fitClassifier(data, labels, { method }).scores(data),
    );
    expect(Array.from(ofTimes.data)).toEqual(closeTo(ofDurations.data, 5));
  });

  test('have the spatial depths of start and duration under standardize: "covariance"', () => {
    const [ofTimes, ofDurations] = [x, asDurations(x)].map((data) =>
      spatialDepth(data, data, { standardize: "covariance" }),
    );
    expect(Array.from(ofTimes)).toEqual(closeTo(ofDurations, 5));
  });

  test("and their difference are dependent, also as rounded seconds", () => {
    const rows = x.map(([start, end]) => [start / 1000, end / 1000, (end - start) / 1000]);
    expect(() => mahalanobisDepth(rows, rows)).toThrow("column 2 is a linear combination");
  });
});
