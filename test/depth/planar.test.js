import { halfspaceDepth, halfspaceDetails, simplicialDepth } from "datadepth";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as plain from "../../bench/baselines/planar.js";
import { choose, halfspaceCount, simplicialCount } from "../oracles/exact.js";
import { gridProblem } from "../support/arbitraries.js";
import { counts, inTenths, sample, tenths, toRows } from "../support/data.js";

function expectBruteForce(points, data, disguise) {
  const simplices = choose(data.length, data[0].length + 1);
  expect(counts(halfspaceDepth(disguise(points), disguise(data)), data.length)).toEqual(
    points.map((point) => halfspaceCount(point, data)),
  );
  expect(counts(simplicialDepth(disguise(points), disguise(data)), simplices)).toEqual(
    points.map((point) => simplicialCount(point, data)),
  );
}

describe("on the line and in the plane", () => {
  test.each([1, 2])("depths equal brute force on grids in %i dimensions, in any units", (columns) => {
    const problem = gridProblem(columns, { minLength: 3, maxLength: 14 });
    fc.assert(
      fc.property(problem, ({ points, data, disguise }) => expectBruteForce(points, data, disguise)),
      { numRuns: 300 },
    );
  });

  test.each([
    [1.234567e15, -0.891e15],
    [1e15, 3],
    [-7, 1e15],
  ])("a wild row at (%d, %d) does not blur the others", (x, y) => {
    const data = [...inTenths(sample(20, 2, { seed: 3 })), [10 * x, 10 * y]];
    expectBruteForce(data, data, tenths);
  });

  test.each(["rounded", "scale", "heavy", "correlated", "clustered"])(
    "halfspace depth equals brute force on 300 %s rows",
    (shape) => {
      const data = inTenths(sample(300, 2, { shape }));
      const points = [...data.slice(0, 6), [0, 0], [30, 30]];
      expect(counts(halfspaceDepth(tenths(points), tenths(data)), 300)).toEqual(
        points.map((point) => halfspaceCount(point, data)),
      );
    },
  );

  test.each(["normal", "heavy", "correlated", "clustered"])(
    "both equal the textbook algorithm on 20,001 %s rows",
    (shape) => {
      const data = sample(20_001, 2, { shape });
      const points = sample(40, 2, { shape, seed: 2 });
      expect(halfspaceDepth(points, data)).toEqual(plain.halfspaceDepth(points, data));
      const expected = plain.simplicialDepth(points, data);
      simplicialDepth(points, data).forEach((depth, i) => expect(depth).toBeCloseTo(expected[i], 10));
    },
  );

  // The general solver, which halfspaceDetails uses, shares nothing with the index but the tie rule.
  test.each(["normal", "rounded", "scale", "heavy"])(
    "the index changes no depth of %s data, wild rows and all",
    (shape) => {
      for (const rows of [64, 65, 257, 1023, 5000]) {
        const data = [...toRows(sample(rows - 2, 2, { shape })), [1e40, -1e38], [3e15, 1]];
        const points = [...data.slice(-60), ...toRows(sample(40, 2, { shape, seed: 2 })), [0, 0], [3, 3]];
        const expected = halfspaceDetails(points, data).depths;
        expect(halfspaceDepth(points, data)).toEqual(expected);
        expect(halfspaceDepth(points.slice(-12), data)).toEqual(expected.slice(-12));
      }
    },
  );

  test("a shift that leaves few digits keeps the counts", () => {
    const data = inTenths(sample(400, 2));
    const points = data.slice(0, 12);
    const far = (rows) => tenths(rows).map((row) => row.map((value) => value + 3e10));
    expect(counts(halfspaceDepth(far(points), far(data)), 400)).toEqual(
      points.map((point) => halfspaceCount(point, data)),
    );
  });

  test("points on one line have the depths of that line", () => {
    const data = [0, 1, 2, 3].map((value) => [value, value]);
    expect([
      ...halfspaceDepth(
        [
          [1, 1],
          [1, 1.5],
        ],
        data,
      ),
    ]).toEqual([0.5, 0]);
    expect([
      ...simplicialDepth(
        [
          [1, 1],
          [1, 1.5],
        ],
        data,
      ),
    ]).toEqual([1, 0]);
  });

  // The centre of a regular polygon with an odd number of corners lies in n(n² − 1)/24 of its triangles.
  test.each([1293, 10_001, 5_000_001])("simplicial depth does not overflow at %i rows", (rows) => {
    const data = Float64Array.from({ length: 2 * rows }, (_, cell) =>
      Math[cell % 2 ? "sin" : "cos"]((2 * Math.PI * (cell >> 1)) / rows),
    );
    const [center, outside] = simplicialDepth(
      [
        [0, 0],
        [2, 2],
      ],
      { data, columns: 2 },
    );
    expect(center).toBeCloseTo((rows + 1) / (4 * (rows - 2)), 14);
    expect(outside).toBe(0);
  });
});
