import { halfspaceDepth, spatialMedian, tukeyMedian } from "datadepth";
import { describe, expect, test } from "vitest";
import { sample, toRows } from "../support/data.js";
import { kindsWhere, ordinarySample } from "../support/ordinary.js";
import { expectClose } from "../support/expect.js";

// bagplot.test.js compares the planar median with brute force.

test("in one column it is the median", () => {
  expect(tukeyMedian([[5], [1], [0.3]])).toEqual([1]);
  expect(tukeyMedian([[9], [1], [2], [4]])).toEqual([3]);
  expect(tukeyMedian([[9], [1], [2], [2]])).toEqual([2]);
});

test("a deepest region that is one row is that very row", () => {
  const center = [0.1 + 0.2, 0.7];
  const star = [
    [1, 0.2],
    [0.3, 1],
    [-0.5, 0.9],
  ].flatMap(([x, y]) => [
    [0.3 + x, 0.7 + y],
    [0.3 - x, 0.7 - y],
  ]);
  expect(tukeyMedian([...star, center])).toEqual(center);
});

test.each([1, 2, 3])("in three columns, no random point nearby is deeper (seed %i)", (seed) => {
  const data = toRows(sample(100, 3, { seed })).map(([x, y, z]) => [Math.exp(x), Math.exp(x + y), z * z]);
  const median = tukeyMedian(data);
  const nearby = toRows(sample(500, 3, { seed: 9 })).map((step) => step.map((value, j) => median[j] + 0.05 * value));
  const [depth, start, ...others] = halfspaceDepth([median, spatialMedian(data), ...nearby], data);
  expect(depth).toBeGreaterThan(start);
  expect(depth).toBeGreaterThanOrEqual(Math.max(...others));
});

test("on skewed data the search is deeper than where it starts", () => {
  const data = toRows(sample(1000, 4, { seed: 4 })).map((row) => row.map(Math.exp));
  const [depth, start] = halfspaceDepth([tukeyMedian(data, { solver: "search" }), spatialMedian(data)], data);
  expect(depth).toBeGreaterThan(start);
});

test("on very skewed data the search is as deep as the best of a line of candidates", () => {
  const { x } = ordinarySample("very skewed", 1000, 4);
  // The columns have one distribution, so the deepest point is close to the diagonal.
  const diagonal = [1.2, 1.4, 1.6, 1.8, 2, 2.3].map((value) => Array(4).fill(value));
  const [depth, ...others] = halfspaceDepth([tukeyMedian(x, { solver: "search" }), ...diagonal], x);
  expect(depth).toBeGreaterThanOrEqual(Math.max(...others));
});

test("it keeps to a plane that holds the data, and ignores units", () => {
  const flat = toRows(sample(80, 2)).map(([x, y]) => [Math.exp(x), y * y]);
  const data = flat.map(([x, y]) => [x, y, x + y]);
  const median = tukeyMedian(data);
  expect(halfspaceDepth([median], data)[0]).toBe(halfspaceDepth([tukeyMedian(flat)], flat)[0]);
  const [x, y, z] = tukeyMedian(data.map(([x, y, z]) => [1024 * x, y, z]));
  expectClose([x / 1024, y, z], median, 1e-9);
});

test("in ten columns it finds the centre of heavy-tailed data, and identical rows give their point", () => {
  expectClose(tukeyMedian(sample(1000, 10, { shape: "heavy" })), Array(10).fill(0), 0.2);
  expect(tukeyMedian(Array(5).fill([0.1, 2, 3]))).toEqual([0.1, 2, 3]);
});

// MEDIAN_ROWS=400 makes this a long check, in which "search" takes no exact depths in five columns.
const ROWS = Number(process.env.MEDIAN_ROWS ?? 50);

describe.each(kindsWhere((_, kind) => kind !== "wide"))("on %s", (kind) => {
  test.each([3, 4, 5])(
    "in %i columns no row and no probe is deeper, in any units",
    { timeout: ROWS * 1000 },
    (columns) => {
      const { x } = ordinarySample(kind, ROWS, columns);
      const median = tukeyMedian(x, { solver: "exact" });
      const [depth, searched] = halfspaceDepth([median, tukeyMedian(x, { solver: "search" })], x);
      expect(searched).toBeGreaterThanOrEqual(depth - 0.02);

      // Steps towards rows keep to any plane that holds them. The quick solver's depths are never too low.
      const probes = x
        .slice(0, 30)
        .map((row, i) => median.map((value, j) => value + (row[j] - value) / 3 ** (1 + (i % 5))));
      const points = [...x, ...probes];
      const bounds = halfspaceDepth(points, x, { solver: "directions" });
      const rivals = points.filter((_, i) => bounds[i] > depth);
      expect(Math.max(searched, ...halfspaceDepth(rivals, x))).toBeLessThanOrEqual(depth);

      const factors = [3.7, -1e-6, 1e5, 0.3, 11];
      const rescaled = x.map((row) => row.map((value, j) => value * factors[j]));
      const back = tukeyMedian(rescaled, { solver: "exact" }).map((value, j) => value / factors[j]);
      expect(halfspaceDepth([back], x)[0]).toBe(depth);
      // Rescaled times lose digits of their durations, which can lead to another of the deepest points.
      if (kind === "start and end times") return;
      back.forEach((value, j) => expect(Math.abs(value - median[j])).toBeLessThan(1e-8 * (1 + Math.abs(value))));
    },
  );
});

test.each(["a rare flag", "ratings", "flags", "dummies", "a total", "percentages to 2 digits", "zero-inflated counts"])(
  "the search comes within 0.02 of the exact median on 1,100 rows of %s",
  (kind) => {
    const { x } = ordinarySample(kind, 1100, 4);
    const medians = ["exact", "search"].map((solver) => tukeyMedian(x, { solver }));
    const [depth, searched] = halfspaceDepth(medians, x);
    expect(searched).toBeGreaterThanOrEqual(depth - 0.02);
  },
);

test.each([10, 20])("in %i columns the search finds tied values and keeps to a plane", (columns) => {
  const depthOfMedian = (x) => halfspaceDepth([tukeyMedian(x)], x, { solver: "smoothed" })[0];
  for (const kind of ["a rare flag", "dummies", "a total"])
    expect(depthOfMedian(ordinarySample(kind, 600, columns).x), kind).toBeGreaterThan(0.2);
  const { x } = ordinarySample("top-heavy ratings", 600, columns);
  expect(tukeyMedian(x)).toEqual(Array(columns).fill(5));
});

test("the exact median refuses data beyond its reach, and unknown options", () => {
  expect(() => tukeyMedian(sample(100, 9), { solver: "exact" })).toThrow('Ask for solver "search"');
  expect(() => tukeyMedian(sample(10, 3), { weights: [] })).toThrow('"weights" is not an option');
});
