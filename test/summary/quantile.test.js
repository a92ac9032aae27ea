import { geometricQuantile, spatialDepth, spatialMedian } from "datadepth";
import fc from "fast-check";
import { expect, test } from "vitest";
import { gridRows } from "../support/arbitraries.js";
import { dataSet, sample, toRows } from "../support/data.js";
import { unitChanges } from "../support/units.js";
import { expectClose } from "../support/expect.js";

const raw = { standardize: "none" };

/** By how much, per row, the pull on a point beats the rows that lie on it. The minimum is where this is at most 0. */
function imbalance(point, data, u) {
  const pull = u.map((value) => value * data.length);
  let coincident = 0;
  for (const row of data) {
    const distance = Math.hypot(...row.map((value, j) => value - point[j]));
    if (distance === 0) coincident++;
    else row.forEach((value, j) => (pull[j] += (value - point[j]) / distance));
  }
  return (Math.hypot(...pull) - coincident) / data.length;
}

test.each([1, 2, 3, 5])(
  "on grids in %i dimensions the quantile is a minimum, and a row whenever a row is",
  (columns) => {
    const vector = gridRows(columns, { maxLength: 1, reach: 4 }).map(([u]) =>
      u.map((value) => value / 4.01 / Math.sqrt(columns)),
    );
    const zero = fc.constant(Array(columns).fill(0));
    fc.assert(
      fc.property(gridRows(columns, { reach: 2 }), fc.oneof(zero, vector), (rows, u) => {
        const data = rows.map((row) => row.map((value) => value / 10));
        const quantile = geometricQuantile(data, u, raw);
        expect(imbalance(quantile, data, u)).toBeLessThan(1e-11);
        const best = data.find((row) => imbalance(row, data, u) < -1e-9);
        if (best) expect(quantile).toEqual(best);
      }),
      { numRuns: 200 },
    );
  },
);

test.each(["normal", "heavy", "correlated", "clustered"])("quantiles of %s data have depth 1 − ‖u‖", (shape) => {
  const data = sample(500, 4, { shape });
  for (const standardize of ["iqr", "covariance", "none"]) {
    for (const length of [0, 0.5, 0.9999]) {
      const quantile = geometricQuantile(data, [0.6 * length, 0, -0.8 * length, 0], { standardize });
      expect(spatialDepth([quantile], data, { standardize })[0]).toBeCloseTo(1 - length, 11);
    }
  }
});

test("a triangle's median is its Fermat point, or its corner from 120° on", () => {
  const triangle = (height) => [
    [-1, 0],
    [1, 0],
    [0, height],
  ];
  const fermat = Math.tan(Math.PI / 6);
  for (const height of [5, 1, fermat + 1e-7]) expectClose(spatialMedian(triangle(height), raw), [0, fermat], 1e-12);
  for (const height of [fermat - 1e-7, 0.1]) expect(spatialMedian(triangle(height), raw)).toEqual([0, height]);
});

test.each(["iqr", "covariance"])("a heavily repeated row is returned bit for bit under %s", (standardize) => {
  const row = [0.1 + 0.2, 1 / 3, -1e-7];
  const data = [...toRows(sample(60, 3)), ...Array(35).fill(row)];
  expect(spatialMedian(data, { standardize })).toEqual(row);
  expect(geometricQuantile(data, [0.05, 0, 0], { standardize })).toEqual(row);
});

test.each(Object.keys(unitChanges))("the median follows the units: %s", (units) => {
  const line = [1, 2, 4, 9].map((t) => [t / 10, (3 * t) / 10]);
  for (const data of [dataSet("iris").x, line]) {
    const change = unitChanges[units](data);
    const [expected, first, last] = change([spatialMedian(data), data[0], data.at(-1)]);
    spatialMedian(change(data)).forEach((value, j) => {
      expect(Math.abs((value - expected[j]) / (last[j] - first[j]))).toBeLessThan(1e-7);
    });
  }
});

test("collinear, identical, wild and constant data", () => {
  expect(spatialMedian([[1], [2], [4], [9]])).toEqual([3]);
  expect(spatialMedian([0, 1, 5, 6, 50].map((t) => [t, -t]))).toEqual([5, -5]);
  expect(spatialMedian(Array(4).fill([0.1, 7]))).toEqual([0.1, 7]);
  expect(
    spatialMedian([
      [1, 7],
      [2, 7],
      [9, 7],
    ]),
  ).toEqual([2, 7]);
  const wild = [...toRows(sample(50, 2)), [1e15, 1e15]];
  expect(imbalance(spatialMedian(wild, raw), wild, [0, 0])).toBeLessThan(1e-12);
  const thin = toRows(sample(50, 2)).map(([x, y]) => [x, x + 1e-5 * y]);
  expect(imbalance(spatialMedian(thin, raw), thin, [0, 0])).toBeLessThan(1e-12);
});

test.each([
  [[1, 0], "u: its length is 1. Give a vector shorter than 1."],
  [[0.1], "u: expected 2 finite numbers"],
  [[0.1, NaN], "u: expected 2 finite numbers"],
  [undefined, "u: expected 2 finite numbers"],
])("u = %j is refused", (u, message) => {
  expect(() => geometricQuantile([[1, 2]], u)).toThrow(message);
});
