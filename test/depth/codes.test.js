// Halfspace depth where some cells are codes for a missing value, and on the other kinds of ordinary data.
import { halfspaceDepth, halfspaceDetails, regressionDepth } from "datadepth";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { halfspaceCount, regressionCount } from "../oracles/exact.js";
import { counts, mean, toRows } from "../support/data.js";
import { CODES, kindsWhere, ordinarySample, withCodes } from "../support/ordinary.js";

const countsOf = (points, data, options) => counts(halfspaceDepth(points, data, options), data.length);
const bruteForce = (points, data) => points.map((point) => halfspaceCount(point, data));

/** Normal rows in whole numbers, with `steps` of them to a standard deviation. */
const wholeRows = (rows, columns, steps, seed) =>
  ordinarySample("normal", rows, columns, { seed }).x.map((row) => row.map((value) => Math.round(steps * value)));

/** The same shape, exactly, in numbers that are no short decimals. */
const longDecimals = (rows) => rows.map((row) => row.map((value) => value / 2 ** 30));

/** An unrounded column here holds multiples of 1 / FINE, so that the oracle can have it in whole numbers. */
const FINE = 2 ** 28;
const inFineSteps = (rows) => rows.map((row) => row.map((value) => 4 * FINE * value));

function withUnrounded(rows, seed) {
  const values = wholeRows(rows.length, 1, FINE, seed + 1);
  return rows.map((row, i) => row.with(0, values[i][0] / FINE));
}

/** The rows in each point's halfspace, counted along the direction that `halfspaceDetails` gives. */
function countsAlongDirections(points, data) {
  const isHeld = (row, point, u) => row.reduce((sum, value, j) => sum + u[j] * (value - point[j]), 0) >= 0;
  const directions = toRows(halfspaceDetails(points, data).directions);
  return points.map((point, i) => data.filter((row) => isHeld(row, point, directions[i])).length);
}

describe.each([
  [2, 30, 40],
  [3, 22, 25],
  [4, 14, 15],
  [5, 11, 10],
])("in %i columns", (columns, rows, numRuns) => {
  const seeds = fc.integer({ min: 1, max: 1e6 });
  const shares = fc.constantFrom(0.05, 0.15, 0.3);

  const coarseCases = (allCodes) =>
    fc.tuple(seeds, shares, fc.subarray(allCodes, { minLength: 1, maxLength: 2 })).map(([seed, share, codes]) => {
      const addCode = (data, code, k) => withCodes(data, code, share / codes.length, seed + k);
      const data = codes.reduce(addCode, wholeRows(rows, columns, 1.5, seed));
      return { data, codes, points: [...data.slice(0, 3), data[0].map(() => 0)] };
    });

  test("any codes on a coarse grid leave the depth that of brute force, along its direction too", () => {
    const property = fc.property(coarseCases([...CODES, 99, 99999, -9999999, 1e15]), ({ data, codes, points }) => {
      const expected = bruteForce(points, data);
      expect(countsOf(points, data)).toEqual(expected);
      // With a longer code, the lightest directions can all lie between neighbouring doubles.
      if (codes.every((code) => code < 1e15)) expect(countsAlongDirections(points, data)).toEqual(expected);
    });
    fc.assert(property, { numRuns: 2 * numRuns, seed: 1 });
  });

  test("so do they among tenths, and for points halfway between whole numbers", () => {
    const divided = (rows, by) => rows.map((row) => row.map((value) => (value > 1e30 ? value : value / by)));
    const property = fc.property(coarseCases([9999990, 9.97e36]), ({ data, points }) => {
      expect(countsOf(divided(points, 10), divided(data, 10))).toEqual(bruteForce(points, data));
      const doubled = divided(data, 0.5);
      const odd = data[0].map((_, j) => j % 2);
      expect(countsOf(divided([odd], 2), data)).toEqual(bruteForce([odd], doubled));
    });
    fc.assert(property, { numRuns: Math.ceil(numRuns / 2), seed: 1 });
  });

  test("so do they in units that leave no short decimals", () => {
    const property = fc.property(coarseCases([-999, 99999]), ({ data, points }) => {
      const changed = (rows) => rows.map((row) => row.map((value, j) => (value - j / 7) / (Math.PI + j)));
      expect(countsOf(changed(points), changed(data))).toEqual(bruteForce(points, data));
    });
    fc.assert(property, { numRuns, seed: 1 });
  });

  test.runIf(columns > 2)("so do they beside an unrounded column, and at unrounded points", () => {
    const property = fc.property(seeds, shares, fc.constantFrom(...CODES), (seed, share, code) => {
      const data = withCodes(withUnrounded(wholeRows(rows, columns, 1.5, seed), seed), code, share, seed);
      const points = [...data.slice(0, 3), data[0].map((_, j) => Math.round(FINE * Math.sin(seed + j)) / FINE / 4)];
      const expected = bruteForce(inFineSteps(points), inFineSteps(data));
      // In three columns an unrounded point is left to the tie rule.
      const asked = columns > 3 ? 4 : 3;
      expect(countsOf(points.slice(0, asked), data)).toEqual(expected.slice(0, asked));
    });
    fc.assert(property, { numRuns, seed: 1 });
  });

  test.runIf(columns > 2)("codes among the predictors leave regression depth that of brute force", () => {
    const property = fc.property(coarseCases(CODES), ({ data }) => {
      const [x, y] = [data.map((row) => row.slice(1)), data.map((_, i) => (7 * i) % 5)];
      const fit = data[0].map((_, j) => (j === 0 ? 2 : 0));
      expect(counts(regressionDepth([fit], x, y), rows)).toEqual([regressionCount(fit, x, y)]);
    });
    fc.assert(property, { numRuns, seed: 1 });
  });

  test("9.97e36 among long decimals leaves the depth that of brute force, even in a quarter of a column", () => {
    const property = fc.property(seeds, shares, (seed, share) => {
      const data = withCodes(wholeRows(rows, columns, 1e4, seed), 9.97e36, share, seed);
      const points = [...data.slice(0, 3), data[0].map(() => 0)];
      expect(countsOf(longDecimals(points), longDecimals(data))).toEqual(bruteForce(points, data));
    });
    fc.assert(property, { numRuns, seed: 1 });
  });
});

// Here a code has rows enough to stall the halving of boxes, and the best direction often passes among them.
test.each([
  [[9999999], 1],
  [[9999999, -9999999], 100],
  [[9999, 9999999], 2],
])("codes %j in a fifth of 50 × 3 cells leave the depth that of brute force", (codes, steps) => {
  const addCode = (data, code, k) => withCodes(data, code, 0.2 / codes.length, k + 1);
  const data = codes.reduce(addCode, wholeRows(50, 3, steps, 2));
  const points = data.slice(0, 8);
  const expected = bruteForce(points, data);
  for (const written of [(rows) => rows, longDecimals]) {
    expect(countsOf(written(points), written(data))).toEqual(expected);
    expect(countsAlongDirections(written(points), written(data))).toEqual(expected);
  }
});

// The determinants of such small numbers are far below either code, so both give the same signs.
test.each([
  ["ratings", 5],
  ["counts", 4],
  ["flags", 5],
])("1,000 rows of %s in %i columns have the same depths with any large code, in any order", (kind, columns) => {
  const [data, huge] = [9999999, 9.97e36].map((code) => withCodes(ordinarySample(kind, 1000, columns).x, code, 0.05));
  const points = data.slice(0, 40);
  const depths = countsOf(points, data);
  expect(countsOf(huge.slice(0, 40), huge.toReversed())).toEqual(depths);
  expect(countsAlongDirections(points, data)).toEqual(depths);
  const excesses = countsOf(points, data, { tolerance: 0.01 }).map((count, i) => count - depths[i]);
  expect(excesses.filter((excess) => excess < 0 || excess > 10)).toEqual([]);
});

test.each([
  ["an unrounded column", [-999, 9999999, 9.97e36], (row) => row],
  ["its total with them", [-999, 9999999], (row) => row.with(4, row[0] + row[1] + row[2] + row[3])],
])("1,000 ratings with codes beside %s have the depths that they have in whole numbers", (_, codes, derive) => {
  for (const code of codes) {
    const data = withCodes(withUnrounded(ordinarySample("ratings", 1000, 5).x, 1).map(derive), code, 0.05);
    const points = data.slice(0, 20);
    expect(countsOf(points, data)).toEqual(countsOf(inFineSteps(points), inFineSteps(data)));
  }
});

test("beside a coarse column, whole numbers with codes have the depths that they have as long decimals", () => {
  const fine = wholeRows(1500, 3, 1000, 1);
  const data = withCodes(
    fine.map((row) => row.with(0, Math.round(row[0] / 500))),
    99999,
    0.05,
  );
  const points = data.slice(0, 40);
  expect(countsOf(points, data)).toEqual(countsOf(longDecimals(points), longDecimals(data)));
});

// Listing the vertices of the rows that share a code would take hours at these sizes.
test.each([
  [1000, 5, 150],
  [5000, 4, 150],
  [100_000, 2, 1000],
])("%i × %i cells have the same depths whichever huge code they hold", (rows, columns, queries) => {
  const depthsWith = (code) => {
    const data = withCodes(ordinarySample("normal", rows, columns).x, code, 0.05);
    return halfspaceDepth(data.slice(0, queries), data);
  };
  expect(depthsWith(9.97e36)).toEqual(depthsWith(1e11));
});

test("in the plane, the index and the edges give the depths of the general solver", () => {
  for (const code of [...CODES, -1e99]) {
    const data = withCodes(wholeRows(2000, 2, 1e4, 3), code, 0.05);
    const points = [...data.slice(0, 150), [code, 1e6], [code / 2, 0], [code, code]];
    expect(halfspaceDepth(points, data)).toEqual(halfspaceDetails(points, data).depths);
  }
});

test.each(["smoothed", "directions", "annealing"])(
  "%s is as close with a code of 9.97e36 as with 9999999",
  (solver) => {
    const excessWith = (code) => {
      const { x } = ordinarySample(`codes ${code}`, 500, 3);
      const points = x.filter((row) => row.includes(code)).slice(0, 40);
      const exact = countsOf(points, x);
      const excesses = countsOf(points, x, { solver }).map((count, i) => count - exact[i]);
      expect(Math.min(...excesses)).toBe(0);
      return mean(excesses);
    };
    expect(excessWith(9.97e36)).toBeLessThan(excessWith(9999999) + 1);
  },
);

test("percentages typed to ten digits have the depths that they have without their last column", () => {
  const { x } = ordinarySample("percentages to 10 digits", 300, 4);
  const parts = x.map((row) => row.slice(0, 3));
  expect(halfspaceDepth(x.slice(0, 60), x)).toEqual(halfspaceDepth(parts.slice(0, 60), parts));
});

test("rows that are 1e-9 thick are not taken for flat", () => {
  const { x } = ordinarySample("normal", 40, 2);
  const thin = x.map(([t, across]) => [t, t + 1e-9 * across]);
  // A few rows are tied at this thickness. On a line, the mean count would be higher by five.
  expect(mean(countsOf(thin, thin)) - mean(countsOf(x, x))).toBeLessThan(0.2);
});

test("values that differ by rounding alone stay tied beside a value that fills a third of their column", () => {
  const column = Array.from({ length: 12 }, (_, i) => [i % 3 === 0 ? 1 : 0.1 * i - i / 10]);
  expect(countsOf([[0]], column)).toEqual([8]);
});

test.each(kindsWhere(({ columns }) => !columns))("on %s, no depth hangs on the order of the rows", (kind) => {
  const { x } = ordinarySample(kind, 200, 3);
  const points = x.slice(0, 30);
  expect(halfspaceDepth(points, x.toReversed())).toEqual(halfspaceDepth(points, x));
});
