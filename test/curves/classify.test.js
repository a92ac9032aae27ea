import { crossValidate, fitClassifier, loadModel } from "datadepth";
import { expect, test } from "vitest";
import { expectClose } from "../support/expect.js";
import { simulate } from "./simulated.js";
import { growth, tecator } from "./support.js";

const sexes = growth.leading.map(([, sex]) => sex);
const isFat = tecator.leading.map(([fat]) => fat > 20);
const asObjects = (curves, grid) => curves.map((curve) => Object.fromEntries(grid.map((at, t) => [at, curve[t]])));

test("tells boys from girls, and fat meat from lean, by the raw curves", () => {
  expect(crossValidate(growth.curves, sexes, { curves: true }).error).toBeLessThanOrEqual(0.05);
  expect(crossValidate(tecator.curves, isFat, { curves: true }).error).toBeLessThanOrEqual(0.03);
});

test("finds a faint ripple under larger waves, by the slopes or the curvatures", () => {
  const labels = Array.from({ length: 120 }, (_, i) => i % 2);
  const curves = simulate("smooth", { count: 120 }).map((curve, i) =>
    curve.map((value, t) => value + labels[i] * 0.05 * Math.sin(t + (i >> 1))),
  );
  expect(crossValidate(curves, labels, { curves: true, folds: 3 }).error).toBeLessThan(0.1);
  expect(crossValidate(curves, labels, { folds: 3 }).error).toBeGreaterThan(0.25);
});

test("any method takes divided differences of the means of neighbouring points", () => {
  const [grid, curves] = [growth.grid.slice(0, 12), growth.curves.map((curve) => curve.slice(0, 12))];
  const pairs = (values) => [0, 2, 4, 6, 8, 10].map((t) => (values[t] + values[t + 1]) / 2);
  const at = pairs(grid);
  const divided = (values, k) => values.slice(1).map((value, t) => (value - values[t]) / (at[t + k] - at[t]));
  const curvatures = curves.map((curve) => divided(divided(pairs(curve), 1), 2));
  const model = fitClassifier(curves, sexes, { method: "qda", curves: true, grid, derivative: 2, resolution: 6 });
  const expected = fitClassifier(curvatures, sexes, { method: "qda" }).scores(curvatures).data;
  expectClose(loadModel(JSON.parse(JSON.stringify(model))).scores(curves).data, expected, 1e-9);
});

test("interpolates a frame's gaps along each curve, and does not extend one", () => {
  const { curves, grid } = growth;
  const options = { curves: true, grid, method: "lda", resolution: 8 };
  const between = (curve) => curve.with(4, curve[3] + 0.2 * (curve[5] - curve[3]));
  const gapped = asObjects([...curves.map((curve) => curve.with(4, null)), curves[0].with(-1, null)], grid);
  const model = fitClassifier([...asObjects(curves.map(between), grid)], sexes, options);
  const fromGaps = fitClassifier(
    [...gapped, ...asObjects(curves, grid).map((row) => ({ ...row, 1: null }))],
    [...sexes, "boy", ...sexes],
    options,
  );
  expect(fromGaps.input.skippedRows).toBe(curves.length + 1);
  expectClose(fromGaps.scores(gapped.slice(0, -1)).data, model.scores(curves.map(between)).data, 1e-9);
  expect(model.predict(gapped).at(-1)).toBe(null);
});

test("says what does not fit", () => {
  const fit = (options) => () => fitClassifier(growth.curves, sexes, options);
  expect(fit({ derivative: 1 })).toThrow("Add curves: true");
  expect(fit({ curves: true, grid: [1, 2] })).toThrow("2 positions, but a curve has 31 points");
  expect(fit({ curves: true, derivative: 2, resolution: 2 })).toThrow("needs more than 2 points");
});
