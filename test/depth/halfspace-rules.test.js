// The limits, checks and defaults around the halfspace solvers.
import { fitClassifier, fitDepth, halfspaceDepth, halfspaceDetails, loadModel } from "datadepth";
import { expect, test } from "vitest";
import { sample, toRows, twoClasses } from "../support/data.js";

test.each([
  [2000, 6],
  [500, 7],
  [150, 8],
])("the exact solver takes %i rows of %i columns, and not one more", (rows, columns) => {
  expect(halfspaceDepth([], sample(rows, columns))).toHaveLength(0);
  expect(() => halfspaceDepth([], sample(rows + 1, columns))).toThrow("is limited to");
});

test("a saved exact model with more rows than the solver takes is refused", () => {
  const saved = JSON.parse(JSON.stringify(fitDepth(sample(150, 8), { notion: "halfspace" })));
  saved.state.data.push(...sample(1, 8, { seed: 2 }).data);
  expect(() => loadModel(saved)).toThrow("state.data");
});

test.each([-0.01, 1, 5])("a tolerance of %d is refused", (tolerance) => {
  expect(() => halfspaceDepth([], sample(10, 3), { tolerance })).toThrow("a number from 0 up to 1");
});

test.each([
  [40, "exact"],
  [41, "smoothed"],
])("with %i rows of seven columns in each class, a classifier takes the %s solver", (rows, solver) => {
  const { x, labels } = twoClasses(2 * rows, 7);
  const model = fitClassifier(x, labels, { method: "max-depth", depth: { notion: "halfspace" } });
  expect(model.options.depth.solver).toBe(solver);
});

test.each(["smoothed", "directions", "annealing"])(
  "%s refuses a column whose spread is too small to scale",
  (solver) => {
    const data = toRows(sample(20, 2)).map(([x, y]) => [x, y * 1e-200]);
    expect(() => halfspaceDepth([], data, { solver })).toThrow("column 1");
  },
);

test("annealing is a second opinion, and not the smoothed solver's search", () => {
  const data = sample(200, 4);
  const directionBy = (solver) => halfspaceDetails([[0.1, 0.2, 0, -0.1]], data, { solver }).directions.data;
  expect(directionBy("annealing")).not.toEqual(directionBy("smoothed"));
});
