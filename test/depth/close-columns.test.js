// Start and end times, whose durations are tiny beside their spread, have the depths of starts and durations.
import {
  depthContours,
  halfspaceDepth,
  halfspaceDetails,
  majorityDepth,
  regressionDepth,
  simplicialDepth,
} from "datadepth";
import { describe, expect, test } from "vitest";
import { choose, halfspaceCount, majorityShare, regressionCount, simplicialCount } from "../oracles/exact.js";
import { counts, toRows } from "../support/data.js";
import { drawsFrom, ordinarySample } from "../support/ordinary.js";

const times = (rows, columns) =>
  ordinarySample("start and end times", rows, columns).x.map((row) =>
    row.map((value, j) => (j < 2 ? value : Math.round(100 * value))),
  );

describe.each([
  ["milliseconds", 1],
  ["seconds", 1000],
])("in %s", (_, unit) => {
  const inUnit = (rows) => rows.map((row) => row.map((value) => value / unit));

  test("rows that miss a line by a thousandth of a millisecond leave every depth that of brute force", () => {
    const [start] = times(1, 2)[0];
    const steps = [
      [-1e9, -1],
      [0, 0],
      [1e9 + 1e6, 1],
      [5e8, 60],
      [-7e8, 45],
      [2e8, 90],
      [-3e8, 70],
      [1e8, 20],
    ];
    const data = steps.map(([later, longer]) => [start + later, start + later + 500 + longer]);
    const problem = [inUnit(data), inUnit(data)];
    expect(counts(halfspaceDepth(...problem), 8)).toEqual(data.map((point) => halfspaceCount(point, data)));
    expect(counts(simplicialDepth(...problem), choose(8, 3))).toEqual(
      data.map((point) => simplicialCount(point, data)),
    );
    expect([...majorityDepth(...problem)]).toEqual(data.map((point) => majorityShare(point, data)));
  });

  test.each([
    [halfspaceDepth, 10_000, 2],
    [halfspaceDepth, 2000, 3],
    [simplicialDepth, 1000, 2],
    [simplicialDepth, 100, 3],
    [majorityDepth, 300, 2],
  ])("%o of %i × %i times is that of starts and durations", (depth, rows, columns) => {
    const data = times(rows, columns);
    const durations = data.map(([start, end, ...rest]) => [start - data[0][0], end - start, ...rest]);
    expect(depth(inUnit(data.slice(0, 300)), inUnit(data))).toEqual(depth(durations.slice(0, 300), durations));
  });
});

test("regression depth on times in microseconds is that of brute force", () => {
  const fit = [2, 0, 0];
  for (let seed = 1; seed <= 20; seed++) {
    const { uniform } = drawsFrom(seed);
    const below = (count) => Math.floor(uniform() * count);
    const starts = Array.from({ length: 20 }, () => 1704067200e6 + below(2.6e9));
    const x = starts.map((start) => [start, start + 500 + below(3)]);
    const y = x.map(() => below(5));
    expect(counts(regressionDepth([fit], x, y), 20)).toEqual([regressionCount(fit, x, y)]);
  }
});

test("a direction among the times holds the rows counted", () => {
  const data = times(300, 3);
  const { depths, directions } = halfspaceDetails(data.slice(0, 30), data);
  const held = (u, i) => data.filter((row) => row.reduce((sum, x, j) => sum + u[j] * (x - data[i][j]), 0) >= 0).length;
  expect(toRows(directions).map(held)).toEqual(counts(depths, 300));
});

test("a contour's vertices, which are rounded, are still on it", () => {
  const data = times(500, 2);
  const [{ polygon }] = depthContours(data, [0.2]);
  expect(Math.min(...halfspaceDepth(polygon, data))).toBeGreaterThanOrEqual(0.2);
  expect(Math.min(...halfspaceDetails(polygon, data).depths)).toBeGreaterThanOrEqual(0.2);
});

test.each([1020, 2 ** 20 - 4])("a point on the line of two columns that differ by 1 is on it, from %i on", (first) => {
  const data = [0, 2, 3, 5, 10].map((step) => [first + step, first + step + 1]);
  // The two values are rounded differently, on either side of a power of two.
  const points = [[first + 3.1, first + 4.1]];
  const expected =
    simplicialCount(
      [31, 31],
      [0, 20, 30, 50, 100].map((step) => [step, step]),
    ) / choose(5, 3);
  expect([...simplicialDepth(points, data)]).toEqual([expected]);
  expect(simplicialDepth(points, data, { solver: "sampled" })[0]).toBeCloseTo(expected, 1);
});

test("the middle of two rows, which is rounded, is in the triangles on their edge", () => {
  const data = times(9, 2);
  const inSeconds = data.map((row) => row.map((value) => value / 1000));
  const middles = (rows) => rows.slice(1).map((row) => row.map((value, j) => (value + rows[0][j]) / 2));
  const doubled = data.map((row) => row.map((value) => 2 * value));
  expect(counts(simplicialDepth(middles(inSeconds), inSeconds), choose(9, 3))).toEqual(
    middles(doubled).map((point) => simplicialCount(point, doubled)),
  );
});
