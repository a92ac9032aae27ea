// Data on which the order of an elimination matters: with a far row, or close to a line.
import { halfspaceDepth, majorityDepth, regressionDepth, simplicialDepth } from "datadepth";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { choose, halfspaceCount, majorityShare, regressionCount, simplicialCount } from "../oracles/exact.js";
import { gridProblem } from "../support/arbitraries.js";
import { counts, inTenths, sample, tenths, toRows } from "../support/data.js";
import { expectClose } from "../support/expect.js";

const sampled = { solver: "sampled", samples: 40_000 };
const FOUR_STANDARD_ERRORS = 4 * Math.sqrt(0.25 / sampled.samples);

/** `disguise` makes decimals of the integer rows, by a map that changes no depth. */
function expectBruteForce(points, data, disguise) {
  const problem = [disguise(points), disguise(data)];
  const simplices = choose(data.length, data[0].length + 1);
  const simplicial = points.map((point) => simplicialCount(point, data));
  const majority = points.map((point) => majorityShare(point, data));
  expect(counts(halfspaceDepth(...problem), data.length)).toEqual(points.map((point) => halfspaceCount(point, data)));
  expect(counts(simplicialDepth(...problem), simplices)).toEqual(simplicial);
  expect([...majorityDepth(...problem)]).toEqual(majority);
  const shares = simplicial.map((count) => count / simplices);
  expectClose(simplicialDepth(...problem, sampled), shares, FOUR_STANDARD_ERRORS);
  expectClose(majorityDepth(...problem, sampled), majority, FOUR_STANDARD_ERRORS);
}

test.each([1e12, -1e15, 1e30])("one value of %d on a planar grid leaves every depth that of brute force", (far) => {
  const grid = (seed) => toRows(sample(8, 2, { seed })).map((row) => row.map((value) => Math.round(2 * value)));
  for (let seed = 0; seed < 4; seed++) {
    const data = grid(seed).map((row, i) => (i === seed ? row.with(seed % 2, far) : row));
    expectBruteForce(grid(9), data, tenths);
  }
});

describe.each([2, 3, 4])("in %i columns", (columns) => {
  const rows = inTenths(sample(9, columns, { seed: columns }));
  const points = [...inTenths(sample(3, columns, { seed: 7 })), ...rows.slice(0, 2), rows[0].map(() => 0)];
  const far = [1.234567e16, -0.891e16, 0.37e16, 2.9e16].slice(0, columns);

  test.each([0, 4, 9])("a row near 1e15 at place %i leaves every depth that of brute force", (place) => {
    const data = rows.toSpliced(place, 0, far);
    expectBruteForce(points, data, tenths);
    const y = data.map((_, i) => (7 * i) % 5);
    const fit = [2, ...far.map((_, j) => j - 1)];
    expect(counts(regressionDepth([fit], data, y), data.length)).toEqual([regressionCount(fit, data, y)]);
  });

  test("two rows that are far out in the same column leave majority depth that of brute force", () => {
    // On a coarse grid, rows that differ in that column alone would be in line with either, to within rounding.
    const fine = toRows(sample(12, columns)).map((row) => row.map((value) => Math.round(1e4 * value)));
    const data = fine.slice(3).map((row, i) => (i % 6 === 2 ? row.with(0, i * 1e19) : row));
    const some = [...fine.slice(0, 4), data[2]];
    expect([...majorityDepth(some, data)]).toEqual(some.map((point) => majorityShare(point, data)));
  });

  test("rows within 1e-5 of a line have the depths of brute force", () => {
    const squeezed = (list) =>
      tenths(list).map((row) => row.map((value, j) => (j > 0 ? row[0] + 1e-5 * value : value)));
    expectBruteForce(points, rows, squeezed);
  });

  test("the only simplex of d + 1 rows on a grid is sampled exactly, in any units", () => {
    const problems = gridProblem(columns, { minLength: columns + 1, maxLength: columns + 1, reach: 1 });
    const property = fc.property(problems, ({ data, points, disguise }) => {
      const depths = simplicialDepth(disguise(points), disguise(data), { solver: "sampled", samples: 17 });
      expect([...depths]).toEqual(points.map((point) => simplicialCount(point, data)));
    });
    fc.assert(property, { numRuns: 300 });
  });
});
