import { fitClassifier, fitDepth } from "datadepth";
import { covariance, EigenvalueDecomposition, Matrix } from "ml-matrix";
import { expect, test } from "vitest";
import { sample, toRows, twoClasses } from "../support/data.js";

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

test("LDA ignores a redundant column, but not one that separates the classes", () => {
  const { x, labels } = twoClasses(60, 2);
  const rows = toRows(x);
  const scores = (data) => fitClassifier(data, labels, { method: "lda" }).scores(data).data;
  const expected = scores(rows);
  scores(rows.map(([a, b]) => [a, b, a + b])).forEach((score, i) => expect(score).toBeCloseTo(expected[i], 9));
  expect(() => scores(rows.map(([a, b], i) => [a, b, a + labels[i]]))).toThrow("column 2 is a linear combination");
});
