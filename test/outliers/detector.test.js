import { execFileSync } from "node:child_process";
import * as Plot from "@observablehq/plot";
import { fitDetector } from "datadepth";
import { controlChart } from "datadepth/plot";
import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { mean } from "../support/data.js";
import { CODES, ordinaryKinds, withCodes } from "../support/ordinary.js";
import { asFrame, cleanKinds, farValues, meanOver, rowsOf, upTo } from "./support.js";

const narrowKinds = cleanKinds.filter((kind) => kind !== "wide");
const row = ({ data, columns }, i) => [...data.subarray(i * columns, (i + 1) * columns)];
const leading = (shares, i) => row(shares, i).indexOf(Math.max(...row(shares, i)));

test.each(narrowKinds)("about 1%% of new rows are flagged: %s", (kind) => {
  const share = meanOver(8, (seed) => {
    const rows = rowsOf(kind, 2500, 5, seed);
    return fitDetector(rows.slice(0, 1000)).screen(rows.slice(1000)).indices.length / 1500;
  });
  expect(share).toBeLessThan(0.015);
  if (!ordinaryKinds[kind].discrete) expect(share).toBeGreaterThan(0.005);
});

test.each(narrowKinds)("a spoilt cell has the largest share: %s", (kind) => {
  const rows = rowsOf(kind, 600, 5);
  const far = farValues(kind, rows);
  const shares = fitDetector(rows.slice(100)).explain(upTo(100).map((i) => rows[i].with(i % 5, far[i % 5](10))));
  expect(mean(upTo(100).map((i) => Number(leading(shares, i) === i % 5)))).toBeGreaterThanOrEqual(0.95);
  for (const i of upTo(100)) expect(5 * mean(row(shares, i))).toBeCloseTo(1, 12);
});

test.each(["auto", "mcd"])("%s names a cell that is odd only beside the others", (method) => {
  const rows = rowsOf("normal", 1200, 6).map(([factor, ...noise]) => noise.map((value) => 0.95 * factor + 0.3 * value));
  const spoilt = rows
    .slice(0, 200)
    .filter((cells) => mean(cells) > 0.8)
    .map((cells, i) => cells.with(i % 5, -1.2));
  const detector = fitDetector(asFrame(rows.slice(200)), { method });
  const shares = detector.explain(spoilt);
  expect(spoilt.map((_, i) => leading(shares, i))).toEqual(spoilt.map((_, i) => i % 5));
  expect(detector.reasons([spoilt[1], [0, 0, 0, 0, 0], [0, 9, 0, 0, -12]])).toEqual([
    "odd combination of b and the rest",
    "",
    "e low; b high",
  ]);
});

test.each(CODES)("codes of %d in the reference are set aside, unless clean is false", (code) => {
  const rows = rowsOf("lognormal", 4000, 5);
  const reference = withCodes(rows.slice(0, 1000), code, 0.05);
  const detector = fitDetector(reference);
  expect(detector.setAside).toBe(reference.filter((cells) => cells.includes(code)).length);
  expect(detector.screen([rows[0].with(1, code), rows[0].with(2, 300)]).indices).toEqual([0, 1]);
  expect(detector.screen(rows.slice(1000)).indices.length).toBeLessThan(60);
  expect(fitDetector(reference, { clean: false }).setAside).toBe(0);
});

test("a p-value is a rank among the reference's scores, and beyond them a small reference still raises an alarm", () => {
  const detector = fitDetector(rowsOf("normal", 30, 2));
  const { scores, pValues, indices, cutoff } = detector.screen([...rowsOf("normal", 200, 2, 2), [6, 6], [60, 60]]);
  for (const [i, score] of scores.entries()) {
    const above = detector.state.sorted.filter((other) => other >= score).length;
    if (above > 0) expect(pValues[i]).toBeCloseTo((above + 1) / 31, 12);
    else expect(pValues[i]).toBeLessThanOrEqual(1 / 31);
    expect(pValues[i] <= 0.01).toBe(score > cutoff);
  }
  expect(indices.slice(-2)).toEqual([200, 201]);
  expect(pValues[201]).toBeLessThan(pValues[200] / 100);
});

test("a gap has no share, and a row of gaps no result", () => {
  const detector = fitDetector(asFrame(rowsOf("normal", 200, 3)));
  const points = asFrame([
    [9, null, 0],
    [null, null, null],
  ]);
  expect(detector.screen(points)).toMatchObject({ indices: [0], pValues: { 1: NaN } });
  expect(row(detector.explain(points), 0)[1]).toBe(0);
  expect(row(detector.explain(points), 1)).toEqual([NaN, NaN, NaN]);
});

test("any number of points is screened in the same memory", () => {
  const script = `
    import { fitDetector } from "datadepth";
    const flat = (rows) => ({ data: new Float64Array(8 * rows).map((_, i) => Math.sin(i * i)), columns: 8 });
    const detector = fitDetector(flat(2000));
    console.log(detector.screen(flat(200_000)).scores.length, detector.explain(flat(100_000)).columns);`;
  // 6 MiB for the kernels, and 12 MiB of points.
  const output = execFileSync(process.execPath, ["--wasm-max-mem-pages=96", "--input-type=module", "--eval", script]);
  expect(String(output).trim()).toBe("200000 8");
});

test("a control chart draws the alarms above the limit, with their reasons", () => {
  const detector = fitDetector(asFrame(rowsOf("normal", 500, 2)));
  const draw = (...mark) => Plot.plot({ document: parseHTML("<html/>").document, marks: [controlChart(...mark)] });
  const svg = draw(
    asFrame([
      [0, 0],
      [0.5, 1],
      [99, 0],
    ]),
    { detector },
  );
  expect([...svg.querySelectorAll("title")].map((title) => title.textContent)).toEqual(["a high"]);
  expect(svg.querySelectorAll("circle")).toHaveLength(2);
  const given = draw([{ p: 0.1 }, { p: 0.001 }, { p: null }], { pValue: "p" });
  const heights = [...given.querySelectorAll("circle")].map((dot) => given.scale("y").invert(dot.getAttribute("cy")));
  expect(heights).toEqual([expect.closeTo(1), expect.closeTo(3)]);
  expect(() => controlChart([], {})).toThrow("either a detector");
});

test("a row whose parts and total are far out together is not blamed on another column", () => {
  const rows = rowsOf("normal", 500, 3).map(([a, b, d]) => [a, b, a + b, d]);
  const shares = fitDetector(rows).explain([[5, 5, 10, 0.5]]);
  expect(row(shares, 0)[3]).toBeLessThan(0.05);
});

test("a value between the groups of a lone column is no combination", () => {
  const rows = rowsOf("normal", 600, 1).map(([value], i) => ({ mass: value + 40 * (i % 2) }));
  expect(fitDetector(rows).reasons([{ mass: 20 }])).toEqual(["mass unusual"]);
});

test("an extreme cell is named before a bounded one that cannot follow it, and of two columns both are named", () => {
  const rows = rowsOf("normal", 1000, 2).map(([a, b]) => [a, a + 0.3 * b, Math.tanh(a + 0.15 * b)]);
  expect(fitDetector(asFrame(rows)).reasons([[30, 30, 1]])[0]).toMatch(/^(a high; b|b high; a) high/);
  const crossed = rowsOf("normal", 1000, 2).map(([a, b], i) => [a + 60 * (i % 2), b]);
  expect(fitDetector(asFrame(crossed)).reasons([[30, 0]])).toEqual(["odd combination of a and b"]);
});
