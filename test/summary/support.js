import fc from "fast-check";
import { expect } from "vitest";
import { gridRows } from "../support/arbitraries.js";
import { unitChanges } from "../support/units.js";

const mostlyOnALine = fc
  .tuple(
    gridRows(1, { maxLength: 10 }),
    gridRows(2, { maxLength: 1, reach: 2 }),
    gridRows(2, { minLength: 0, maxLength: 2 }),
  )
  .map(([steps, [[dx, dy]], strays]) => [...steps.map(([step]) => [step * dx, 1 + step * dy]), ...strays]);

/** Tied, repeated and collinear integer rows; `disguise` makes them decimals in other units, and `reveal` undoes it. */
export const tiedPlane = fc
  .tuple(
    fc.oneof(
      gridRows(2, { maxLength: 14 }),
      gridRows(2, { maxLength: 20, reach: 1 }),
      gridRows(2, { reach: 30 }),
      mostlyOnALine,
    ),
    fc.constantFrom(...Object.keys(unitChanges)),
  )
  .map(([data, units]) => {
    const decimals = (rows) => rows.map((row) => row.map((value) => value / 10));
    const change = unitChanges[units](decimals(data));
    const disguise = (rows) => change(decimals(rows));
    const [origin, far] = disguise([
      [0, 0],
      [100, 100],
    ]);
    const reveal = (rows) =>
      rows.map((row) => row.map((value, j) => (100 * (value - origin[j])) / (far[j] - origin[j])));
    return { data, units, disguise, reveal };
  });

export function expectSameVertices(actual, expected, tolerance = 1e-5) {
  const missing = expected.filter(([x, y]) => !actual.some((at) => Math.hypot(at[0] - x, at[1] - y) <= tolerance));
  expect({ vertices: actual.length, missing }).toEqual({ vertices: expected.length, missing: [] });
}

/** Undefined if there are no values. */
export function median(values) {
  const sorted = Float64Array.from(values).sort();
  return sorted.length > 0 ? (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2 : undefined;
}
