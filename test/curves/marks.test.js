import * as Plot from "@observablehq/plot";
import * as library from "datadepth";
import { functionalBoxplot, magnitudeShapePlot } from "datadepth/plot";
import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { expectClose } from "../support/expect.js";
import { elnino, growth, inLongForm, realCurves } from "./support.js";

const channels = { x: "time", y: "value", z: "id" };
const children = ["boy", "girl"].flatMap((sex) =>
  inLongForm(realCurves[`${sex}s`], growth.grid).map((row) => ({ ...row, sex })),
);

/** Draws a plot, and reads its parts back in the data's units. */
function draw(mark, options) {
  const svg = Plot.plot({ document: parseHTML("<html/>").document, marks: [mark], ...options });
  const read = (node) => ({
    values: node
      .getAttribute("d")
      ?.slice(1)
      .replace("Z", "")
      .split("L")
      .map((point) => svg.scale("y").invert(Number(point.split(",")[1]))),
    title: node.textContent,
    node,
  });
  const find = (selector) => [...svg.querySelectorAll(selector)].map(read);
  return { svg, find, part: (name) => find(`[aria-description="${name}"] path`) };
}

const outline = ({ lower, upper }) => [...lower, ...upper.toReversed()];

test.each([{ fill: "sex" }, { fx: "sex" }])("draws the library's boxplot for each group of %j", (groups) => {
  const shares = [0.25, 0.5, 0.9];
  const { part } = draw(functionalBoxplot(children, { ...channels, ...groups, shares, fence: true, title: "id" }));
  [realCurves.boys, realCurves.girls].forEach((curves, g) => {
    const box = library.functionalBoxplot(curves, { shares, grid: growth.grid });
    box.bands.forEach((band, b) => expectClose(part("bands")[3 * g + b].values, outline(band), 0.01));
    expectClose(part("whiskers")[2 * g + 1].values, box.whiskers.upper, 0.01);
    expectClose(part("fence")[2 * g].values, box.fence.lower, 0.01);
    expectClose(part("median")[g].values, curves[box.median], 0.01);
    expect(part("median")[g].title).toBe(`c${box.median}`);
  });
  expect(part("outliers").map(({ title }) => title)).toEqual(["c7"]);
});

test("takes dates or names for x, rows in any order, and a colour that names the curves", () => {
  const months = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
  const weeks = months.map((_, t) => new Date(Date.UTC(2024, 0, 1 + 7 * t)));
  const { band, outliers } = library.functionalBoxplot(elnino.curves, { factor: 1 });
  for (const [grid, x] of [
    [weeks, {}],
    [months, { domain: months }],
  ]) {
    const rows = inLongForm(elnino.curves, grid).reverse();
    const { part } = draw(functionalBoxplot(rows, { x: "time", y: "value", stroke: "id", factor: 1 }), { x });
    expect(part("bands")).toHaveLength(1);
    expectClose(part("bands")[0].values, outline(band), 0.01);
    expectClose(part("outliers")[0].values, elnino.curves[outliers.at(-1)], 0.01);
  }
});

test("interpolates a gap, and draws a curve that ends early apart from the boxplot", () => {
  const lines = Array.from({ length: 9 }, (_, i) => [0, 1, 2, 3].map((t) => i + 10 * t));
  const rows = inLongForm([...lines.with(2, [2, null, 22, 32]), [50, 60]], [0, 1, 2, 3]);
  const { part } = draw(functionalBoxplot(rows, { ...channels, title: "id" }));
  expectClose(part("bands")[0].values, outline({ lower: lines[2], upper: lines[6] }), 0.01);
  expect(part("incomplete").map(({ title }) => title)).toEqual(["c9"]);
  expect(part("outliers")).toEqual([]);
});

test("says when curves cannot be told apart or share no times, and draws nothing of no data", () => {
  expect(() => draw(functionalBoxplot(children, { x: "time", y: "value" }))).toThrow("Give a z");
  const apart = children.map((row, i) => ({ ...row, id: row.sex + row.id, time: i }));
  expect(() => draw(functionalBoxplot(apart, channels))).toThrow("hardly overlap");
  expect(draw(functionalBoxplot([], channels)).part("bands")).toEqual([]);
});

test("the magnitude-shape plot has a dot for each curve of each facet, in the colour of its kind", () => {
  const { svg, find } = draw(magnitudeShapePlot(children, { ...channels, fx: "sex", title: "id" }));
  const expected = [realCurves.boys, realCurves.girls].map((curves) =>
    library.directionalOutlyingness(curves, { grid: growth.grid }),
  );
  const dots = find("circle");
  const read = (axis) => dots.map(({ node }) => svg.scale(axis).invert(Number(node.getAttribute(`c${axis}`))));
  expectClose(
    read("x"),
    expected.flatMap(({ mean }) => [...mean]),
    1e-9,
  );
  expectClose(
    read("y"),
    expected.flatMap(({ variation }) => [...variation]),
    1e-9,
  );
  const shifted = dots.filter(({ node }) => node.getAttribute("fill") === svg.scale("color").apply("magnitude"));
  expect(shifted.map(({ title }) => title)).toEqual(["c7"]);
  expect(svg.scale("color").domain).toEqual(["inlier", "magnitude", "shape"]);
});
