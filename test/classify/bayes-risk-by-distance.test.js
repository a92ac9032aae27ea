// On elliptical classes that differ by a shift, maximum depth tends to the Bayes rule (Ghosh and Chaudhuri 2005).
import { fitClassifier } from "datadepth";
import { expect, test } from "vitest";
import { errorRate, mean, toRows, twoClasses } from "../support/data.js";

const spherical = (row) => row;
const elliptical = ([x, y]) => [3 * x + 2 * y, x + y];

test.each([
  ["projection", "normal", elliptical],
  ["projection", "heavy", elliptical],
  ["spatial", "normal", spherical],
  ["spatial", "heavy", spherical],
])("maximum %s depth comes within a point of the Bayes risk on %s classes", (notion, shape, reshape) => {
  const training = twoClasses(4000, 2, { shape });
  const { x, labels } = twoClasses(20_000, 2, { shape, seed: 2 });
  // The Bayes rule takes the nearer of the centres (0, 0) and (1, 1). Scoring it on the same rows cancels their noise.
  const bayes = mean(toRows(x).map(([a, b], i) => Number(Number(a + b > 1) !== labels[i])));
  const model = fitClassifier(toRows(training.x).map(reshape), training.labels, {
    method: "max-depth",
    depth: { notion },
  });
  const error = errorRate(model, { x: toRows(x).map(reshape), labels });
  expect(error).toBeLessThan(bayes + 0.01);
});
