import { InputError, linearSeparation, smoothedSeparation } from "datadepth";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { byAllPairs } from "../../bench/baselines/separation.js";
import { fewestInHalfspace, offsets } from "../oracles/exact.js";
import { gridRows } from "../support/arbitraries.js";
import { cases, sample, toRows } from "../support/data.js";
import { unitChanges } from "../support/units.js";

const moved = ({ data, columns }, shift) => ({ data: data.map((value) => value + shift), columns });

function orderedShare(first, second, direction) {
  const [a, b] = [first, second].map((rows) => rows.map((row) => row.reduce((sum, x, j) => sum + x * direction[j], 0)));
  return a.reduce((sum, high) => sum + b.filter((low) => high > low).length, 0) / (a.length * b.length);
}

describe("linearSeparation", () => {
  describe.each(cases("separation"))("$name", ({ first, second, pairs }) => {
    test.each(Object.keys(unitChanges))("is exact, and its direction attains it: %s", (units) => {
      const [one, other] = [first, second].map(unitChanges[units]([...first, ...second]));
      const { value, direction } = linearSeparation(one, other);
      expect(value).toBe(pairs / (first.length * second.length));
      expect(orderedShare(one, other, direction)).toBe(value);
      expect(Math.hypot(...direction)).toBeCloseTo(1, 12);
    });

    test("smoothed, reports its direction's own U, which is nearly the best", () => {
      const { value, direction } = linearSeparation(first, second, { solver: "smoothed" });
      expect(value).toBe(orderedShare(first, second, direction));
      expect(value).toBeGreaterThan(pairs / (first.length * second.length) - 0.03);
    });
  });

  test.each([1, 2, 3])("equals brute force on grids in %d columns", (columns) => {
    const rows = gridRows(columns, { maxLength: 4, reach: 2 });
    fc.assert(
      fc.property(rows, rows, (first, second) => {
        const differences = first.flatMap((row) => offsets(second, row));
        const ordered = differences.length - fewestInHalfspace(differences);
        expect(linearSeparation(first, second).value).toBe(ordered / differences.length);
      }),
    );
  });

  test.each(["exact", "smoothed"])("%s, gives 0 and a direction for identical rows", (solver) => {
    const { value, direction } = linearSeparation([[1, 2]], [[1, 2]], { solver });
    expect([value, Math.hypot(...direction)]).toEqual([0, 1]);
  });

  test("refuses at once what the exact solver cannot finish", () => {
    expect(() => linearSeparation(sample(500, 6), sample(500, 6))).toThrow(/limited to 2,500 pairs.*"smoothed"/);
  });
});

describe("smoothedSeparation", () => {
  const direction = [0.6, -0.8, 0.3];

  function expectAllPairs(first, second, steepness) {
    const found = smoothedSeparation(first, second, direction, steepness);
    const expected = byAllPairs(first, second, direction, steepness);
    expect(Math.abs(found.value - expected.value)).toBeLessThan(1e-8);
    expected.gradient.forEach((slope, j) => expect(Math.abs(found.gradient[j] - slope)).toBeLessThan(1e-8));
  }

  describe.each(["normal", "heavy", "scale"])("on %s data", (shape) => {
    test.each([1, 3, 10, 100, 1000])("matches the sums over all pairs at steepness %d", (steepness) => {
      for (const [rows, others] of [
        [1, 1],
        [7, 30],
        [301, 2],
        [900, 701],
      ]) {
        expectAllPairs(moved(sample(rows, 3, { shape }), 1), sample(others, 3, { shape, seed: 2 }), steepness);
      }
    });
  });

  test.each([-1000, -30, 30, 1000])("matches for samples %d apart", (shift) => {
    expectAllPairs(moved(sample(50, 3), shift), sample(40, 3, { seed: 2 }), 10);
  });

  test("is not moved by rows near 1e15 on both sides", () => {
    const [first, second] = [1, 2].map((seed) => sample(200, 3, { seed }));
    first.data.set([1e15, 0, 0, -2e15, 0, 0]);
    second.data.set([3e15, 0, 0, -1e15, 0, 0]);
    expectAllPairs(first, second, 5);
  });

  test("uses the direction as given", () => {
    const { value, gradient } = smoothedSeparation([[1]], [[0]], [Math.log(3) / 2], 2);
    expect(value).toBeCloseTo(3 / 4, 12);
    expect(gradient[0]).toBeCloseTo(2 * (3 / 4) * (1 / 4), 12);
  });

  test("names a bad argument", () => {
    const rows = toRows(sample(5, 3));
    expect(() => smoothedSeparation(rows, rows, [1, 2], 1)).toThrow("direction: it must be a list of 3 numbers");
    expect(() => smoothedSeparation(rows, rows, [1, NaN, 2], 1)).toThrow(/^direction: .*NaN/);
    expect(() => smoothedSeparation(rows, rows, direction, 0)).toThrow("steepness: got 0");
    expect(() => smoothedSeparation(rows, [[1, 2]], direction, 1)).toThrow("second: rows have 2 columns");
    expect(() => smoothedSeparation([], rows, direction, 1)).toThrow(InputError);
  });
});
