// Ghosh and Chaudhuri (2005): on shifted elliptical classes with equal priors, maximum depth tends to the Bayes rule.
import { fitClassifier } from "datadepth";
import { describe, expect, test } from "vitest";
import { errorRate, toRows, twoClasses } from "../support/data.js";

describe.each(["normal", "heavy"])("on 2,000 %s rows a class", (shape) => {
  const [training, fresh] = [1, 2].map((seed) => twoClasses(4000, 2, { shape, shift: 1.5, seed }));
  const sheared = (x) => toRows(x).map(([a, b]) => [a, a + 2 * b]);
  // Before the shear the classes are spherical, so the Bayes rule is the nearer centre.
  const bayes = errorRate({ predict: (x) => toRows(x).map(([a, b]) => Number(a + b > 1.5)) }, fresh);

  test.each(["halfspace", "simplicial", "majority"])(
    "maximum %s depth is within a point of the Bayes rule",
    (notion) => {
      const model = fitClassifier(sheared(training.x), training.labels, { method: "max-depth", depth: { notion } });
      expect(errorRate(model, { ...fresh, x: sheared(fresh.x) }) - bayes).toBeLessThan(0.01);
    },
  );
});
