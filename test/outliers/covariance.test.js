import { robustCovariance } from "datadepth";
import { expect, test } from "vitest";
import { mean } from "../support/data.js";
import { expectClose } from "../support/expect.js";
import { asFrame, rowsOf, table, upTo } from "./support.js";

const correlated = (rows, columns) =>
  rowsOf("normal", rows, columns + 1).map(([factor, ...noise]) => noise.map((value) => 5 + 0.8 * factor + 0.6 * value));

test("it recovers the centre and covariance beside a fifth of outliers", () => {
  const rows = correlated(10_000, 2).map((row, i) => (i < 2000 ? [row[0] + 8, row[1] - 8] : row));
  const { center, covariance, inliers, shrinkage } = robustCovariance(rows);
  expectClose([...center, ...covariance.data], [5, 5, 1, 0.64, 0.64, 1], 0.06);
  expect([inliers[0] >= 2000, inliers.length > 7700, shrinkage]).toEqual([true, true, 0]);
});

test("it leaves out the known outliers of hbk, and counts a frame's rows with their gaps", () => {
  const { inliers } = robustCovariance(asFrame([[1, null, 1], ...table("outliers/hbk")]));
  expect(inliers[0]).toBe(15);
  expect(inliers.length).toBeGreaterThan(58);
});

test("with more columns than rows it is shrunk, and still leaves outliers out", () => {
  const rows = correlated(60, 100).map((row, i) => (i < 6 ? row.map((value, j) => value + (j % 2 ? 8 : -8)) : row));
  const { covariance, inliers, shrinkage } = robustCovariance(rows);
  expect([inliers[0] >= 6, inliers.length > 50, shrinkage > 0.01]).toEqual([true, true, true]);
  const correlations = upTo(99).map(
    (j) => covariance.data[j + 1] / Math.sqrt(covariance.data[0] * covariance.data[101 * (j + 1)]),
  );
  expect(Math.abs(mean(correlations) - 0.64)).toBeLessThan(0.2);
});

test("it does not collapse onto ties", () => {
  expect(robustCovariance(table("outliers/likert-200")).inliers.length).toBeGreaterThan(180);
});
