import { functionalBoxplot } from "datadepth";
import { expect, test } from "vitest";
import * as oracles from "../oracles/curves.js";
import { ordinarySample } from "../support/ordinary.js";
import { realCurves } from "./support.js";

const envelopeOf = (curves) => ({
  lower: Float64Array.from(curves[0], (_, t) => Math.min(...curves.map((curve) => curve[t]))),
  upper: Float64Array.from(curves[0], (_, t) => Math.max(...curves.map((curve) => curve[t]))),
});

// The curves count from 1 here, as they do in R's fda::fbplot.
test.each([
  ["girls", 2, [8]],
  ["boys", 4, []],
  ["octane", 11, [25, 26, 36, 37, 38, 39]],
  ["tecator", 37, [43, 44, 99, 140, 185]],
])("has the known median and outliers of %s", (name, median, outliers) => {
  const found = functionalBoxplot(realCurves[name]);
  expect([found.median + 1, found.outliers.map((i) => i + 1)]).toEqual([median, outliers]);
});

test.each([
  ["modified-band", oracles.modifiedBand],
  ["band", oracles.band],
  ["extremal", oracles.extremal],
  ["integrated", oracles.integrated],
])("draws its envelopes around the curves that are deepest by %s depth", (notion, oracle) => {
  const curves = ordinarySample("t3", 25, 5).x;
  const depths = curves.map((curve) => Number(oracle(curve, curves).toFixed(12)));
  const order = curves.map((_, i) => i).sort((i, j) => depths[j] - depths[i]);
  const deepest = (count) => envelopeOf(order.slice(0, count).map((i) => curves[i]));
  const found = functionalBoxplot(curves, { notion, factor: 0.5, shares: [0.28, 1] });
  const { lower, upper } = deepest(13);
  const passes = (curve) => curve.some((value, t) => Math.abs(value - (lower[t] + upper[t]) / 2) > upper[t] - lower[t]);

  expect(found.median).toBe(order[0]);
  expect(found.band).toEqual({ lower, upper });
  expect(found.bands).toEqual([
    { share: 0.28, ...deepest(7) },
    { share: 1, ...deepest(25) },
  ]);
  expect(found.outliers.length).toBeGreaterThan(0);
  expect(found.outliers.map((i) => curves[i])).toEqual(curves.filter(passes));
  expect(found.whiskers).toEqual(envelopeOf(curves.filter((curve) => !passes(curve))));
});

test("a common start makes no outliers", () => {
  const started = realCurves.girls.map((curve) => [0, ...curve]);
  expect(functionalBoxplot(started).outliers).toEqual([7]);
});

test("a decimal that touches the fence does not pass it", () => {
  for (let low = 1; low < 60; low++) {
    const withTop = (top) => [low - 1, low, low + 1, low + 2, top].map((tenths) => [tenths / 10]);
    expect(functionalBoxplot(withTop(low + 5)).outliers).toEqual([]);
    expect(functionalBoxplot(withTop(low + 5.000001)).outliers).toEqual([4]);
  }
});

test("one curve, or copies of one, is its own boxplot", () => {
  for (const copies of [1, 2, 5]) {
    const { median, band, whiskers, outliers } = functionalBoxplot(new Array(copies).fill([1, 2]));
    expect([median, band, whiskers, outliers]).toEqual([0, envelopeOf([[1, 2]]), envelopeOf([[1, 2]]), []]);
  }
});
