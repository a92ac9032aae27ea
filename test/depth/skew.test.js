import { projectionDepth } from "datadepth";
import { expect, test } from "vitest";
import { expectClose } from "../support/expect.js";
import { kindsWhere, ordinarySample } from "../support/ordinary.js";

const skew = { skew: true };

function rankCorrelation(first, second) {
  const ranksOf = (values) => values.map((value) => values.filter((other) => other < value).length);
  const [a, b] = [first, second].map(ranksOf);
  return 1 - (6 * a.reduce((sum, rank, i) => sum + (rank - b[i]) ** 2, 0)) / (a.length * (a.length ** 2 - 1));
}

test("in one column each side has its own median deviation", () => {
  const data = [7, 8, 9, 10, 12, 20, 50].map((value) => [value]);
  expectClose(projectionDepth([[10], [6], [30]], data, skew), [1, 1 / 3, 1 / 3], 1e-15);
});

test.each([2, 3, 5])("in %i lognormal columns it follows the density of the logarithms better", (columns) => {
  const { x, plain } = ordinarySample("lognormal", 500, columns);
  const density = plain.map((row) => -Math.hypot(...row));
  const [adjusted, usual] = [skew, {}].map((options) => rankCorrelation(projectionDepth(x, x, options), density));
  expect(adjusted).toBeGreaterThan(usual + 0.05);
});

test("on symmetric data it is close to the plain depth", () => {
  const { x } = ordinarySample("normal", 2000, 3);
  expectClose(projectionDepth(x, x, skew), projectionDepth(x, x), 0.06);
});

test.each(kindsWhere(({ coded }, kind) => !coded && kind !== "wide"))("on %s, one code changes little", (kind) => {
  const { x } = ordinarySample(kind, 400, 3);
  const points = x.slice(30, 130);
  const depths = projectionDepth(points, x, skew);
  expect(depths.toSorted()[50]).toBeGreaterThan(0.15);
  expectClose(projectionDepth(points, x.with(21, x[21].with(-1, 9999999)), skew), depths, 0.1);
});
