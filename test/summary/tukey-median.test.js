import { halfspaceDepth, spatialMedian, tukeyMedian } from "datadepth";
import { expect, test } from "vitest";
import { sample, toRows } from "../support/data.js";
import { ordinarySample } from "../support/ordinary.js";
import { expectClose } from "./support.js";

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

test.each([1, 2, 3])("in three columns, no random point nearby is over one row deeper (seed %i)", (seed) => {
  const data = toRows(sample(100, 3, { seed })).map(([x, y, z]) => [Math.exp(x), Math.exp(x + y), z * z]);
  const median = tukeyMedian(data);
  const nearby = toRows(sample(500, 3, { seed: 9 })).map((step) => step.map((value, j) => median[j] + 0.05 * value));
  const [depth, start, ...others] = halfspaceDepth([median, spatialMedian(data), ...nearby], data);
  expect(depth).toBeGreaterThan(start);
  expect(depth).toBeGreaterThanOrEqual(Math.max(...others) - 0.0101);
});

test("on skewed data too large for exact steps, it is still deeper than where it starts", () => {
  const data = toRows(sample(1000, 4, { seed: 4 })).map((row) => row.map(Math.exp));
  const [depth, start] = halfspaceDepth([tukeyMedian(data), spatialMedian(data)], data);
  expect(depth).toBeGreaterThan(start);
});

test("on very skewed data too large for exact steps, it is as deep as the best of a line of candidates", () => {
  const { x } = ordinarySample("very skewed", 1000, 4);
  // The columns have one distribution, so the deepest point is close to the diagonal.
  const diagonal = [1.2, 1.4, 1.6, 1.8, 2, 2.3].map((value) => Array(4).fill(value));
  const [depth, ...others] = halfspaceDepth([tukeyMedian(x), ...diagonal], x);
  expect(depth).toBeGreaterThanOrEqual(Math.max(...others));
});

test("the ascent keeps to a plane that holds the data, and ignores units", () => {
  const flat = toRows(sample(80, 2)).map(([x, y]) => [Math.exp(x), y * y]);
  const data = flat.map(([x, y]) => [x, y, x + y]);
  const median = tukeyMedian(data);
  expect(halfspaceDepth([median], data)[0]).toBeGreaterThanOrEqual(
    halfspaceDepth([tukeyMedian(flat)], flat)[0] - 0.013,
  );
  const [x, y, z] = tukeyMedian(data.map(([x, y, z]) => [1024 * x, y, z]));
  expectClose([x / 1024, y, z], median, 1e-9);
});

test("in ten columns it finds the centre of heavy-tailed data, and identical rows give their point", () => {
  expectClose(tukeyMedian(sample(1000, 10, { shape: "heavy" })), Array(10).fill(0), 0.2);
  expect(tukeyMedian(Array(5).fill([0.1, 2, 3]))).toEqual([0.1, 2, 3]);
});
