import { findOutliers } from "datadepth";
import { describe, expect, test } from "vitest";
import { dataSet, mean } from "../support/data.js";
import { CODES, ordinarySample, withCodes } from "../support/ordinary.js";
import { unitChanges } from "../support/units.js";
import { asFrame, cleanKinds, farValues, meanOver, rowsOf, shareOfFirst, table, upTo } from "./support.js";

const flagged = (data, options) => findOutliers(data, options).indices.map((i) => i + 1);

describe.each(cleanKinds)("%s", (kind) => {
  test("few clean rows are flagged", () => {
    const shares = upTo(8).map((run) => findOutliers(rowsOf(kind, 200, 3 + (run % 3), run + 1)).indices.length / 200);
    expect(mean(shares)).toBeLessThanOrEqual(0.04);
    expect(Math.max(...shares)).toBeLessThanOrEqual(0.1);
  });

  test.each([
    ["codes in a tenth of the rows", 20, (row, i, far, seed) => row.with(i % row.length, CODES[seed % 4])],
    ["far cells", 4, (row, i, far) => row.with(i, far[i](10))],
    [
      "a tight, far cluster with a fifth of the rows",
      40,
      (row, i, far) => far.map((at, j) => at(10 + 0.1 * Math.sin(i * j + i))),
    ],
  ])("%s are flagged", (_, count, spoil) => {
    const found = meanOver(5, (seed) => {
      const rows = rowsOf(kind, 200, 5, seed);
      const far = farValues(kind, rows);
      return shareOfFirst(findOutliers(rows.map((row, i) => (i < count ? spoil(row, i, far, seed) : row))), count);
    });
    expect(found).toBeGreaterThanOrEqual(0.95);
  });
});

test.each([1, 2, 5, 30])("of normal rows in %i columns, about the rate is flagged", (columns) => {
  for (const falseAlarmRate of [0.01, 0.05]) {
    const share = meanOver(
      5,
      (seed) => flagged(rowsOf("normal", 1000, columns, seed), { falseAlarmRate }).length / 1000,
    );
    expect(share / falseAlarmRate).toBeGreaterThan(0.5);
    expect(share / falseAlarmRate).toBeLessThan(1.5);
  }
});

test("the known outliers of classic tables are found", () => {
  expect(flagged(table("outliers/hbk"))).toEqual(upTo(14).map((i) => i + 1));
  expect(flagged(table("curves/octane").map((row) => row.slice(-226)))).toEqual([25, 26, 36, 37, 38, 39]);
  expect(flagged(table("outliers/stars"))).toEqual(expect.arrayContaining([11, 20, 30, 34]));
  const animals = flagged(table("outliers/animals"));
  expect(animals).toEqual(expect.arrayContaining([6, 16, 26]));
  expect(animals.length).toBeLessThanOrEqual(6);
  expect(flagged(dataSet("iris").x).length).toBeLessThanOrEqual(7);
  expect(flagged(table("outliers/likert-200")).length).toBeLessThanOrEqual(8);
  expect(flagged(table("outliers/rows-twice"))).toEqual([]);
});

test.each([
  [[0.8, 0.2], 0.2],
  [[0.72, 0.28], 0],
  [[0.45, 0.35, 0.2], 0],
  [[0.2, 0.2, 0.2, 0.2, 0.2], 0],
])("of separate clusters with the shares %j, %d of the rows are outlying", (shares, outlying) => {
  const clusters = shares.flatMap((share, k) => Array(500 * share).fill(k));
  const rows = rowsOf("normal", 500, 5).map((row, i) =>
    row.with(clusters[i], row[clusters[i]] + 15 * Math.sign(clusters[i])),
  );
  expect(Math.abs(flagged(rows).length / 500 - outlying)).toBeLessThan(0.03);
});

test("a fifth of the rows are no outliers beside two groups that touch, as with the earthquakes off Fiji", () => {
  const share = meanOver(5, (seed) => {
    const rows = rowsOf("normal", 1000, 3, seed).map(([a, b, c], i) => [a + (i < 200 ? 10 : 0), b + 5 * (i >= 600), c]);
    return shareOfFirst(findOutliers(rows), 200);
  });
  expect(share).toBeLessThan(0.05);
});

test("a cluster that lies across a correlation is flagged, though its values are ordinary", () => {
  const rows = rowsOf("normal", 500, 7).map(([factor, ...noise], i) =>
    noise.map((value, j) => (i < 100 ? (j % 2 ? 1.5 : -1.5) + 0.05 * value : 0.95 * factor + 0.3 * value)),
  );
  expect(shareOfFirst(findOutliers(rows), 100)).toBe(1);
});

test("rows of codes among flags, large counts beside a code, and a long duration are flagged", () => {
  const items = rowsOf("normal", 400, 10).map((row, i) => row.map((value) => (i < 20 ? -999 : Number(value > 0))));
  expect(findOutliers(items).indices).toEqual(upTo(20));
  const counts = rowsOf("zero-inflated counts", 1000, 3).map((row, i) =>
    i > 10 ? row : row.with(0, i ? 500 : 9999999),
  );
  expect(shareOfFirst(findOutliers(counts), 11)).toBe(1);
  const times = rowsOf("start and end times", 500, 2);
  times[0][1] += 1800;
  expect(shareOfFirst(findOutliers(times), 1)).toBe(1);
});

test("up to 4,096 rows, neither the seed nor the rows' order changes a verdict; beyond, few", () => {
  const rows = rowsOf("lognormal", 6000, 4);
  const few = rows.slice(0, 500);
  expect(
    flagged(few.toReversed(), { seed: 9 })
      .map((row) => 501 - row)
      .reverse(),
  ).toEqual(flagged(few));
  const [first, second] = [1, 2].map((seed) => flagged(rows, { seed }));
  expect(2 * new Set([...first, ...second]).size - first.length - second.length).toBeLessThan(60);
});

test.each(Object.keys(unitChanges))("the same rows are flagged in other units: %s", (units) => {
  for (const x of [dataSet("biomedical").x, rowsOf("ratings", 300, 4), rowsOf("a total", 300, 4)])
    expect(flagged(unitChanges[units](x)(x))).toEqual(flagged(x));
});

test.each(["auto", "mcd"])("with %s, a row with gaps is scored on the cells that it has", (method) => {
  const rows = withCodes(
    rowsOf("normal", 500, 3).map(([x, y, z]) => [x, x + 0.1 * y, z]),
    NaN,
    0.1,
  );
  rows.splice(0, 3, [1, -1, NaN], [1, NaN, NaN], [NaN, NaN, NaN]);
  const { scores, indices, reasons } = findOutliers(asFrame(rows), { method, reasons: true });
  expect([indices[0], indices.includes(1), scores[2]]).toEqual([0, false, NaN]);
  expect(reasons[0]).toMatch(/^odd combination of (a and b|b and a)$/);
  expect(indices.length).toBeLessThan(20);
});

test("each group is screened by itself, on one scale", () => {
  const frame = asFrame(rowsOf("normal", 304, 2).map((row, i) => row.map((value) => value * (i % 2 ? 100 : 1))));
  frame.forEach((row, i) => (row.site = i < 300 ? i % 2 : i < 303 ? 7 : null));
  frame[0].a = -30;
  const found = findOutliers(frame, { groups: "site", reasons: true });
  expect([found.indices[0], found.reasons[0]]).toEqual([0, "a low"]);
  expect(found.indices).toEqual(upTo(304).filter((i) => found.scores[i] > found.cutoff));
  expect([...found.scores.slice(300)]).toEqual([NaN, NaN, NaN, NaN]);
  const alone = findOutliers(
    frame.filter(({ site }) => site === 1),
    { features: ["a", "b"] },
  );
  expect(found.indices.filter((i) => i % 2)).toEqual(alone.indices.map((i) => 2 * i + 1));
  expect(
    findOutliers(
      frame.map(({ a, b }) => [a, b]),
      { groups: frame.map(({ site }) => site) },
    ).scores,
  ).toEqual(found.scores);
});

test.each([
  [4, {}, "takes at least 5 rows here, not 4"],
  [9, { groups: "site" }, "only a frame has columns by name"],
  [9, { groups: [1, 2] }, "got 2 groups for 9 rows"],
  [9, { groups: upTo(9) }, "no group has the 5 rows"],
  [9, { method: "forest" }, 'method is "forest"'],
])("bad input is refused (%#)", (rows, options, message) => {
  expect(() => findOutliers(rowsOf("normal", rows, 2), options)).toThrow(message);
});

test("a row whose only cell is a common value of a discrete column is no outlier", () => {
  const rows = ordinarySample("normal", 300, 4).x.map(([a, b, c, d], i) => ({ a, b, c, d, year: 2007 + (i % 3) }));
  const { scores, cutoff } = findOutliers([{ year: 2007 }, { year: 2008 }, ...rows]);
  expect(Math.max(scores[0], scores[1])).toBeLessThan(cutoff);
});
