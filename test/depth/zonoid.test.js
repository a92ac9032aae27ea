import { zonoidDepth } from "datadepth";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { zonoidByBruteForce } from "../oracles/zonoid.js";
import { gridProblem } from "../support/arbitraries.js";
import { describeClassifierContract, describeDepthContract } from "../support/contract.js";
import { fixture, mean, sample, toRows } from "../support/data.js";
import { unitChanges } from "../support/units.js";

function expectBruteForce(points, data, disguise = (rows) => rows) {
  const depths = zonoidDepth(disguise(points), disguise(data));
  points.forEach((point, i) => expect(depths[i]).toBeCloseTo(zonoidByBruteForce(point, data), 6));
}

describe("zonoid depth", () => {
  test("equals ddalpha's", () => {
    for (const { data, points, depths } of fixture("zonoid"))
      zonoidDepth(points, data).forEach((depth, i) => expect(depth).toBeCloseTo(depths[i], 7));
  });

  test.each([1, 2, 3, 4])("equals brute force on grids of %i columns, in any units", (columns) => {
    const problems = gridProblem(columns, { maxLength: 10, reach: 2 });
    fc.assert(fc.property(problems, ({ points, data, disguise }) => expectBruteForce(points, data, disguise)));
  });

  test("equals brute force on a tilted plane in four columns, and is 0 off it", () => {
    const lift = (rows) => rows.map(([x, y]) => [x + y, 7, 2 * x - y, 3 * x]);
    fc.assert(
      fc.property(gridProblem(2, { maxLength: 8 }), ({ points, data }) => {
        const decimals = (rows) => rows.map((row) => row.map((value) => 98.6 + value / 10));
        expectBruteForce([...lift(points), lift(data)[0].with(3, 1)], lift(data), decimals);
      }),
    );
  });

  test("gives every row of z-scored three-point scales its own weight at least", () => {
    for (let seed = 0; seed < 200; seed++) {
      const answers = toRows(sample(80, 6, { seed })).map((row) => row.map((x) => Math.sign(Math.round(x)) / 10));
      const data = unitChanges["z-scored"](answers)(answers);
      expect(80 * Math.min(...zonoidDepth(data, data))).toBeGreaterThan(1 - 1e-9);
    }
  });

  test("is 1 at the mean, 1/n at a vertex, 2/n at the middle of an edge and 0 just outside", () => {
    const data = [
      [0.1, 0.1],
      [0.7, 0.3],
      [0.3, 0.9],
      [0.4, 0.4],
      [0.3, 0.5],
    ];
    const center = [0, 1].map((j) => mean(data.map((row) => row[j])));
    const depths = zonoidDepth([center, [0.7, 0.3], [0.4, 0.2], [0.4, 0.2 - 1e-9], [1e100, -1e100]], data);
    [1, 0.2, 0.4, 0, 0].forEach((depth, i) => expect(depths[i]).toBeCloseTo(depth, 12));
  });

  test("lets a row near 1e15 carry a point towards it at no cost in weight", () => {
    // A speck of the far row moves the mean of the other four any distance to the right.
    const data = [
      [0, 0],
      [0, 2],
      [2, 0],
      [2, 2],
      [1e15, 1],
    ];
    const depths = zonoidDepth(
      [
        [3, 1],
        [0, 1],
        [1, 2.5],
      ],
      data,
    );
    [0.8, 0.4, 0].forEach((depth, i) => expect(depths[i]).toBeCloseTo(depth, 9));
  });

  describe.each([1e9, 1e12, 1e15, 1e30])("beside values of %d", (far) => {
    const codes = {
      "one of them": ([a]) => [a.with(0, far)],
      "one in each column": ([a, b]) => [a.with(0, far), b.with(1, far)],
      "two in a column": ([a, b]) => [a.with(1, far), b.with(1, far)],
      "two of opposite signs": ([a, b]) => [a.with(0, far), b.with(0, -far)],
      "a repeated row": ([a]) => [a.with(0, far), a.with(0, far)],
    };
    test.each(Object.keys(codes))("equals brute force with %s", (kind) => {
      for (let seed = 0; seed < 12; seed++) {
        const rows = toRows(sample(12, 2 + (seed % 2), { seed })).map((row) => row.map((x) => Math.round(1e3 * x)));
        expectBruteForce(rows.slice(0, 4), [...codes[kind](rows.slice(3)), ...rows.slice(5), rows[0]]);
      }
    });
  });

  // prettier-ignore
  test.each([
    [[5, 5, 4], [[1e12, 5, 7], [3, 8, 7], [0, 1, 9], [0, 7, 6], [3, 1, 3], [3, 7, 6], [1, 6, 7], [0, 6, 5], [6, 0, 7]]],
    [[2, 0], [[1e9, 3], [1e9, 3], [7, 3], [6, 1], [2, 4], [1, 0], [2, 2], [9, 8], [8, 9]]],
    [[4, 3], [[9, 1e12], [7, 2], [7, 2], [1e12, 6], [1, 4], [4, 2], [0, 5], [8, 5], [6, 1]]],
  ])("equals brute force at %j, where a far row makes a basis nearly flat", (point, data) => {
    expectBruteForce([point], data);
  });

  test.each([1e-20, 1, 1e20])("is 0 off a column whose values are all %d", (value) => {
    const data = [0, 2].map((y) => [value, y]);
    expect([
      ...zonoidDepth(
        [
          [0, 1],
          [value, 1],
        ],
        data,
      ),
    ]).toEqual([0, 1]);
  });

  test("weighs each corner of a simplex in many columns", () => {
    const corners = toRows(sample(12, 30));
    const between = corners[0].map((value, j) => (2 * value + corners[1][j] + corners[2][j]) / 4);
    const depths = zonoidDepth([corners[3], between, between.with(0, 9)], corners);
    [1 / 12, 2 / 12, 0].forEach((depth, i) => expect(depths[i]).toBeCloseTo(depth, 9));
  });

  test("refuses too many columns", () => {
    expect(() => zonoidDepth([], sample(5, 101))).toThrow("up to 100 columns");
  });
});

for (const columns of [1, 4]) describeDepthContract({ notion: "zonoid" }, { columns });
describeClassifierContract({ method: "max-depth", depth: { notion: "zonoid" } });
