// Jest, iframes and `vm` hand over values whose constructors are not this realm's.
import { runInNewContext } from "node:vm";
import { fitDepth, halfspaceDepth, loadModel, toPoints } from "datadepth";
import { expect, test } from "vitest";

const square = [0, 0, 2, 0, 2, 2, 0, 2];
const foreign = (type, values) => runInNewContext(`new ${type}(values)`, { values });

test.each(["Float64Array", "Float32Array"])("points may be another realm's %s", (type) => {
  const options = runInNewContext('({ solver: "exact" })');
  expect([...halfspaceDepth([[1, 1]], { data: foreign(type, square), columns: 2 }, options)]).toEqual([0.5]);
});

test("a model that was cloned into another realm loads", () => {
  const model = fitDepth({ data: new Float64Array(square), columns: 2 }, { notion: "mahalanobis" });
  const entries = Object.entries(model.state).map(([key, values]) => [key, foreign("Float64Array", values)]);
  expect(loadModel({ ...model, state: Object.fromEntries(entries) })).toEqual(model);
});

test("another realm's date is its milliseconds", () => {
  expect([...toPoints([{ at: foreign("Date", 1234) }], ["at"]).data]).toEqual([1234]);
});
