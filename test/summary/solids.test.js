import { readFileSync } from "node:fs";
import { depthRegions, halfspaceDepth, tukeyMedian } from "datadepth";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cross, dot, minus, regionVertices } from "../oracles/solids.js";
import { kindsWhere, ordinarySample } from "../support/ordinary.js";
import { expectClose } from "../support/expect.js";

// GRID_CASES=10000 makes this a long search for a counterexample.
const numRuns = Number(process.env.GRID_CASES ?? 300);

const mean = (points) => points[0].map((_, j) => points.reduce((sum, point) => sum + point[j], 0) / points.length);
const toward = (from, to, share) => from.map((value, j) => value + share * (to[j] - value));
const cornersOf = ({ vertices, faces }) => faces.map((face) => face.map((i) => vertices[i]));

/** Every edge is walked once each way, no vertex is outside a face, and the faces enclose the volume. */
function expectSurface(region) {
  const edges = region.faces.flatMap(([a, b, c]) => [`${a} ${b}`, `${b} ${c}`, `${c} ${a}`]);
  expect(edges.map((edge) => edge.split(" ").reverse().join(" ")).sort()).toEqual(edges.sort());
  expect(region.faces.length).toBe(Math.max(2 * region.vertices.length - 4, 0));
  let volume = 0;
  for (const [a, b, c] of cornersOf(region)) {
    const normal = cross(minus(b, a), minus(c, a));
    expect(Math.max(...region.vertices.map((vertex) => dot(minus(vertex, a), normal)))).toBeLessThan(1e-7);
    volume += dot(minus(a, region.vertices[0]), normal) / 6;
  }
  expect(region.volume).toBeCloseTo(volume, 6);
}

// Simulated rows; the figures are from the R package TukeyRegion (Liu, Mosler and Mozharovskyi 2019).
describe("on 200 normal rows, as R's TukeyRegion has them", () => {
  const [, ...lines] = readFileSync(new URL("../fixtures/normal-200x3.csv", import.meta.url), "utf8")
    .trim()
    .split("\n");
  const data = lines.map((line) => line.split(",").map(Number));

  test("the volumes", () => {
    const [outer, middle, inner, beyond] = depthRegions(data, [5 / 200, 20 / 200, 60 / 200, 89 / 200]);
    expect([outer.volume.toFixed(8), middle.volume.toFixed(8), inner.volume.toFixed(10)]).toEqual([
      "28.44905051",
      "6.95913048",
      "0.3441614399",
    ]);
    expect(beyond).toEqual({ level: 89 / 200, vertices: [], faces: [], volume: 0 });
    expectSurface(inner);
  });

  test("the median", () => {
    const median = tukeyMedian(data);
    expect(median.map((value) => value.toFixed(7))).toEqual(["-0.0211131", "0.0606619", "-0.0104121"]);
    expect(halfspaceDepth([median], data)[0]).toBe(88 / 200);
  });
});

const grids = fc
  .tuple(fc.integer({ min: 0, max: 4 }), fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: 4 }))
  .chain((tops) => fc.array(fc.tuple(...tops.map((top) => fc.nat(top))), { minLength: 1, maxLength: 14, size: "max" }));

/** Each column's factor and offset. */
const units = fc.constantFrom(
  [1, 1, 1, 0, 0, 0],
  [0.1, 0.1, 0.1, 0, 0, 0],
  [0.1, 1e-9 / 3, 7e8, 100, 0, 0],
  [0.3, 0.1, 1, 0, 1e4, -50],
);

test("on small grids in any units, regions and the median are those of brute force", { timeout: 200 * numRuns }, () => {
  const check = (grid, unit) => {
    const data = grid.map((row) => row.map((value, j) => value * unit[j] + unit[3 + j]));
    const onGrid = (point) => point.map((value, j) => (value - unit[3 + j]) / unit[j]);
    let k = 1;
    let deepest;
    for (; k <= grid.length; k++) {
      const expected = regionVertices(grid, k);
      const [{ vertices, faces, volume }] = depthRegions(data, [k / grid.length]);
      const found = vertices.map(onGrid);
      expect(found.length, `vertices at ${k}`).toBe(expected.length);
      if (expected.length === 0) break;
      deepest = expected;
      const isFound = (vertex) => found.some((other) => minus(vertex, other).every((gap) => Math.abs(gap) < 1e-7));
      expect(expected.filter((vertex) => !isFound(vertex))).toEqual([]);
      expectSurface({ vertices: found, faces, volume: volume / (unit[0] * unit[1] * unit[2]) });
    }
    // Far from zero, rounding can move a computed point off a region that has no volume.
    const median = tukeyMedian(data);
    if (unit[4] > 0 && deepest.length <= 2) expectClose(onGrid(median), mean(deepest), 1e-7);
    else expect(halfspaceDepth([median], data)[0]).toBe((k - 1) / grid.length);
  };
  fc.assert(fc.property(grids, units, check), { numRuns });
});

test.each(kindsWhere((_, kind) => kind !== "wide"))("on %s, depth changes at each face", (kind) => {
  const { x } = ordinarySample(kind, 120, 3);
  for (const region of depthRegions(x, [0.15, 0.3]).filter(({ vertices }) => vertices.length > 0)) {
    const center = mean(region.vertices);
    const middles = cornersOf(region).map(mean);
    // Times since 1970 keep few digits for a duration.
    const step = kind === "start and end times" ? 2e-3 : 1e-6;
    const depthsAt = (points, share) =>
      halfspaceDepth(
        points.map((point) => toward(center, point, share)),
        x,
      );
    const inside = region.volume > 0 ? depthsAt(middles, 1 - step) : halfspaceDepth(region.vertices, x);
    expect(Math.min(...inside)).toBeGreaterThanOrEqual(region.level);
    if (region.vertices.length === 1) continue;
    const outside = region.volume > 0 ? depthsAt(middles, 1 + step) : depthsAt(region.vertices, 1.001);
    expect(Math.max(...outside)).toBeLessThan(region.level);
  }
});

test("start and end times have the volumes of start times and durations", () => {
  const { x } = ordinarySample("start and end times", 300, 3);
  const volumes = (data) => depthRegions(data, [0.02, 0.3, 0.42]).map(({ volume }) => Math.log(volume));
  expectClose(volumes(x), volumes(x.map(([start, end, other]) => [start, end - start, other])), 1e-5);
});

test("the median of a solid, a polygon and a segment is its centre of gravity", () => {
  const pyramid = [
    [0, 0, 0],
    [8, 0, 0],
    [0, 4, 0],
    [0, 0, 12],
  ];
  expectClose(tukeyMedian(pyramid), [2, 1, 3], 1e-12);
  expectClose(tukeyMedian([...pyramid, ...pyramid.slice(0, 3)]), [8 / 3, 4 / 3, 0], 1e-12);
  expectClose(tukeyMedian([...pyramid, ...pyramid.slice(0, 2)]), [4, 0, 0], 1e-12);
});

test("a frame gives its complete rows' numbers", () => {
  const { x } = ordinarySample("normal", 40, 3);
  const frame = [...x, [1, null, 2]].map(([a, b, c], i) => ({ a, kind: i % 2 ? "p" : "q", b, c, more: a * b }));
  const features = ["a", "b", "c"];
  expect(depthRegions(frame, [0.2], { features })).toEqual(depthRegions(x, [0.2]));
  expect(tukeyMedian(frame, { features })).toEqual(tukeyMedian(x));
  expect(() => depthRegions(frame, [0.2])).toThrow("4 columns. Name three in features");
});

test("a region that reaches a huge code, and too many rows, are refused", () => {
  const { x } = ordinarySample("one code 9.97e+36", 100, 3);
  expect(() => depthRegions(x, [0.01])).toThrow(/depth 0.01 reaches values in column 0.*remove their rows/);
  expect(() => depthRegions({ data: new Float64Array(3e6), columns: 3 }, [0.1])).toThrow("random subset");
});
