import { fitDepth, mahalanobisDepth, spatialDepth } from "datadepth";
import { expect, test } from "vitest";
import * as plainMahalanobis from "../../bench/baselines/mahalanobis.js";
import * as plain from "../../bench/baselines/spatial.js";
import { sample, toRows } from "../support/data.js";
import { expectClose } from "../support/expect.js";
import { kindsWhere, ordinarySample } from "../support/ordinary.js";

const unscaled = { standardize: "none" };

test.each([1, 2, 3, 4, 5, 8, 9, 21])(
  "equals the definition on either side of every vector width, in %i columns",
  (columns) => {
    for (const rows of [1, 2, 7, 8, 9, 31, 33, 127, 129, 257, 1025]) {
      const data = sample(rows, columns, { shape: "heavy" });
      const points = sample(11, columns, { shape: "heavy" });
      expectClose(spatialDepth(points, data, unscaled), plain.spatialDepth(points, data), 1e-13);
      if (rows > 2 * columns)
        expectClose(mahalanobisDepth(points, data), plainMahalanobis.mahalanobisDepth(points, data), 1e-9);
    }
  },
);

test("a coincident row adds nothing but still counts, and an offset of (1, −1) counts like any other", () => {
  expectClose(
    spatialDepth(
      [[0, 0]],
      [
        [0, 0],
        [1, -1],
      ],
      unscaled,
    ),
    [0.5],
    1e-15,
  );
});

test("divides each column by its interquartile range, or by its mean absolute deviation where that is 0", () => {
  const data = [
    [0, 0],
    [1, 0],
    [2, 0],
    [4, 0],
    [8, 0],
    [16, 3],
  ];
  const scaled = (rows) => rows.map(([x, y]) => [x / (7 - 1.25), y / 0.5]);
  const points = [
    [3, 0],
    [1, 1],
  ];
  expectClose(spatialDepth(points, data), spatialDepth(scaled(points), scaled(data), unscaled), 1e-15);
});

test("a constant column changes nothing at its value, and any other value in it is infinitely far", () => {
  const data = toRows(sample(20, 2));
  const depths = spatialDepth(
    [
      [0, 0, 7],
      [0, 0, 7.001],
    ],
    data.map((row) => [...row, 7]),
  );
  expectClose(depths, [spatialDepth([[0, 0]], data)[0], 0], 1e-15);
});

test("extreme magnitudes give the same depths", () => {
  const data = toRows(sample(20, 3));
  for (const factor of [1e-90, 1e90]) {
    const scaled = data.map((row) => row.map((value) => value * factor));
    expectClose(spatialDepth(scaled, scaled), spatialDepth(data, data), 1e-14);
    expectClose(spatialDepth(scaled, scaled, unscaled), spatialDepth(data, data, unscaled), 1e-14);
    expectClose(mahalanobisDepth(scaled, scaled), mahalanobisDepth(data, data), 1e-14);
  }
});

test("Mahalanobis depth names a constant or dependent column, and what works instead", () => {
  const data = toRows(sample(20, 2));
  expect(() =>
    mahalanobisDepth(
      [],
      data.map((row) => [...row, 0.1]),
    ),
  ).toThrow(/column 2 is constant.*spatial depth/);
  expect(() =>
    mahalanobisDepth(
      [],
      data.map(([x, y]) => [x * 1e9, y, x + y]),
    ),
  ).toThrow(/column 2 is a linear combination/);
  expect(() => mahalanobisDepth([], data.slice(0, 2))).toThrow("needs more than 2 rows");
});

test.each(kindsWhere(({ dependent }) => !dependent))("a small Mahalanobis call has its model's bits on %s", (kind) => {
  const { x } = ordinarySample(kind, 60, 3);
  expect(mahalanobisDepth(x, x)).toEqual(fitDepth(x, { notion: "mahalanobis" }).depth(x));
});
