import * as Plot from "@observablehq/plot";
import * as library from "datadepth";
import { bagplot, ddPlot, decisionRegions, depthContours, regressionLine } from "datadepth/plot";
import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { distanceOutside } from "../oracles/regions.js";
import { expectSameVertices } from "../summary/support.js";
import { expectClose } from "../support/expect.js";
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

/** Checks that the region under each crab has the colour of the class that `model` gives its `point`. */
function expectRegions({ part, colorOf, svg }, model, point) {
  const regions = part("decision regions");
  const shown = (name, value) => {
    const { percent, transform = (value) => (percent ? 100 * value : value) } = svg.scale(name);
    return transform(value);
  };
  const colors = crabs.map(({ length, rear }) => {
    const place = [shown("x", length), shown("y", rear)];
    return regions.find(({ pieces }) => pieces.some((tile) => distanceOutside(place, tile) === 0)).color;
  });
  const expected = model.predict(crabs.map(point)).map(colorOf);
  // A crab may lie within a fraction of a pixel of the border.
  expect(colors.filter((color, i) => color !== expected[i]).length).toBeLessThanOrEqual(2);
}

const sexes = crabs.map(({ sex }) => sex);
const lda = { method: "lda" };

test.each([
  ["percent", { percent: true }],
  ["a linear transform", { transform: (mm) => mm / 25.4 - 7 }],
  ["a logarithm", { transform: Math.log }],
  ["a falling transform", { transform: (mm) => 1 / mm, reverse: true }],
])("a fitted classifier's regions are true on an axis with %s", (_, x) => {
  const model = library.fitClassifier(pairs(crabs), sexes, lda);
  const plot = draw([decisionRegions(crabs, { ...xy, classifier: model })], { x, inset: 20 });
  expectRegions(plot, model, ({ length, rear }) => [length, rear]);
});

test("a fitted classifier's columns are matched to the axes by name", () => {
  const point = ({ length, rear }) => [rear, length];
  const table = { data: Float64Array.from(crabs.flatMap(point)), columns: 2, names: ["rear", "length"] };
  const model = library.fitClassifier(table, sexes, lda);
  expectRegions(draw([decisionRegions(crabs, { ...xy, classifier: model })], { inset: 20 }), model, point);
});

test("classes that are colours give regions the colours of their dots", () => {
  const wines = crabs.map((crab) => ({ ...crab, tan: crab.sex === "male" ? "red" : "white" }));
  const model = library.fitClassifier(pairs(wines), Plot.valueof(wines, "tan"), lda);
  const scaled = { value: "tan", scale: "color" };
  for (const [options, fill] of [
    [{ label: "tan", classifier: lda }, { value: "tan" }],
    [{ classifier: model }, { value: "tan" }],
    [{ label: scaled, classifier: model }, scaled],
  ]) {
    const { part, find } = draw([decisionRegions(wines, { ...xy, ...options }), Plot.dot(wines, { ...xy, fill })]);
    const dots = find("circle");
    const colors = ["red", "white"].map((name) => dots[wines.findIndex(({ tan }) => tan === name)].color);
    expect(part("decision regions").map(({ color }) => color)).toEqual(colors);
  }
});

test("each region has its own class's title, and the borders have none", () => {
  const model = library.fitClassifier(pairs(crabs), sexes, lda);
  for (const [rows, options] of [
    [crabs, { label: "sex", classifier: lda }],
    [crabs, { classifier: model }],
    [only({ sex: "male" }), { label: "sex", classifier: model }],
  ]) {
    const { part } = draw([decisionRegions(rows, { ...xy, title: "sex", ...options })]);
    expect(part("decision regions").map(({ text }) => text)).toEqual(["female", "male"]);
    expect(part("decision borders").map(({ text }) => text)).toEqual([""]);
  }
});

test("z: null makes one series, whatever the colours; a row without a colour is passed over", () => {
  const rows = [{ length: 99, rear: 99, sex: null }, ...crabs];
  const options = { ...xy, fill: "sex", z: null };
  const { part } = draw([bagplot(rows, options), depthContours(rows, { ...options, levels: [0.2] })]);
  expect([part("bag").length, part("depth contours").length]).toEqual([1, 1]);
  expectSameVertices(part("bag")[0].pieces[0], library.bagplot(pairs(crabs)).bag, 1e-3);
});

test("a bagplot's loop follows the opacities that are given", () => {
  const { svg } = draw([bagplot(crabs, { ...xy, fillOpacity: 0, strokeOpacity: 0.9 })]);
  const loop = svg.querySelector('[aria-description="loop"]');
  expect(["fill-opacity", "stroke-opacity"].map((name) => loop.getAttribute(name))).toEqual(["0", "0.9"]);
});

test('under facet: "exclude", a DD-plot has each facet\'s own depths', () => {
  const rows = crabs.map((crab, i) => ({ ...crab, third: i % 3, id: i }));
  const options = { columns: ["length", "rear"], label: sexes, fx: "third", facet: "exclude", title: "id" };
  const { find, colorOf } = draw([ddPlot(rows, options)]);
  const facets = [0, 1, 2].map((k) => rows.filter(({ third }) => third !== k).sort((a, b) => a.third - b.third));
  const depths = facets.flatMap((own) => [
    ...library.spatialDepth(pairs(own), pairs(own.filter(({ sex }) => sex === "female"))),
  ]);
  const dots = find("circle");
  expectClose(
    dots.map(({ center }) => center[0]),
    depths,
    1e-9,
  );
  expect(dots.map(({ text, color }) => [text, color])).toEqual(
    facets.flat().map(({ id, sex }) => [`${id}`, colorOf(sex)]),
  );
});

test("a DD-plot sees the rows that a filter or a transform leaves", () => {
  const rows = crabs.map((crab, i) => ({ ...crab, kind: labels[i] }));
  const isBlue = ({ species }) => species === "blue";
  const options = { columns: ["length", "rear"], label: "kind" };
  const centers = (data, more) =>
    draw([ddPlot(data, { ...options, ...more })])
      .find("circle")
      .map(({ center }) => center);
  const expected = centers(rows.filter(isBlue));
  expect(centers(rows, { filter: isBlue })).toEqual(expected);
  const transform = (data) => ({ data: data.filter(isBlue), facets: [expected.map((_, i) => i)] });
  expect(centers(rows.toReversed(), { transform })).toHaveLength(expected.length);
  const order = rows
    .filter(isBlue)
    .map(({ rear }, i) => [rear, i])
    .sort((a, b) => a[0] - b[0]);
  expectClose(
    centers(rows, { sort: "rear", filter: isBlue }).flat(),
    order.flatMap(([, i]) => expected[i]),
    1e-9,
  );
  expect(centers(rows, { sort: { channel: "x" }, filter: isBlue }).map(([x]) => x)).toEqual(
    expected.map(([x]) => x).sort((a, b) => a - b),
  );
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
  [() => ddPlot(crabs, { columns: ["rear", "lenght"], label: "sex" }), 'columns: the data have no column "lenght"'],
  [() => ddPlot(crabs, { columns: ["rear", "species"], label: "sex" }), 'column "species" has no numbers'],
  [() => ddPlot(crabs, { columns: ["rear"], label: "sx" }), 'label: the data have no column "sx"'],
  [() => bagplot(crabs, { x: "lenght", y: "rear" }), 'x: the data have no column "lenght"'],
  [() => decisionRegions(crabs, { ...xy, label: "sx" }), 'label: the data have no column "sx"'],
  [() => ddPlot(crabs, { label: "sex" }), "a DD-plot needs columns and label"],
])("bad options are refused (%#)", (mark, message) => {
  expect(() => draw([mark()])).toThrow(message);
});

test("a regression line is the deepest fit of each series, over the range of its x", () => {
  const lone = { length: 30, rear: 10, sex: "unknown" };
  const { part, colorOf } = draw([regressionLine([...crabs, lone], { ...xy, stroke: "sex" })]);
  const lines = part("deepest regression line");
  expect(lines.map(({ color }) => color)).toEqual(["male", "female"].map(colorOf));
  ["male", "female"].forEach((sex, k) => {
    const model = library.fitRegression(only({ sex }), "rear", { features: ["length"] });
    const ends = [Math.min, Math.max].map((pick) => pick(...only({ sex }).map(({ length }) => length)));
    const expected = ends.map((end) => [end, model.predict([[end]])[0]].map((value) => expect.closeTo(value, 2)));
    expect(lines[k].pieces).toEqual([expected]);
  });
});

test("with labels, each contour has its level written on one of its own corners", () => {
  const levels = [0.05, 0.3];
  const { svg: drawn, find, colorOf } = draw([depthContours(crabs, { ...xy, stroke: "sex", levels, labels: true })]);
  const texts = [...drawn.querySelectorAll('[aria-description="contour levels"] text')];
  expect(texts.map((node) => node.textContent)).toEqual(["0.05", "0.3", "0.05", "0.3"]);
  for (const node of texts) {
    const sex = ["male", "female"].find((sex) => colorOf(sex) === node.getAttribute("fill"));
    const [{ polygon }] = library.depthContours(pairs(only({ sex })), [Number(node.textContent)]);
    const [px, py] = node
      .getAttribute("transform")
      .match(/[\d.]+/g)
      .map(Number);
    const away = ([x, y]) => Math.hypot(drawn.scale("x").apply(x) - px, drawn.scale("y").apply(y) - py);
    expect(Math.min(...polygon.map(away))).toBeLessThan(0.01);
  }
  expect(find('[aria-description="depth contours"] path')).toHaveLength(4);
});

test("a bagplot names its outliers, but not one whose name would cover a farther one's", () => {
  const far = [
    { length: 30, rear: 60, name: "wide" },
    { length: 30, rear: 59.9, name: "under it" },
    { length: 90, rear: 10, name: "long" },
  ];
  const { find } = draw([bagplot([...crabs, ...far], { ...xy, text: "name" })]);
  const names = find('[aria-description="outlier names"] text').map(({ text }) => text);
  expect(names.sort()).toEqual(["long", "wide"]);
});
