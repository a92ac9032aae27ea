// The default score from its definition, in doubles and one row at a time. The kernels search 16-bit integers.
import { fitDetector } from "datadepth";
import { expect, test } from "vitest";
import { mean } from "../support/data.js";
import { rowsOf, upTo } from "./support.js";

const sum = (values) => values.reduce((total, value) => total + value, 0);

function scoreOf(point, { columns, bulk, neighbours, views }) {
  const size = point.length;
  const row = point.map((value, j) => (value - columns.centers[j]) / columns.scales[j]);
  const whitened = upTo(size).map((k) => sum(row.map((x, j) => bulk.whiteners[k * size + j] * (x - bulk.center[j]))));
  const distances = neighbours.members.map((i) => sum(row.map((x, j) => Math.abs(x - neighbours.rows[i * size + j]))));
  const nearest = upTo(distances.length / neighbours.bagSize).map((bag) =>
    Math.min(...distances.slice(bag * neighbours.bagSize, (bag + 1) * neighbours.bagSize).filter((gap) => gap > 1e-9)),
  );
  const [far, near, cell] = [
    Math.sqrt(sum(whitened.map((x) => x * x)) + views.offsets[0]),
    mean(nearest) + views.offsets[1],
    Math.max(...row.map((x, j) => Math.abs(x) / columns.sides[2 * j + Number(x > 0)])) + views.offsets[2],
  ].map((view, k) => (Math.log(view) - views.centers[k]) / views.spreads[k]);
  return Math.exp(views.spreads[0] * Math.max((far + near) / 2, far - 0.7, near - 0.7, cell));
}

test.each([
  ["normal", 40, 3],
  ["normal", 1000, 21],
  ["lognormal", 300, 4],
  ["three groups", 600, 2],
  ["ratings", 500, 5],
])("a score follows its definition among %s, %i by %i", (kind, rows, columns) => {
  const reference = rowsOf(kind, rows, columns);
  const detector = fitDetector(reference);
  const fresh = rowsOf(kind, 30, columns, 2);
  // Copies of reference rows, new rows, and rows too long for 16 bits.
  const points = [...reference.slice(0, 30), ...fresh, ...fresh.map((row) => row.map((value) => 1000 * value))];
  const { scores } = detector.screen(points);
  points.forEach((point, i) => expect(scores[i] / scoreOf(point, detector.state.scorer)).toBeCloseTo(1, 2));
});
