import * as Plot from "@observablehq/plot";
import * as library from "datadepth";
import { bagplot, ddPlot, decisionRegions, depthContours } from "datadepth/plot";
import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { distanceOutside } from "../oracles/regions.js";
import { expectClose, expectSameVertices } from "../summary/support.js";
import { dataSet, sample, toRows } from "../support/data.js";

const { x, labels } = dataSet("crabs");
const crabs = x.map(([front, rear, length], i) => {
  const [species, sex] = labels[i].split("_");
  return { front, rear, length, species, sex };
});
const xy = { x: "length", y: "rear" };
const pairs = (rows) => rows.map(({ length, rear }) => [length, rear]);
const only = (wanted) => crabs.filter((crab) => Object.entries(wanted).every(([key, value]) => crab[key] === value));

/** Draws a plot, and reads its marks back in the data's units. */
function draw(marks, options) {
  const svg = Plot.plot({ document: parseHTML("<html/>").document, marks, ...options });
  const invert = ([px, py]) => [Number(svg.scale("x").invert(px)), svg.scale("y").invert(py)];
  const piece = (text) =>
    text
      .replace("Z", "")
      .split("L")
      .map((point) => invert(point.split(",").map(Number)));
  const read = (node) => ({
    color: [node.getAttribute("fill"), node.getAttribute("stroke")].find(Boolean),
    pieces: node.getAttribute("d")?.split("M").slice(1).map(piece),
    center: invert(["cx", "cy"].map((name) => Number(node.getAttribute(name)))),
    text: node.textContent,
  });
  const find = (selector) => [...svg.querySelectorAll(selector)].map(read);
  const part = (name) => find(`[aria-description="${name}"] :is(path, circle)`);
  return { svg, find, part, colorOf: (name) => svg.scale("color").apply(name) };
}

test.each([
  ["the plot", {}, { facet: { data: crabs, x: "species" } }],
  ["the mark", { fx: "species" }, {}],
])("a bagplot is drawn for each colour and each facet of %s", (_, own, options) => {
  const { part, colorOf } = draw([bagplot(crabs, { ...xy, fill: "sex", fence: true, title: "sex", ...own })], options);
  const groups = ["blue", "orange"].flatMap((species) => ["male", "female"].map((sex) => ({ species, sex })));
  const expected = groups.map((group) => library.bagplot(pairs(only(group))));
  for (const name of ["bag", "loop", "fence"]) {
    expect(part(name).map(({ color }) => color)).toEqual(groups.map(({ sex }) => colorOf(sex)));
    part(name).forEach(({ pieces }, i) => expectSameVertices(pieces[0], expected[i][name], 1e-3));
  }
  expectClose(
    part("median").flatMap(({ center }) => center),
    expected.flatMap(({ median }) => median),
    1e-9,
  );
  const outliers = groups.flatMap((group, i) => expected[i].outliers.map((row) => only(group)[row]));
  expect(part("outliers").map(({ text }) => text)).toEqual(outliers.map(({ sex }) => sex));
  expectSameVertices(
    part("outliers").map(({ center }) => center),
    pairs(outliers),
  );
});

test("contours take pairs, a z channel, a filter, and rows with missing values", () => {
  const levels = [0.1, 0.3];
  const expected = (rows) => library.depthContours(pairs(rows), levels).map(({ polygon }) => polygon);
  const expectContours = (mark, ...groups) => {
    const drawn = draw([mark]).part("depth contours");
    expect(drawn).toHaveLength(2 * groups.length);
    groups.flatMap(expected).forEach((polygon, i) => expectSameVertices(drawn[i].pieces[0], polygon, 1e-3));
  };
  expectContours(depthContours([...pairs(crabs), [null, 1], [NaN, 2]], { levels }), crabs);
  expectContours(depthContours(crabs, { ...xy, levels, z: "sex" }), only({ sex: "male" }), only({ sex: "female" }));
  expectContours(depthContours(crabs, { ...xy, levels, filter: ({ sex }) => sex === "male" }), only({ sex: "male" }));
});

test("on a log axis, depth is that of the logarithms", () => {
  const [{ center }] = draw([bagplot(crabs, xy)], { x: { type: "log" } }).part("median");
  const [logX, y] = library.tukeyMedian(pairs(crabs).map(([x, y]) => [Math.log(x), y]));
  expectClose(center, [Math.exp(logX), y], 1e-6);
});

test("dates work, one row is a point, and no rows are no shapes", () => {
  const days = [0, 1, 2].map((day) => [new Date(Date.UTC(2020, 0, 1 + day)), day * day]);
  expectClose(draw([bagplot(days)]).part("median")[0].center, [Date.UTC(2020, 0, 2), 5 / 3], 1);
  expect(draw([bagplot([[1, 2]])]).part("bag")[0].pieces[0]).toHaveLength(1);
  expect(draw([bagplot([]), depthContours([])]).find("path[d*=Z]")).toEqual([]);
});

test.each(["qda", "max-depth"])("decision regions have the colour of the class that %s predicts", (method) => {
  const model = library.fitClassifier(pairs(crabs), labels, { method });
  const probes = toRows(sample(60, 2)).map(([a, b]) => [32 + 4 * a, 13 + 1.5 * b]);
  for (const options of [{ classifier: model }, { label: labels, classifier: { method } }]) {
    const { part, colorOf } = draw([decisionRegions(crabs, { ...xy, ...options })]);
    const regions = part("decision regions");
    const colors = probes.map(
      (probe) => regions.find(({ pieces }) => pieces.some((tile) => distanceOutside(probe, tile) === 0)).color,
    );
    expect(colors).toEqual(model.predict(probes).map(colorOf));
  }
});

test("a border is within a fraction of a pixel, and each facet fits its own", () => {
  const rows = [0.123, 0.6].flatMap((middle) =>
    [-1, 1].flatMap((side) =>
      [
        [1, 0],
        [-1, 0],
        [0, 1],
        [0, -1],
      ].map(([x, y]) => ({ x: middle + 2 * side + x, y, side, middle })),
    ),
  );
  const mark = decisionRegions(rows, { x: "x", y: "y", fy: "middle", label: "side", classifier: { method: "lda" } });
  const [first, second] = draw([mark])
    .part("decision borders")
    .map(({ pieces }) => pieces.flat().map(([x]) => x));
  expectClose(
    first,
    first.map(() => 0.123),
    0.002,
  );
  expectClose(
    second,
    second.map(() => 0.6),
    0.002,
  );
});

test("a DD-plot shows each row's depth in the two classes of its own facet", () => {
  const depth = { notion: "halfspace" };
  const { svg, find } = draw([
    ddPlot(crabs, { columns: ["front", "rear", "length"], label: "sex", fx: "species", depth }),
  ]);
  const measures = (wanted) => only(wanted).map(({ front, rear, length }) => [front, rear, length]);
  const dots = find('[aria-label="dot"] circle');
  ["female", "male"].forEach((sex, axis) => {
    const depths = ["blue", "orange"].flatMap((species) => [
      ...library.halfspaceDepth(measures({ species }), measures({ species, sex })),
    ]);
    expectClose(
      dots.map(({ center }) => center[axis]),
      depths,
      1e-9,
    );
    expect(svg.textContent).toContain(`Depth in ${sex}`);
  });
});

test.each([
  [() => bagplot(crabs, { x: "sex", y: "rear" }), "x: depth needs a scale of numbers or dates"],
  [() => depthContours(crabs, { ...xy, levels: [5] }), "levels: level 0 is 5"],
  [() => decisionRegions(crabs, xy), "label: there is nothing to fit on"],
  [
    () => decisionRegions(crabs, { ...xy, classifier: library.fitClassifier(x, labels, { method: "lda" }) }),
    "fitted on 5 columns",
  ],
  [() => ddPlot(crabs, { columns: ["rear"], label: labels }), 'Name two of: "blue_female", "blue_male"'],
  [() => ddPlot(crabs, { label: "sex" }), "a DD-plot needs columns and label"],
])("bad options are refused (%#)", (mark, message) => {
  expect(() => draw([mark()])).toThrow(message);
});
