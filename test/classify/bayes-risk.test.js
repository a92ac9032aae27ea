// Ghosh and Chaudhuri (2005): on shifted elliptical classes with equal priors, maximum depth tends to the Bayes rule.
import { fitClassifier } from "datadepth";
import { describe, expect, test } from "vitest";
import { errorRate, mean, toRows, twoClasses } from "../support/data.js";

const spherical = (x) => x;
const elliptical = (x) => toRows(x).map(([a, b]) => [3 * a + 2 * b, a + b]);
const nearerCenter = { predict: (x) => toRows(x).map(([a, b]) => Number(a + b > 1)) };

describe.each(["normal", "heavy"])("on 2,000 %s rows a class", (shape) => {
  test.each([
    ["halfspace", elliptical],
    ["simplicial", elliptical],
    ["majority", elliptical],
    ["projection", elliptical],
    ["spatial", spherical],
  ])("maximum %s depth is on average within a point of the Bayes rule", (notion, reshape) => {
    // Single Cauchy samples range from 0 to nearly 2 points. Scoring both rules on the same rows cancels some noise.
    const excesses = Array.from({ length: 8 }, (_, run) => {
      const training = twoClasses(4000, 2, { shape, seed: 1 + run });
      const fresh = twoClasses(2000, 2, { shape, seed: 51 + run });
      const model = fitClassifier(reshape(training.x), training.labels, { method: "max-depth", depth: { notion } });
      return errorRate(model, { ...fresh, x: reshape(fresh.x) }) - errorRate(nearerCenter, fresh);
    });
    expect(mean(excesses)).toBeLessThan(0.01);
  });
});
