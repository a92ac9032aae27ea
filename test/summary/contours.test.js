import { depthContours, halfspaceDepth, InputError } from "datadepth";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { halfspaceCount } from "../oracles/exact.js";
import { distanceOutside, regionVertices } from "../oracles/regions.js";
import { counts, dataSet, sample, toRows } from "../support/data.js";
import { expectSameVertices, tiedPlane } from "./support.js";

const everyLevel = (data) => data.map((_, i) => (i + 1) / data.length);
const polygons = (data, levels = everyLevel(data)) => depthContours(data, levels).map(({ polygon }) => polygon);

/** Vertices are deep enough, and a step outside any edge is not. */
function expectTight(data, k) {
  const [polygon] = polygons(data, [k / data.length]);
  const justOutside = polygon.map(([ax, ay], i) => {
    const [bx, by] = polygon[(i + 1) % polygon.length];
    const step = (1e-8 * (1 + Math.hypot(ax + bx, ay + by))) / Math.hypot(bx - ax, by - ay);
    return [(ax + bx) / 2 + step * (by - ay), (ay + by) / 2 - step * (bx - ax)];
  });
  expect(polygon.length).toBeGreaterThan(2);
  expect(Math.min(...counts(halfspaceDepth(polygon, data), data.length))).toBeGreaterThanOrEqual(k);
  expect(Math.max(...counts(halfspaceDepth(justOutside, data), data.length))).toBeLessThan(k);
}

describe("on tied, repeated and collinear data, in any units", () => {
  test("a point is inside the contour of level k/n exactly when its depth is at least k/n", () => {
    const halves = fc.array(fc.tuple(fc.integer({ min: -6, max: 6 }), fc.integer({ min: -6, max: 6 })), {
      minLength: 8,
    });
    fc.assert(
      fc.property(tiedPlane, halves, ({ data, disguise, reveal }, others) => {
        const regions = polygons(disguise(data)).map(reveal);
        const doubled = data.map(([x, y]) => [2 * x, 2 * y]);
        for (const point of [...doubled, ...others]) {
          const count = halfspaceCount(point, doubled);
          const inside = regions.map((region) => distanceOutside([point[0] / 2, point[1] / 2], region) < 1e-6);
          expect(inside).toEqual(regions.map((_, i) => i < count));
        }
      }),
      { numRuns: 300 },
    );
  });

  test("the vertices are those of brute force, and are themselves deep enough", () => {
    fc.assert(
      fc.property(tiedPlane, ({ data, disguise, reveal }) => {
        polygons(disguise(data)).forEach((polygon, i) => {
          expectSameVertices(reveal(polygon), regionVertices(data, i + 1));
          const depths = counts(halfspaceDepth(polygon, disguise(data)), data.length);
          expect(depths.filter((count) => count <= i)).toEqual([]);
        });
      }),
      { numRuns: 200 },
    );
  });
});

test.each(["normal", "rounded", "heavy", "correlated", "clustered"])("contours of 5,000 %s rows are tight", (shape) => {
  const data = toRows(sample(5000, 2, { shape }));
  for (const k of [1, 2, 7, 100, 600, 1500]) expectTight(data, k);
});

test("contours of points on a circle are tight", () => {
  const data = Array.from({ length: 3000 }, (_, i) => [Math.cos(i), Math.sin(i)]);
  for (const k of [1, 2, 3, 1000]) expectTight(data, k);
});

test("the hull's vertices are the rows themselves, anticlockwise", () => {
  const data = dataSet("iris").x.map((row) => row.slice(0, 2));
  const [hull] = polygons(data, [1 / 150]);
  expect(data).toEqual(expect.arrayContaining(hull));
  const [[ax, ay], [bx, by], [cx, cy]] = hull;
  expect((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)).toBeGreaterThan(0);
  expect(Math.max(...data.map((row) => distanceOutside(row, hull)))).toBeLessThan(1e-12);
});

test.each([
  [1e15, 1e15],
  [-1e15, 0.3],
  [0.1, 1e15],
  [3e14, -1e15],
])("a row at (%d, %d) does not disturb the regions among the others", (...wild) => {
  for (let seed = 1; seed <= 20; seed++) {
    const data = [...toRows(sample(30, 2, { shape: "rounded", seed })), wild];
    const points = toRows(sample(200, 2, { seed: 99 }));
    const regions = polygons(data).slice(1);
    const inside = points.map((point) => regions.filter((region) => distanceOutside(point, region) < 1e-9).length);
    expect(inside).toEqual(counts(halfspaceDepth(points, data), data.length).map((count) => Math.max(count - 1, 0)));
    expect(polygons(data)[0]).toContainEqual(wild);
  }
});

test.each([1e-13, 1e-11, 1e-9, 1e-7])("rows on a grid, jittered by %d, give the contours of their depths", (size) => {
  const noise = toRows(sample(400, 2, { seed: 3 }));
  const data = toRows(sample(400, 2, { shape: "scale" })).map((row, i) => row.map((x, j) => x + size * noise[i][j]));
  const points = toRows(sample(300, 2, { seed: 4 })).map(([x, y]) => [3 + x, 3 + y]);
  const regions = polygons(data);
  const inside = points.map((point) => regions.filter((region) => distanceOutside(point, region) === 0).length);
  expect(inside).toEqual(counts(halfspaceDepth(points, data), data.length));
});

test("identical rows give their point, and collinear rows a segment", () => {
  expect(polygons(Array(3).fill([0.1, 7]))).toEqual(Array(3).fill([[0.1, 7]]));
  const line = [0, 1, 2, 3].map((t) => [t, t]);
  expect(polygons(line).map((polygon) => polygon.toSorted())).toEqual([[line[0], line[3]], [line[1], line[2]], [], []]);
});

test("a level between two counts takes the deeper, and k/n takes k however it rounds", () => {
  const data = Array.from({ length: 100 }, (_, i) => [i + 1, 0]);
  const starts = polygons(data, [1e-9, 0.07, 0.0701, 0.29]).map((polygon) => Math.min(...polygon.map(([x]) => x)));
  expect(starts).toEqual([1, 7, 8, 29]);
  expect(depthContours(data, [])).toEqual([]);
});

test.each([
  [[[1, 2, 3]], [0.1], "data: rows have 3 columns. Give two"],
  [[], [0.1], "data: there are no rows"],
  [[[1, NaN]], [0.1], "data: row 0, column 1 is NaN"],
  [[[1, 2]], 0.1, "levels: got 0.1. Give a list"],
  [[[1, 2]], [0.1, 0], "levels: level 1 is 0"],
  [[[1, 2]], [25], "levels: level 0 is 25"],
])("%j at %j is refused", (data, levels, message) => {
  expect(() => depthContours(data, levels)).toThrow(InputError);
  expect(() => depthContours(data, levels)).toThrow(message);
});
