import { compareGroups, fitClusters, fitRegression } from "datadepth";
import { expect, test } from "vitest";
import { kernels } from "../../dist/engine/instance.js";
import { ordinarySample } from "../support/ordinary.js";

const { x, labels } = ordinarySample("two groups", 24, 2);
const y = x.map(([a, b], i) => a + b + (i % 5));
const [clusters, regression] = [fitClusters(x), fitRegression(x, y)];

test.each([
  ["compareGroups", () => compareGroups(x, labels, { permutations: 19 })],
  ["fitClusters", () => fitClusters(x)],
  [
    "fitRegression",
    () =>
      fitRegression(
        x.map(([a]) => [a]),
        y,
      ),
  ],
  ["relativeDepth", () => clusters.relativeDepth(x)],
  ["a regression's predict", () => regression.predict(x)],
])("repeated calls of %s leave memory flat", (_, call) => {
  const inUse = () => [kernels().mark(), kernels().memory.buffer.byteLength];
  call();
  const before = inUse();
  for (let i = 0; i < 500; i++) call();
  expect(inUse()).toEqual(before);
});
