import { projectionDepth } from "datadepth";
import { describe, expect, test } from "vitest";
import { median } from "../summary/support.js";
import { describeClassifierContract, describeDepthContract } from "../support/contract.js";
import { mean, sample, toRows } from "../support/data.js";

function depthsOnLine(points, values) {
  const center = median(values);
  const deviations = values.map((value) => Math.abs(value - center));
  const spread = median(deviations) || mean(deviations);
  return points.map((point) => 1 / (1 + Math.abs(point - center) / spread));
}

describe("projection depth", () => {
  test.each(["normal", "rounded", "scale", "heavy", "clustered"])("is exact in one column of %s data", (shape) => {
    for (const rows of [2, 7, 400, 401, 2500, 30_001]) {
      const { data } = sample(rows, 1, { shape, seed: rows });
      const expected = depthsOnLine([0.3, -2], data);
      for (const values of [data, data.toSorted()]) {
        const depths = projectionDepth([[0.3], [-2]], { data: values, columns: 1 });
        expected.forEach((depth, i) => expect(depths[i]).toBeCloseTo(depth, 14));
      }
    }
  });

  test.each(["normal", "heavy"])("is just above a fine sweep of the angles in the plane, on %s data", (shape) => {
    const data = toRows(sample(101, 2, { shape }));
    const points = toRows(sample(20, 2, { shape, seed: 2 }));
    const swept = points.map(() => 1);
    for (let angle = 0; angle < Math.PI; angle += 0.0005) {
      const along = ([x, y]) => x * Math.cos(angle) + y * Math.sin(angle);
      depthsOnLine(points.map(along), data.map(along)).forEach((depth, i) => (swept[i] = Math.min(swept[i], depth)));
    }
    projectionDepth(points, data).forEach((depth, i) => {
      expect(depth / swept[i]).toBeGreaterThan(0.998);
      expect(depth / swept[i]).toBeLessThan(1.03);
    });
  });

  test("follows 1 / (1 + distance / 0.6745) at a strongly correlated normal", () => {
    const stretch = (rows) => rows.map(([x, y, z]) => [x, x + 0.01 * y, x + 0.01 * z]);
    const points = [
      [1, 0, 0],
      [0, 1, -1],
      [0, 0, 3],
    ];
    projectionDepth(stretch(points), stretch(toRows(sample(20_000, 3)))).forEach((depth, i) =>
      expect(Math.abs(depth - 1 / (1 + Math.hypot(...points[i]) / 0.6745))).toBeLessThan(0.01),
    );
  });

  test("ignores a constant or redundant column, unless a point breaks it", () => {
    const data = toRows(sample(200, 2));
    const points = toRows(sample(10, 2, { seed: 2 }));
    const widen = (rows) => rows.map(([x, y]) => [x, 5, y, x + y]);
    const expected = projectionDepth(points, data);
    projectionDepth(widen(points), widen(data)).forEach((depth, i) => expect(depth / expected[i]).toBeCloseTo(1, 1));
    for (const depth of projectionDepth(
      [
        [0, 5.001, 0, 0],
        [0, 5, 0, 0.1],
      ],
      widen(data),
    ))
      expect(depth).toBeLessThan(1e-6);
    expect([
      ...projectionDepth(
        [
          [1, 2],
          [1, 3],
        ],
        Array(5).fill([1, 2]),
      ),
    ]).toEqual([1, 0]);
  });

  test("takes a rare 0/1 column and a row near 1e15 in its stride", () => {
    const data = toRows(sample(500, 2));
    const [expected] = projectionDepth([[1, 1]], data);
    const rare = data.map((row, i) => [...row, Number(i % 20 === 0)]);
    const [usual, unusual] = projectionDepth(
      [
        [1, 1, 0],
        [1, 1, 1],
      ],
      rare,
    );
    expect(Math.abs(usual - expected)).toBeLessThan(0.04);
    expect(unusual).toBeLessThan(usual);
    expect(projectionDepth([[1, 1]], [...data, [1e15, -1e15]])[0]).toBeCloseTo(expected, 2);
  });

  test("can only fall with more directions", () => {
    const data = sample(200, 4);
    const [few, many] = [10, 2000].map((directions) => projectionDepth(data, data, { directions }));
    expect(many.every((depth, i) => depth <= few[i])).toBe(true);
    expect(mean(many)).toBeLessThan(mean(few));
    expect(() => projectionDepth([], sample(2, 1000), { directions: 100_000 })).toThrow("Lower directions");
  });
});

for (const columns of [1, 4]) describeDepthContract({ notion: "projection" }, { columns });
describeClassifierContract({ method: "max-depth", depth: { notion: "projection", directions: 100 } });
