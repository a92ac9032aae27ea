import {
  halfspaceDepth,
  halfspaceDetails,
  majorityDepth,
  regressionDepth,
  simplicialDepth,
  zonoidDepth,
} from "datadepth";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  choose,
  halfspaceCount,
  majorityShare,
  offsets,
  regressionCount,
  sides,
  simplicialCount,
  subsets,
} from "../oracles/exact.js";
import { gridProblem, gridRows } from "../support/arbitraries.js";
import { describeClassifierContract, describeDepthContract } from "../support/contract.js";
import { counts, inTenths, sample, tenths, toRows } from "../support/data.js";
import { expectClose } from "../support/expect.js";
import { ordinarySample } from "../support/ordinary.js";

// GRID_CASES=100000 makes this a long search for a counterexample.
const numRuns = Number(process.env.GRID_CASES ?? 60);
const holds = (problem, check) => fc.assert(fc.property(problem, check), { numRuns });
const timeout = 2000 * numRuns;

describe("on small grids, in any units", { timeout }, () => {
  test.each([
    [1, 9],
    [2, 14],
    [3, 14],
    [4, 11],
    [5, 10],
  ])("halfspace depth equals brute force in %i dimensions, along its direction too", (columns, maxLength) => {
    holds(gridProblem(columns, { maxLength, reach: 2 }), ({ points, data, disguise }) => {
      const expected = points.map((point) => halfspaceCount(point, data));
      const [queries, rows] = [disguise(points), disguise(data)];
      const { depths, directions } = halfspaceDetails(queries, rows);
      const along = toRows(directions).map(
        (u, i) => rows.filter((row) => row.reduce((sum, x, j) => sum + u[j] * (x - queries[i][j]), 0) >= 0).length,
      );
      expect(counts(depths, data.length)).toEqual(expected);
      expect(along).toEqual(expected);
    });
  });

  test.each([
    [3, 9],
    [4, 8],
    [5, 8],
  ])("simplicial depth equals brute force in %i dimensions", (columns, maxLength) => {
    holds(gridProblem(columns, { minLength: columns + 1, maxLength, reach: 1 }), ({ points, data, disguise }) => {
      const found = counts(simplicialDepth(disguise(points), disguise(data)), choose(data.length, columns + 1));
      expect(found).toEqual(points.map((point) => simplicialCount(point, data)));
    });
  });

  test.each([1, 2, 3, 4])("majority depth equals brute force in %i dimensions", (columns) => {
    holds(gridProblem(columns, { minLength: columns, maxLength: 9, reach: 2 }), ({ points, data, disguise }) => {
      const expected = points.map((point) => majorityShare(point, data));
      const found = () => [...majorityDepth(disguise(points), disguise(data))];
      const isSolid = [...subsets(data, columns + 1)].some(([anchor, last, ...others]) =>
        sides(offsets([last], anchor), offsets(others, anchor))?.some(Boolean),
      );
      if (columns > 1 && !isSolid) expect(found).toThrow("is constant or follows from the others");
      else expect(found()).toEqual(expected);
    });
  });

  test.each([1, 2, 3])("regression depth equals brute force with %i predictors", (columns) => {
    holds(fc.tuple(gridRows(columns + 1), gridRows(columns + 1, { maxLength: 3, reach: 1 })), ([rows, fits]) => {
      const [x, y] = [rows.map((row) => row.slice(1)), rows.map(([value]) => value)];
      const depths = regressionDepth(
        fits.map((fit) => fit.with(0, fit[0] / 10)),
        tenths(x),
        y.map((value) => value / 10),
      );
      expect(counts(depths, x.length)).toEqual(fits.map((fit) => regressionCount(fit, x, y)));
    });
  });
});

test("regression depth is the fewest rows whose removal leaves a nonfit", () => {
  // In simple regression a nonfit's residuals, in the order of x, are all of one sign and then all of the other.
  const [x, y] = [toRows(sample(25, 1)).sort(([a], [b]) => a - b), [...sample(25, 1, { seed: 2 }).data]];
  const fits = toRows(sample(20, 2, { seed: 3 })).map((fit) => fit.map((value) => value / 2));
  const expected = fits.map(([intercept, slope]) => {
    const above = x.map(([value], i) => y[i] > intercept + slope * value);
    const wrong = above.map((_, cut) => above.filter((isAbove, i) => isAbove === i < cut).length);
    return Math.min(...wrong, ...wrong.map((count) => 25 - count));
  });
  expect(counts(regressionDepth(fits, x, y), 25)).toEqual(expected);
});

describe("exact halfspace depth", () => {
  test.each(["rounded", "scale", "heavy", "correlated", "clustered"])("equals brute force on 50 %s rows", (shape) => {
    const data = inTenths(sample(50, 3, { shape }));
    const points = [...data.slice(0, 2), [0, 0, 0], [30, 30, 30]];
    expect(counts(halfspaceDepth(tenths(points), tenths(data)), 50)).toEqual(
      points.map((point) => halfspaceCount(point, data)),
    );
  });

  test("is not blurred by a wild row", () => {
    const data = [...inTenths(sample(24, 3)), [1.234567e16, -0.891e16, 0.577e16]];
    const points = [data[0], data[24], [0, 0, 0], [1, 2, -1]];
    expect(counts(halfspaceDepth(tenths(points), tenths(data)), 25)).toEqual(
      points.map((point) => halfspaceCount(point, data)),
    );
    const simplices = counts(simplicialDepth(tenths(points), tenths(data.slice(12))), choose(13, 4));
    expect(simplices).toEqual(points.map((point) => simplicialCount(point, data.slice(12))));
  });

  test("does not change with the order of the rows, or under an affine map that leaves the data very thin", () => {
    const [data, points] = [toRows(sample(400, 4)), toRows(sample(12, 4, { seed: 2 }))];
    const thin = (rows) => rows.map(([a, b, c, d]) => [a + 5, a + 1e-3 * b, c - b, a + c + 1e-6 * d]);
    const expected = halfspaceDepth(points, data);
    expect(halfspaceDepth(points, data.toReversed())).toEqual(expected);
    expect(halfspaceDepth(thin(points), thin(data))).toEqual(expected);
  });

  test("equals brute force inside a needle of rows that are almost on one line", () => {
    const needle = inTenths(sample(8, 4)).map((row, i) => row.map((value, j) => value + (i - 3.5) * 2e6 * (j + 1)));
    const others = inTenths(sample(12, 4, { seed: 2 })).map((row) => row.map((value) => value * 1_000_003));
    const data = [...needle, ...others];
    expect(counts(halfspaceDepth([[0, 0, 0, 0]], data), 20)).toEqual([halfspaceCount([0, 0, 0, 0], data)]);
  });

  test("in a plane within five dimensions is that of the plane, and 0 off it", () => {
    const data = inTenths(sample(300, 2));
    const embed = (rows) => tenths(rows.map(([a, b]) => [a + b, 3, a - b, a, 2 * b]));
    expect(halfspaceDepth(embed(data.slice(0, 20)), embed(data))).toEqual(halfspaceDepth(data.slice(0, 20), data));
    expect(halfspaceDepth([[0, 0.3, 0, 0.1, 0]], embed(data))[0]).toBe(0);
  });

  test("at the centre of a full factorial design is half the other rows, and the centre", () => {
    const data = Array.from({ length: 5 ** 5 }, (_, i) => [...i.toString(5).padStart(5, "0")].map(Number));
    expect(counts(halfspaceDepth([[2, 2, 2, 2, 2]], data), 3125)).toEqual([1563]);
  });

  test("with a tolerance is never too low, nor too high by more than that", () => {
    const [data, points] = [
      sample(500, 4),
      toRows(sample(30, 4, { seed: 2 })).map((row) => row.map((value) => value / 3)),
    ];
    const exact = halfspaceDepth(points, data);
    const excesses = halfspaceDepth(points, data, { tolerance: 0.05 }).map((depth, i) => depth - exact[i]);
    expect(Math.min(...excesses)).toBeGreaterThanOrEqual(0);
    expect(Math.max(...excesses)).toBeLessThanOrEqual(0.05);
    expect(Math.max(...excesses)).toBeGreaterThan(0);
  });
});

test.each(["normal", "rounded", "scale"])(
  "simplicial depth of 300 %s rows keeps its value under an affine map",
  (shape) => {
    const [data, points] = [toRows(sample(300, 3, { shape })), toRows(sample(20, 3, { shape, seed: 2 }))];
    const mapped = (rows) => rows.map(([a, b, c]) => [a + b + c, a + 1.1 * b + c, a + b + 0.9 * c]);
    expect(simplicialDepth(mapped(points), mapped(data))).toEqual(simplicialDepth(points, data));
  },
);

test("majority depth of more rows than its pencils can be kept for equals brute force", () => {
  // Each of 100 rows, 40 times over, spans the same hyperplanes in the same proportions.
  const rows = inTenths(sample(100, 2, { shape: "heavy" }));
  const points = [rows[0], [1, 2]];
  const depths = majorityDepth(tenths(points), tenths(Array(40).fill(rows).flat()));
  expect([...depths]).toEqual(points.map((point) => majorityShare(point, rows)));
});

describe.each([
  ["simplicial", simplicialDepth],
  ["majority", majorityDepth],
])("sampled %s depth", (_, depth) => {
  test.each(["normal", "scale"])("is within four standard errors of the exact one on %s data", (shape) => {
    const [data, points] = [sample(40, 3, { shape }), sample(30, 3, { shape, seed: 2 })];
    expectClose(depth(points, data, { solver: "sampled" }), depth(points, data), 4 * Math.sqrt(0.25 / 10_000));
  });

  test.each(["flags", "top-heavy ratings", "zero-inflated counts"])("is as close on %s", (kind) => {
    const data = ordinarySample(kind, 40, 3).x;
    const points = [...data, ...data.map((row) => row.map((value) => value - 0.5))];
    expectClose(depth(points, data, { solver: "sampled" }), depth(points, data), 4 * Math.sqrt(0.25 / 10_000));
  });

  test("is what a refusal of the exact solver names", () => {
    expect(() => depth([], sample(1000, 6))).toThrow('Ask for solver "sampled"');
    expect(() => depth([], sample(2, 3))).toThrow("rows, not 2");
  });
});

test("past its limit the exact solver refuses, and names the others", () => {
  expect(() => halfspaceDepth([], sample(3000, 6))).toThrow(/2,000 rows of 6 columns.*"smoothed"/);
  expect(() => halfspaceDepth([], sample(30, 20))).toThrow(/limited to 8 columns.*"smoothed"/);
  expect(() => regressionDepth([[0, 1, 2]], [[1], [2]], [1, 2])).toThrow("an intercept, then a slope for each");
  expect(() => regressionDepth([[0, 1]], [[1], [2]], [1, NaN])).toThrow("y: row 1");
});

for (const notion of ["halfspace", "simplicial", "majority"]) {
  describeDepthContract({ notion }, { columns: 3 });
  describeClassifierContract({ method: "max-depth", depth: { notion } }, { columns: 3 });
}
describeDepthContract({ notion: "majority" }, { columns: 1 });
describeDepthContract({ notion: "simplicial", solver: "sampled", samples: 500 }, { columns: 3 });
describeDepthContract({ notion: "majority", solver: "sampled", samples: 500 }, { columns: 3 });

test.each([1, 2, 3])("a far point has no depth in %i columns, however small their spread", (columns) => {
  const data = toRows(sample(20, columns)).map((row) => row.map((value) => value * 1e-250));
  const far = [data[0].with(0, 1e100)];
  for (const depth of [halfspaceDepth, simplicialDepth, zonoidDepth]) expect(depth(far, data)[0]).toBe(0);
  expect(Math.hypot(...halfspaceDetails(data.slice(0, 1), data).directions.data)).toBeCloseTo(1, 12);
});
