import * as datadepth from "datadepth";
import { expect, test } from "vitest";
import { dataSet, mean, sample, toRows } from "../support/data.js";
import { CODES, ordinarySample } from "../support/ordinary.js";
import { unitChanges } from "../support/units.js";
import { rowsOf, table, upTo } from "./support.js";

const findOutliers = (data, options) => datadepth.findOutliers(data, { method: "mcd", ...options });

test.each([
  [50, 2, 0.01, 200],
  [50, 10, 0.05, 50],
  [500, 5, 0.01, 30],
  [100_000, 2, 0.001, 1],
  [100_000, 10, 0.01, 1],
])("of %i clean normal rows in %i columns, about %d are flagged", (rows, columns, falseAlarmRate, runs) => {
  const flagged = upTo(runs).map((i) => findOutliers(sample(rows, columns, { seed: i + 1 }), { falseAlarmRate }));
  const ratio = mean(flagged.map(({ indices }) => indices.length)) / rows / falseAlarmRate;
  expect(ratio).toBeGreaterThan(1 / 1.5);
  expect(ratio).toBeLessThan(1.5);
});

test.each([50, 2000].flatMap((rows) => [2, 10].flatMap((columns) => [1, 0.3, 0].map((size) => [rows, columns, size]))))(
  "a far cluster with a fifth of %i rows in %i columns, of spread %d, is flagged whole",
  (rows, columns, spread) => {
    const data = toRows(sample(rows, columns)).map((row, i) => (i < rows / 5 ? row.map((x) => 8 + spread * x) : row));
    const { indices } = findOutliers(data);
    expect(indices.slice(0, rows / 5)).toEqual(upTo(rows / 5));
    expect(indices.length).toBeLessThan(0.27 * rows);
  },
);

/**
 * In how many of 15 samples a cluster with 15 of 50 rows in 10 columns is flagged whole. The MCD alone often misses it.
 */
function clustersFound(spread, change = (rows) => rows) {
  return upTo(15).filter((run) => {
    const rows = toRows(sample(50, 10, { seed: run + 1 }));
    const data = change(rows.map((row, i) => (i < 15 ? row.map((x) => 8 + spread * x) : row)));
    return findOutliers(data).indices[14] === 14;
  }).length;
}

test.each([0, 0.3])("a cluster of spread %d with 30% of a few rows is flagged whole", (spread) => {
  expect(clustersFound(spread)).toBe(15);
});

test("a wild row does not usually hide such a cluster", () => {
  expect(clustersFound(0, (rows) => rows.with(-1, Array(10).fill(1e4)))).toBeGreaterThan(15 / 2);
});

test("the cut-off is Hotelling's, and a score leaves its own row out", () => {
  // With nothing trimmed, in R: sqrt((19^2 - 1) / 19 * 1 / 18 * qf(c(0.99, 1 - 1e-9), 1, 18))
  const data = upTo(20).map((i) => [i]);
  expect(findOutliers(data).cutoff).toBeCloseTo(2.953217613, 7);
  expect(findOutliers(data, { falseAlarmRate: 1e-9 }).cutoff).toBeCloseTo(11.797379589, 5);
  // Rows 1 to 19 have mean 10 and variance 95/3; the allowance for trimming is a few percent.
  const ratio = findOutliers(data).scores[0] / (10 / Math.sqrt(95 / 3));
  expect(ratio).toBeGreaterThan(0.95);
  expect(ratio).toBeLessThan(1);
});

test.each(Object.keys(unitChanges))("the same rows are flagged in other units: %s", (units) => {
  const { x } = dataSet("biomedical");
  const [plain, changed] = [x, unitChanges[units](x)(x)].map((data) => findOutliers(data));
  expect(changed.indices).toEqual(plain.indices);
  expect(plain.indices).toEqual(upTo(x.length).filter((i) => plain.scores[i] > plain.cutoff));
});

test.each([
  ["a constant column", () => 7],
  ["a 0/1 column that is mostly 0", (_, i) => Number(i % 4 === 0)],
  ["a column that is the sum of two others", ([x, y]) => x + y],
])("%s hides no outlier and flags no crowd", (_, extra) => {
  const data = [[9, -9], ...toRows(sample(400, 2))].map((row, i) => [...row, extra(row, i)]);
  const { scores, indices } = findOutliers(data);
  expect(scores.every(Number.isFinite)).toBe(true);
  expect(indices).toContain(0);
  expect(indices.length).toBeLessThan(12);
});

test("a wild row, and the one row that breaks a rule, are flagged", () => {
  const data = toRows(sample(200, 2)).map(([x, y]) => [x, y, x + y]);
  data[3] = [1e15, 1e15, 2e15];
  data[5][2] += 0.01;
  const { indices } = findOutliers(data);
  expect(indices).toEqual(expect.arrayContaining([3, 5]));
  expect(indices.length).toBeLessThan(10);
});

test("wild values are still scored where too few rows would be left without them", () => {
  const { indices } = findOutliers([
    [0, 0],
    [0, 0],
    [0, 0],
    [1, 1e6],
    [1e6, 1],
  ]);
  expect(indices).toEqual([3, 4]);
});

test("one code in a constant column is flagged, and a detector sees a total that does not add up", () => {
  const rows = rowsOf("normal", 200, 2);
  expect(findOutliers(rows.map((row, i) => [...row, i === 3 ? 9999 : 0])).indices).toContain(3);
  for (const last of [() => 0, () => 7, ([a, b]) => a + b]) {
    const detector = datadepth.fitDetector(
      rows.map((row) => [...row, last(row)]),
      { method: "mcd" },
    );
    const points = [0, 0.01].map((slip) => [0.3, 0.1, last([0.3, 0.1]) + slip]);
    expect(datadepth.loadModel(JSON.parse(JSON.stringify(detector))).screen(points).indices).toEqual([1]);
  }
});

test("identical rows are no outliers", () => {
  expect(findOutliers(Array(9).fill([1, 2]))).toMatchObject({ scores: new Float64Array(9), indices: [] });
});

test.each([
  [sample(4, 2), {}, 'data: finding outliers with "mcd" takes at least 5 rows here, not 4'],
  [sample(300, 201), {}, 'data: "mcd" takes up to 200 columns, not 201. Use fewer columns, or method "auto".'],
  [sample(9, 2), { falseAlarmRate: 5 }, "falseAlarmRate is 5. It must be a number between 0 and 1."],
  [sample(9, 2), { rate: 0.1 }, '"rate" is not an option here'],
])("bad input is refused (%#)", (data, options, message) => {
  expect(() => findOutliers(data, options)).toThrow(message);
});

test.each(CODES)("one code of %d does not erase a 0/1 column", (code) => {
  const x = ordinarySample("normal", 500, 2).x.map((row, i) => [...row, Number(i % 5 === 0)]);
  x[3][2] = 30;
  const { indices } = findOutliers(x.with(7, x[7].with(2, code)));
  expect(indices).toEqual(expect.arrayContaining([3, 7]));
  expect(indices.length).toBeLessThan(20);
});

test("start and end times give what starts and durations do", () => {
  const { x } = ordinarySample("start and end times", 300, 2);
  x[5][1] += 1800;
  expect(findOutliers(x).indices).toEqual(findOutliers(x.map(([start, end]) => [start, end - start])).indices);
  expect(findOutliers(x).indices).toContain(5);
});

test.each([0.4, 0.45, 0.49, 0.6])("a hyperplane with %d of the rows does not capture the fit", (share) => {
  for (const seed of [1, 2, 3, 4]) {
    const rows = rowsOf("normal", 200, 5, seed).map((row, i) => (i < 200 * share ? row.with(4, row[0]) : row));
    expect(findOutliers(rows).indices.length).toBeLessThan(14);
  }
});

test("ratings and repeated rows do not capture it either", () => {
  for (const seed of [1, 2, 3, 4])
    expect(findOutliers(table("outliers/likert-200"), { seed }).indices.length).toBeLessThan(10);
  expect(findOutliers(table("outliers/rows-twice")).indices).toEqual([]);
});

test("the four replaced rows of wood rank first", () => {
  const { scores } = findOutliers(table("outliers/wood"));
  expect(
    new Set(
      upTo(20)
        .sort((a, b) => scores[b] - scores[a])
        .slice(0, 4),
    ),
  ).toEqual(new Set([3, 5, 7, 18]));
});
