import { fitClassifier, fitDepth, halfspaceDepth, halfspaceDetails } from "datadepth";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { halfspaceCount } from "../oracles/exact.js";
import { gridProblem } from "../support/arbitraries.js";
import { describeClassifierContract, describeDepthContract } from "../support/contract.js";
import { counts, mean, sample, toRows, twoClasses } from "../support/data.js";

describe.each(["smoothed", "directions", "annealing"])("halfspace depth by %s", (solver) => {
  const countsOf = (points, data) => counts(halfspaceDepth(points, data, { solver }), data.length);

  test.each([1, 2, 3, 4])("is never below brute force on grids of %i columns, and seldom above", (columns) => {
    const excesses = [];
    fc.assert(
      fc.property(gridProblem(columns, { maxLength: 10, reach: 2 }), ({ points, data, disguise }) => {
        const found = countsOf(disguise(points), disguise(data));
        excesses.push(...points.map((point, i) => found[i] - halfspaceCount(point, data)));
      }),
    );
    expect(Math.min(...excesses)).toBe(0);
    expect(mean(excesses)).toBeLessThan(0.05);
  });

  test("is right on a line, on identical rows and beside a constant column", () => {
    const line = [0, 1, 2, 3].map((t) => [t / 10, 0.3 * t + 1, 7]);
    expect(countsOf([line[1], [0.15, 1.45, 7], [0.15, 1.4, 7], [0.15, 1.45, 7.001]], line)).toEqual([2, 2, 0, 0]);
    expect(
      countsOf(
        [
          [1, 2],
          [1, 3],
        ],
        Array(5).fill([1, 2]),
      ),
    ).toEqual([5, 0]);
  });

  test("is not misled by a row near 1e15, a rare 0/1 column or strong correlation", () => {
    const data = toRows(sample(300, 2, { shape: "rounded" }));
    const points = data.slice(0, 30);
    const wild = [...data, [1e15, -1e15]];
    const thin = (rows) => rows.map(([x, y]) => [x, x + y / 100]);
    const rare = (rows) => rows.map(([x], i) => [x, Number(i % 20 === 0)]);
    for (const problem of [
      [points, wild],
      [thin(points), thin(data)],
      [rare(points), rare(data)],
    ]) {
      const exact = counts(halfspaceDepth(...problem), problem[1].length);
      const excesses = countsOf(...problem).map((count, i) => count - exact[i]);
      expect(Math.min(...excesses)).toBe(0);
      expect(mean(excesses)).toBeLessThan(0.7);
    }
  });

  test.each([40, 300])("finds each row to be a corner when there are %i columns and fewer rows", (columns) => {
    const data = toRows(sample(20, columns));
    expect(countsOf(data, data)).toEqual(Array(20).fill(1));
  });

  describeDepthContract({ notion: "halfspace", solver }, { columns: 4 });
  describeClassifierContract({ method: "max-depth", depth: { notion: "halfspace", solver } }, { columns: 3 });
});

test("a solver takes its own options and no others", () => {
  const data = sample(10, 2);
  expect(fitDepth(data, { notion: "halfspace", solver: "directions" }).options).toEqual({
    notion: "halfspace",
    solver: "directions",
    directions: 1000,
    seed: 2005,
  });
  expect(() => halfspaceDepth([], data, { directions: 10 })).toThrow(/"exact".*"directions" is not an option/);
  expect(() => halfspaceDepth([], data, { solver: "smoothed", tolerance: 0.1 })).toThrow("is not an option");
});

test.each([
  ["smoothed", 0.0008],
  ["annealing", 0.0008],
  ["directions", 0.012],
])("%s overshoots by at most %f on average at d = 4, n = 200", (solver, bound) => {
  const data = sample(200, 4, { seed: 3 });
  const points = sample(200, 4, { seed: 4 });
  const exact = halfspaceDepth(points, data);
  const excesses = halfspaceDepth(points, data, { solver }).map((depth, i) => depth - exact[i]);
  expect(Math.min(...excesses)).toBe(0);
  expect(mean(excesses)).toBeLessThanOrEqual(bound);
});

test.each([
  [100, 3, "exact"],
  [100, 12, "smoothed"],
  [40_000, 12, "directions"],
])("a classifier on %i rows of %i columns that is given no solver takes %s", (rows, columns, solver) => {
  const { x, labels } = twoClasses(rows, columns);
  const model = fitClassifier(x, labels, { method: "max-depth", depth: { notion: "halfspace" } });
  expect(model.options.depth.solver).toBe(solver);
});

describe.each(["exact", "smoothed", "directions", "annealing"])("halfspaceDetails by %s", (solver) => {
  test.each([
    [1, "rounded"],
    [2, "rounded"],
    [3, "scale"],
    [4, "heavy"],
    [4, "correlated"],
  ])("gives unit vectors whose halfspaces hold the rows counted, in %i %s columns", (columns, shape) => {
    const inUnits = (flat) => toRows(flat).map((row) => row.map((value, j) => 50 + value * 100 ** j));
    const data = inUnits(sample(80, columns, { shape }));
    const points = [...data.slice(0, 10), ...inUnits(sample(10, columns, { shape, seed: 2 })), data[0].with(0, -1e4)];
    const { depths, directions } = halfspaceDetails(points, data, { solver });
    expect(depths).toEqual(halfspaceDepth(points, data, { solver }));
    toRows(directions).forEach((u, i) => {
      expect(Math.hypot(...u)).toBeCloseTo(1, 12);
      const held = data.filter((row) => row.reduce((sum, value, j) => sum + u[j] * (value - points[i][j]), 0) >= 0);
      expect(held.length / data.length).toBe(depths[i]);
    });
  });

  test("gives nothing for no points, and some unit vector among identical rows", () => {
    const data = Array(3).fill([1, 2, 3]);
    expect(halfspaceDetails([], data, { solver }).directions).toEqual({ data: new Float64Array(), columns: 3 });
    const { depths, directions } = halfspaceDetails([data[0]], data, { solver });
    expect([depths[0], Math.hypot(...directions.data)]).toEqual([1, 1]);
  });
});

test.each(["smoothed", "annealing"])("on skewed data %s finds the basin of a column's own axis", (solver) => {
  const data = toRows(sample(1000, 4, { seed: 4 })).map((row) => row.map(Math.exp));
  const point = [[1.28844, 1.29403, 1.2939, 1.20663]];
  expect(halfspaceDepth(point, data, { solver })[0] - halfspaceDepth(point, data)[0]).toBeLessThan(0.015);
});
