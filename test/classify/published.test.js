import { fitClassifier } from "datadepth";
import { expect, test } from "vitest";
import { dataSet, errorRate } from "../support/data.js";

const { x, labels } = dataSet("synthetic-train");
const maxDepth = (notion, prescale) => ({ method: "max-depth", depth: { notion }, prescale });

// Ghosh and Chaudhuri (2005), Scandinavian Journal of Statistics 32, as presented in Chaudhuri's talk.
test.each([
  [10.8, { method: "lda" }],
  [10.2, { method: "qda" }],
  [12.8, maxDepth("halfspace", "none")],
  [13.8, maxDepth("simplicial", "none")],
  [10.5, maxDepth("spatial", "none")],
  [10.5, maxDepth("spatial", "covariance")],
  [8.7, { method: "knn", prescale: "none" }],
  [11.7, { method: "knn", prescale: "covariance" }],
])("Ripley's synthetic data give the published %d percent by %j", (percent, options) => {
  expect(100 * errorRate(fitClassifier(x, labels, options), dataSet("synthetic-test"))).toBeCloseTo(percent, 9);
});

test("leave-one-out chooses the k that R does", () => {
  expect(fitClassifier(x, labels, { method: "knn", prescale: "none" }).options.k).toBe(17);
  expect(fitClassifier(x, labels, { method: "knn", prescale: "covariance" }).options.k).toBe(3);
});
