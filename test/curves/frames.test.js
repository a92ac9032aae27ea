import { fitDepth, functionalBoxplot, loadModel, modifiedBandDepth } from "datadepth";
import { expect, test } from "vitest";
import { elnino, growth, tecator } from "./support.js";

const asObjects = (names, rows) => rows.map((row) => Object.fromEntries(names.map((name, j) => [name, row[j]])));
const frameOf = (names, { curves, leading }) =>
  asObjects(
    names,
    curves.map((curve, i) => [...leading[i], ...curve]),
  );
const usedOf = (frame) => fitDepth(frame, { notion: "modified-band" }).features.map(({ name }) => name);

test("takes the columns on the grid, in its order, and no others", () => {
  const children = frameOf(["id", "sex", ...growth.grid], growth);
  expect(functionalBoxplot(children)).toEqual(functionalBoxplot(growth.curves));
  const meat = frameOf(["Fat", "Water", "Protein", ...tecator.grid], tecator);
  expect(modifiedBandDepth(meat, meat)).toEqual(modifiedBandDepth(tecator.curves, tecator.curves));
  const model = loadModel(JSON.parse(JSON.stringify(fitDepth(meat, { notion: "band" }))));
  expect(model.input.leftOut[0]).toEqual({ name: "Fat", reason: "not part of the curves" });
  const months = "JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC".split(" ");
  expect(usedOf(frameOf(["YEAR", ...months], elnino).toSpliced(3, 1))).toEqual(months);
});

test.each([
  [
    ["t1", "t10", "t2"],
    ["t1", "t2", "t10"],
  ],
  [
    ["900 nm", "850 nm", "800 nm"],
    ["900 nm", "850 nm", "800 nm"],
  ],
  [
    ["2024-03-01", "2024-01-01", "2024-02-01"],
    ["2024-01-01", "2024-02-01", "2024-03-01"],
  ],
  [
    ["23:00", "00:00", "01:00"],
    ["23:00", "00:00", "01:00"],
  ],
  [
    ["Nov", "December", "Jan"],
    ["Nov", "December", "Jan"],
  ],
])("keeps the points %j, although each counts the rows", (names, expected) => {
  const rows = Array.from({ length: 20 }, (_, i) => [i, i * i, i, i + 1, i + 2]);
  expect(usedOf(asObjects(["id", "weight", ...names], rows))).toEqual(expected);
});

test("without a grid in the names, takes the numbers from the first measurement to the last", () => {
  const rows = Array.from({ length: 20 }, (_, i) => [i, i / 3, i, i / 7, i / 5]);
  expect(usedOf(asObjects(["row", "dawn", "noon", "dusk", "night"], rows))).toEqual(["dawn", "noon", "dusk", "night"]);
  expect(usedOf(asObjects(["id", "x1", "y1", "x2", "y2"], rows))).toEqual(["x1", "y1", "x2", "y2"]);
});

test("a curve with a gap takes no part in a boxplot, and the others keep their rows", () => {
  const frame = asObjects(growth.grid, [growth.curves[0].with(4, null), ...growth.curves]);
  const [found, plain] = [functionalBoxplot(frame, { factor: 0.5 }), functionalBoxplot(growth.curves, { factor: 0.5 })];
  const moved = { median: plain.median + 1, outliers: plain.outliers.map((i) => i + 1) };
  expect(found).toEqual({ ...plain, ...moved, depths: Float64Array.of(NaN, ...plain.depths) });
});
