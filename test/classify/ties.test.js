// A tie between classes is settled by the data, never by the order of the classes' names.
import { fitClassifier } from "datadepth";
import fc from "fast-check";
import { expect, test } from "vitest";
import { gridRows } from "../support/arbitraries.js";

const squaredDistance = (a, b) => a.reduce((sum, value, j) => sum + (value - b[j]) ** 2, 0);

/** The class with more rows at the least distance at which the two differ, if that is among the first few. */
function nearerClass(point, x, labels) {
  const squares = x.map((row) => squaredDistance(row, point));
  for (const square of [...new Set(squares)].sort((a, b) => a - b).slice(0, 4)) {
    const lead = labels.reduce((sum, label, i) => sum + (squares[i] === square ? 2 * label - 1 : 0), 0);
    if (lead !== 0) return Number(lead > 0);
  }
}

test.each([
  ["a", "b"],
  ["b", "a"],
])("under k-NN, the next nearest row settles a tie between %s and %s", (lone, other) => {
  const model = fitClassifier([[0], [0], [1], [2], [3]], [lone, other, other, other, other], { method: "knn", k: 1 });
  expect(model.predict([[0]])).toEqual([other]);
});

test.each([
  { method: "knn", k: 1 },
  { method: "max-depth", depth: { notion: "halfspace" } },
])("tied scores go to the class with more rows at the least distance where they differ: %j", (options) => {
  let ties = 0;
  fc.assert(
    fc.property(gridRows(2, { minLength: 6, maxLength: 24, reach: 2 }), gridRows(2, { reach: 3 }), (x, points) => {
      const labels = x.map((_, i) => i % 2);
      const model = fitClassifier(x, labels, { ...options, prescale: "none" });
      for (const point of points) {
        const [first, second] = model.scores([point]).data;
        const expected = nearerClass(point, x, labels);
        if (first !== second || expected === undefined) continue;
        ties++;
        expect(model.predict([point])).toEqual([expected]);
      }
    }),
  );
  expect(ties).toBeGreaterThan(50);
});
