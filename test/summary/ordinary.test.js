// Every summary on every kind of ordinary data, against its definition and the same data without the awkwardness.
import {
  bagplot,
  depthContours,
  geometricQuantile,
  halfspaceDepth,
  spatialDepth,
  spatialMedian,
  tukeyMedian,
} from "datadepth";
import { describe, expect, test } from "vitest";
import { CODES, kindsWhere, ordinaryKinds, ordinarySample } from "../support/ordinary.js";
import { expectClose } from "../support/expect.js";
import { median } from "./support.js";

const ROWS = 300;

/** The largest gap between two points in any column, in units of that column's mean distance from its median. */
function gap(a, b, rows) {
  const spreads = a.map((_, j) => {
    const center = median(rows.map((row) => row[j]));
    return rows.reduce((sum, row) => sum + Math.abs(row[j] - center), 0) / rows.length;
  });
  return Math.max(...a.map((value, j) => (value === b[j] ? 0 : Math.abs(value - b[j]) / spreads[j])));
}

const centers = {
  spatialMedian: [3, spatialMedian],
  geometricQuantile: [3, (x) => geometricQuantile(x, [0.3, -0.2, 0])],
  tukeyMedian: [2, tukeyMedian],
};

describe.each(kindsWhere((_, kind) => kind !== "wide"))("on %s", (kind) => {
  const { coded } = ordinaryKinds[kind];

  test.each(Object.entries(centers))("%s hangs on neither row order, one cell nor codes", (_, [columns, centerOf]) => {
    const { x, plain } = ordinarySample(kind, ROWS, columns);
    const [found, clean] = [centerOf(x), coded ? plain : x];
    expect(gap(found, centerOf(x.toReversed()), clean), "row order").toBeLessThan(1e-6);
    expect(gap(found, centerOf(x.with(20, x[20].with(-1, 9999999))), clean), "one cell").toBeLessThan(0.15);
    if (coded) expect(gap(found, centerOf(plain), clean), "codes").toBeLessThan(0.5);
  });

  test("a geometric quantile that is no row has the spatial depth that defines it", () => {
    const { x } = ordinarySample(kind, ROWS, 3);
    const point = geometricQuantile(x, [0, 0.6, 0.7]);
    expectClose(spatialDepth([point], x), [1 - Math.hypot(0.6, 0.7)], 1e-6);
  });

  test("no row is deeper than the Tukey median, and the contours end there", () => {
    const { x } = ordinarySample(kind, ROWS, 2);
    const [deepest, ...depths] = halfspaceDepth([bagplot(x).median, ...x], x);
    expect(deepest).toBeGreaterThanOrEqual(Math.max(...depths));
    const sizes = depthContours(x, [0.2, deepest, Math.min(deepest + 1 / ROWS, 1)]).map(
      ({ polygon }) => polygon.length,
    );
    expect(sizes.map(Boolean)).toEqual([true, true, false]);
  });
});

test("a bagplot of start and end times is that of starts and durations", () => {
  const { x } = ordinarySample("start and end times", ROWS, 2);
  x[5][1] += 1800;
  const durations = x.map(([start, end]) => [start, end - start]);
  const [found, expected] = [bagplot(x), bagplot(durations)];
  expect(found.outliers).toEqual(expected.outliers);
  expect(found.outliers).toContain(5);
  expect(gap([found.median[0], found.median[1] - found.median[0]], expected.median, durations)).toBeLessThan(0.01);
});

test("a bagplot flags every row with a code, and few others", () => {
  for (const code of CODES) {
    const { x } = ordinarySample(`codes ${code}`, ROWS, 2);
    const coded = x.flatMap((row, i) => (row.includes(code) ? [i] : []));
    const { outliers } = bagplot(x);
    expect(outliers).toEqual(expect.arrayContaining(coded));
    expect(outliers.length - coded.length).toBeLessThan(0.02 * ROWS);
  }
});
