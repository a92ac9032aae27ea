import { findOutliers, fitClassifier, fitDepth, mahalanobisDepth, spatialDepth } from "datadepth";
import { describe, expect, test } from "vitest";
import { describeClassifierContract, describeDepthContract } from "../support/contract.js";
import { errorRate, mean, sample, toRows, twoClasses } from "../support/data.js";
import { ordinarySample } from "../support/ordinary.js";

const mcd = { estimator: "mcd" };
const squares = (points, data, options) =>
  Array.from(mahalanobisDepth(points, data, options), (depth) => 1 / depth - 1);

/** Checks the estimate against N(0, I): at the origin, and on either side of it along each axis. */
function expectStandard(data, tolerance) {
  const origin = data[0].map(() => 0);
  expect(Math.sqrt(squares([origin], data, mcd)[0] / origin.length)).toBeLessThan(tolerance / 2);
  const probes = [...origin.map((_, j) => origin.with(j, 1)), origin.map(() => 1 / Math.sqrt(origin.length))];
  const found = squares([...probes, ...probes.map((probe) => probe.map((value) => -value))], data, mcd);
  probes.forEach((_, k) => expect(Math.abs((found[k] + found[k + probes.length]) / 2 - 1)).toBeLessThan(tolerance));
}

describe("the MCD", () => {
  test.each([1, 2, 5])("is consistent at the normal in %i columns", (columns) => {
    expectStandard(toRows(sample(40_000, columns)), 0.04);
  });

  test.each([
    [2, 1, 10],
    [5, 1, 10],
    [5, 0.01, 100],
    [5, 1, 1e15],
    [10, 0.1, 10],
    [20, 0.01, 10],
    [20, 1, 10],
    [20, 1, 1e4],
  ])("in %i columns, ignores three rows in ten, in a cluster of spread %s at %s", (columns, spread, place) => {
    const rows = toRows(sample(5000, columns));
    expectStandard(
      rows.map((row, i) => (i % 10 < 3 ? row.map((value) => place + spread * value) : row)),
      0.13,
    );
  });

  test("is nearly unbiased in small samples", () => {
    const ratios = Array.from({ length: 30 }, (_, k) => {
      const data = sample(50, 4, { seed: k + 1 });
      const points = sample(200, 4, { seed: 99 });
      return mean(squares(points, data, mcd)) / mean(squares(points, data));
    });
    expect(Math.abs(mean(ratios) - 1)).toBeLessThan(0.15);
  });

  test.each([80, 2000])("is affine equivariant with %i rows", (rows) => {
    const data = toRows(sample(rows, 3, { shape: "heavy" }));
    const mapped = data.map(([x, y, z]) => [2 * x - y + 5, 1e3 * (x + y + z), z - 3 * x]);
    const expected = mahalanobisDepth(data, data, mcd);
    mahalanobisDepth(mapped, mapped, mcd).forEach((depth, i) => expect(depth).toBeCloseTo(expected[i], 8));
  });

  test.each(["very skewed", "three groups"])("does not hang on the seed or the order of the rows: %s", (kind) => {
    const { x } = ordinarySample(kind, 2000, 5);
    const expected = Array.from(mahalanobisDepth(x, x, mcd), (depth) => expect.closeTo(depth, 9));
    for (const seed of [1, 2, 3]) expect([...mahalanobisDepth(x, x.toReversed(), { ...mcd, seed })]).toEqual(expected);
    const flagged = (seed) => findOutliers(x, { method: "mcd", seed }).indices;
    expect(flagged(1)).toEqual(flagged(2));
  });

  test("records its seed, and only when it uses one", () => {
    const { x, labels } = twoClasses(60, 2);
    expect(fitDepth(x, { notion: "mahalanobis", ...mcd }).options.seed).toBe(2005);
    expect(fitDepth(x, { notion: "mahalanobis" }).options).toEqual({ notion: "mahalanobis", estimator: "moment" });
    expect(fitClassifier(x, labels, { method: "qda", ...mcd, seed: 7 }).options.seed).toBe(7);
  });

  test.each([100, 5000])("reports an exact fit when over half of %i rows lie on a hyperplane", (count) => {
    const rows = toRows(sample(count, 3));
    const tilted = rows.map(([x, y, z], i) => [x, y, i % 5 < 3 ? 2 * x - y : z]);
    expect(() => mahalanobisDepth(rows, tilted, mcd)).toThrow(/exact fit.*column 2 is a linear combination/);
    const rare = rows.map((row, i) => row.with(1, Number(i % 10 === 0)));
    expect(() => spatialDepth(rows, rare, { standardize: "mcd" })).toThrow(/exact fit.*column 1 is constant/);
    const labels = rows.map((_, i) => i % 2);
    expect(() => fitClassifier(rare, labels, { method: "lda", ...mcd })).toThrow("exact fit");
    expect(() => fitClassifier(rare, labels, { method: "qda", ...mcd })).toThrow(/class 0.*exact fit/);
  });

  test.each([1, 3, 7, 11])("reports one in LDA too if most rows are 0, but not most of each class (%i)", (seed) => {
    const { x, labels } = ordinarySample("zero-inflated counts", 400, 4, { seed, shift: 1 });
    expect(x.filter(([count]) => count === 0).length).toBeGreaterThan(220);
    expect(() => fitClassifier(x, labels, { method: "lda", ...mcd })).toThrow(/exact fit.*is constant/);
  });

  test("works with a large minority on a hyperplane, and with barely enough rows", () => {
    const rows = toRows(sample(1000, 3));
    const some = rows.map(([x, y, z], i) => [x, y, i % 5 < 2 ? 2 * x - y : z]);
    for (const data of [some, rows.slice(0, 4), rows.slice(0, 5)])
      expect(mahalanobisDepth(data, data, mcd).every((depth) => depth > 0 && depth <= 1)).toBe(true);
  });

  test("refuses too few rows, identical rows and too many columns", () => {
    expect(() => mahalanobisDepth([], sample(3, 3), mcd)).toThrow("needs more than 3 rows");
    expect(() => mahalanobisDepth([], Array(9).fill([1, 2]), mcd)).toThrow("exact fit");
    expect(() => mahalanobisDepth([], sample(300, 201), mcd)).toThrow("up to 200 columns");
  });

  test.each(["lda", "qda"])("keeps %s near the Bayes risk when a fifth of one class is far away", (method) => {
    const { x, labels } = twoClasses(1000, 2, { shift: 2 });
    const spoilt = toRows(x).map((row, i) => (i % 10 === 0 ? row.map((value) => value + 30) : row));
    const fresh = twoClasses(4000, 2, { shift: 2, seed: 2 });
    // The Bayes risk is Φ(−√2) = 7.9%.
    expect(errorRate(fitClassifier(spoilt, labels, { method, ...mcd }), fresh)).toBeLessThan(0.09);
    expect(errorRate(fitClassifier(spoilt, labels, { method }), fresh)).toBeGreaterThan(0.1);
  });
});

describeDepthContract({ notion: "mahalanobis", ...mcd }, { columns: 3 });
describeDepthContract({ notion: "spatial", standardize: "mcd" });
describeClassifierContract({ method: "lda", ...mcd });
describeClassifierContract({ method: "qda", ...mcd });
describeClassifierContract({ method: "knn", prescale: "mcd" });
