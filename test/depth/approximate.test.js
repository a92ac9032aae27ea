import { fitDepth, halfspaceDepth } from "datadepth";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { halfspaceCount } from "../oracles/exact.js";
import { gridProblem } from "../support/arbitraries.js";
import { describeClassifierContract, describeDepthContract } from "../support/contract.js";
import { counts, mean, sample, toRows } from "../support/data.js";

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
  expect(() => halfspaceDepth([], data, { solver: "smoothed", directions: 10 })).toThrow("is not an option");
});
