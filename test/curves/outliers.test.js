import { findOutliers, fitDetector } from "datadepth";
import { describe, expect, test } from "vitest";
import { mean } from "../support/data.js";
import { families, simulate } from "./simulated.js";
import { elnino, realCurves } from "./support.js";

const screen = (curves, options) => findOutliers(curves, { method: "curves", ...options });
const seeds = [1, 2, 3, 4, 5, 6, 7, 8];

describe.each(["smooth", "one wave", "noisy", "rounded", "a common start"])("among 100 curves (%s)", (family) => {
  test.each([
    ["shifted", "magnitude"],
    ["spike", "shape"],
    ["frequency", "shape"],
  ])("finds five with the fault %s, as %s", (fault, kind) => {
    const results = seeds.map((seed) => screen(simulate(family, { seed, fault, points: 64 })));
    const found = results.map(({ indices, kinds }) => indices.filter((i, k) => i < 5 && kinds[k] === kind).length / 5);
    expect(mean(found)).toBeGreaterThanOrEqual(0.9);
    expect(mean(results.map(({ indices }) => indices.filter((i) => i >= 5).length / 95))).toBeLessThanOrEqual(0.03);
  });
});

test.each(Object.keys(families))("flags few clean curves (%s)", (family) => {
  const shares = seeds.map((seed) => screen(simulate(family, { seed, points: 48 })).indices.length / 100);
  expect(mean(shares)).toBeLessThan(0.05);
});

test("ranks first the petrols with alcohol, and the strong El Niño years", () => {
  const highest = ({ scores }, count) =>
    [...scores.keys()]
      .sort((a, b) => scores[b] - scores[a])
      .slice(0, count)
      .sort((a, b) => a - b);
  const octane = screen(realCurves.octane);
  expect(highest(octane, 6).map((i) => i + 1)).toEqual([25, 26, 36, 37, 38, 39]);
  expect(octane.indices).toEqual(expect.arrayContaining(highest(octane, 6)));
  expect(highest(screen(elnino.curves), 3).map((i) => 1950 + i)).toEqual([1983, 1997, 1998]);
});

test("does not depend on the curves' unit, their order or the grid's direction of counting", () => {
  const curves = simulate("noisy", { fault: "spike", points: 64 });
  const { indices } = screen(curves);
  expect(screen(curves.map((curve) => curve.map((value) => 1e6 + 1e-3 * value))).indices).toEqual(indices);
  expect(
    screen(curves.toReversed())
      .indices.map((i) => 99 - i)
      .reverse(),
  ).toEqual(indices);
  expect(screen(curves, { grid: curves[0].map((_, t) => 900 - 2 * t) }).indices).toEqual(indices);
});

test("straight lines on an uneven grid have no odd shapes, but one with a kink has", () => {
  const grid = Array.from({ length: 30 }, (_, t) => t * t);
  const lines = Array.from({ length: 50 }, (_, i) => grid.map((at) => Math.sin(i) + (Math.cos(3 * i) * at) / 900));
  expect(screen(lines, { grid }).indices).toEqual([]);
  expect(screen(lines.with(7, lines[7].with(9, lines[7][9] + 0.01)), { grid })).toMatchObject({
    indices: [7],
    kinds: ["shape"],
  });
});

test("names the point of a code, and scores a curve with gaps on the rest", () => {
  const frame = simulate("smooth", { points: 40 }).map((curve) =>
    Object.fromEntries(curve.map((value, t) => [`t${t}`, value])),
  );
  frame[3].t17 = -999;
  for (let t = 10; t < 25; t++) frame[4][`t${t}`] = null;
  const { indices, reasons, scores } = screen(frame, { reasons: true });
  expect(reasons[indices.indexOf(3)]).toBe("shape: odd near t17");
  expect(scores[4]).toBeLessThan(3);
});

test.each([20, 100, 500])("a detector of %i curves flags few new good ones, and those with a tall spike", (count) => {
  const fresh = simulate("noisy", { count: 300, seed: 99, fault: "spike", size: 10, points: 40 });
  const flagged = seeds.map(
    (seed) => fitDetector(simulate("noisy", { count, seed, points: 40 }), { method: "curves" }).screen(fresh).indices,
  );
  expect(mean(flagged.map((indices) => indices.filter((i) => i >= 5).length / 295))).toBeLessThan(0.03);
  expect(mean(flagged.map((indices) => indices.filter((i) => i < 5).length / 5))).toBeGreaterThan(0.85);
});

test("refuses a grid for another method", () => {
  expect(() => findOutliers(realCurves.boys, { grid: [1, 2] })).toThrow('grid is for method "curves"');
});
