import { fitDepth, ojaDepth } from "datadepth";
import { test } from "vitest";
import { subsets } from "../oracles/exact.js";
import { expectClose } from "../support/expect.js";
import { ordinarySample } from "../support/ordinary.js";

function determinant([first, ...rest]) {
  if (!first) return 1;
  const minor = (j) => determinant(rest.map((row) => row.toSpliced(j, 1)));
  return first.reduce((sum, value, j) => sum + (j % 2 ? -1 : 1) * value * minor(j), 0);
}

function bruteForce(point, data) {
  const average = (values) => values.reduce((sum, value) => sum + value) / values.length;
  const mean = point.map((_, j) => average(data.map((row) => row[j])));
  const product = (j, k) => average(data.map((row) => (row[j] - mean[j]) * (row[k] - mean[k])));
  const covariance = point.map((_, j) => point.map((_, k) => (product(j, k) * data.length) / (data.length - 1)));
  const offsets = data.map((row) => row.map((value, j) => value - point[j]));
  const factorial = point.reduce((all, _, j) => all * (j + 1), 1);
  const volume = average([...subsets(offsets, point.length)].map((edges) => Math.abs(determinant(edges)) / factorial));
  return 1 / (1 + volume / Math.sqrt(determinant(covariance)));
}

test.each(["normal", "ratings", "lognormal", "every row twice"])("on %s it is that of brute force", (kind) => {
  for (const columns of [1, 2, 3, 4]) {
    const { x } = ordinarySample(kind, columns > 2 ? 14 : 41, columns);
    const points = [...x.slice(0, 3), Array(columns).fill(0.5), Array(columns).fill(-300)];
    const expected = points.map((point) => bruteForce(point, x));
    expectClose(ojaDepth(points, x), expected, 1e-11);
    expectClose(ojaDepth(points, x, { solver: "sampled" }), expected, 0.01);
  }
});

test("it is ddalpha's depth.simplicialVolume(points, data, exact = TRUE)", () => {
  // prettier-ignore
  const [data, points] = [[[0, 0], [1, 2], [3, 1], [2, 5], [4, 4.5]], [[1, 1], [5, 0]]];
  expectClose(ojaDepth(points, data), [0.609226003852, 0.326070624198], 1e-11);
  const solid = data.map((row, i) => [...row, i * i]);
  expectClose(ojaDepth([[1, 1, 1]], solid), [0.68071989742], 1e-11);
});

test("far out it falls in proportion to the distance", () => {
  const model = fitDepth(ordinarySample("normal", 100, 2).x, { notion: "oja" });
  const distances = [1e5, 1e12, 1e90];
  const [near, ...far] = model.depth(distances.map((r) => [r, 2 * r])).map((depth, i) => depth * distances[i]);
  expectClose(far, [near, near], 1e-4);
});
