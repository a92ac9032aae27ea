import { crossValidate, fitClassifier, fitDepth, spatialDepth } from "datadepth";
import { expect, test } from "vitest";
import { expectClose } from "../support/expect.js";
import { dataSet, errorRate } from "../support/data.js";
import { kindsWhere, ordinarySample } from "../support/ordinary.js";

const sampled = { solver: "sampled" };

function rootMeanSquareError(points, x) {
  const exact = spatialDepth(points, x);
  const squares = spatialDepth(points, x, sampled).reduce((sum, depth, i) => sum + (depth - exact[i]) ** 2, 0);
  return Math.sqrt(squares / points.length);
}

test.each(kindsWhere((_, kind) => kind !== "wide"))("on %s the sampled solver errs by under 0.005", (kind) => {
  const { x } = ordinarySample(kind, 10_000, 5);
  expect(rootMeanSquareError(x.slice(0, 100), x)).toBeLessThan(0.005);
});

test.each([900, 1400, 3000])("it errs by under 0.005 also where %i rows fill its cells unevenly", (rows) => {
  const { x } = ordinarySample("very skewed", rows, 5);
  expect(rootMeanSquareError(x.slice(0, 200), x)).toBeLessThan(0.005);
});

test("the sampled solver keeps only its samples, and is exact if the rows are hardly more", () => {
  const { x } = ordinarySample("lognormal", 300, 3);
  expect(fitDepth(x, { ...sampled, samples: 37 }).state.data).toHaveLength(37 * 3);
  expect(spatialDepth(x, x, sampled)).toEqual(spatialDepth(x, x));
  expect(() => spatialDepth(x, x, { samples: 10 })).toThrow('ask for solver "sampled"');
});

test("localized depth is the mean weight less the length of the mean weighted unit vector", () => {
  const { x } = ordinarySample("two groups", 75, 2);
  const points = [...x.slice(0, 5), [6, 6], [1e9, 0]];
  const bandwidth = 3;
  const expected = points.map(([a, b]) => {
    let [total, sumX, sumY] = [0, 0, 0];
    for (const [u, v] of x) {
      const distance = Math.hypot(u - a, v - b);
      const weight = Math.exp(-0.5 * (distance / bandwidth) ** 2);
      total += weight;
      if (distance > 0) [sumX, sumY] = [sumX + (weight * (u - a)) / distance, sumY + (weight * (v - b)) / distance];
    }
    return (total - Math.hypot(sumX, sumY)) / x.length;
  });
  expectClose(spatialDepth(points, x, { bandwidth, standardize: "none" }), expected, 1e-12);
  expectClose(spatialDepth(x, x, { bandwidth: 1e9 }), spatialDepth(x, x), 1e-12);
});

test("maximum localized depth errs at most 9.5% on Ripley's data, with a bandwidth from the training rows", () => {
  const { x, labels } = dataSet("synthetic-train");
  const candidates = [0.1, 0.2, 0.5, 1, 2, 5].map((bandwidth) => ({ method: "max-depth", depth: { bandwidth } }));
  const errors = candidates.map((options) => crossValidate(x, labels, options).error);
  const chosen = candidates[errors.indexOf(Math.min(...errors))];
  expect(errorRate(fitClassifier(x, labels, chosen), dataSet("synthetic-test"))).toBeLessThanOrEqual(0.095);
});
