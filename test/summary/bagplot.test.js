import { bagplot, depthContours, halfspaceDepth, tukeyMedian } from "datadepth";
import fc from "fast-check";
import { expect, test } from "vitest";
import { halfspaceCount } from "../oracles/exact.js";
import { distanceOutside, regionVertices } from "../oracles/regions.js";
import { counts, sample, toRows } from "../support/data.js";
import { kindsWhere, ordinarySample } from "../support/ordinary.js";
import { expectClose } from "../support/expect.js";
import { expectSameVertices, median, tiedPlane } from "./support.js";

const directions = Array.from({ length: 24 }, (_, i) => [Math.cos(i), Math.sin(i)]);

/** How far a set reaches in each direction, which describes its convex hull. */
const reach = (points) => directions.map(([a, b]) => Math.max(...points.map(([x, y]) => a * x + b * y)));

function centerOfGravity(vertices) {
  const mean = [0, 1].map((j) => vertices.reduce((sum, vertex) => sum + vertex[j], 0) / vertices.length);
  if (vertices.length <= 3) return mean;
  const angle = ([x, y]) => Math.atan2(y - mean[1], x - mean[0]);
  const ring = vertices.toSorted((a, b) => angle(a) - angle(b));
  const edges = ring.map((a, i) => [a, ring[(i + 1) % ring.length]]);
  const sum = (term) => edges.reduce((total, [a, b]) => total + (a[0] * b[1] - a[1] * b[0]) * term(a, b), 0);
  return [0, 1].map((j) => sum((a, b) => a[j] + b[j]) / sum(() => 3));
}

/** The definition, on regions and depths from brute force. */
function expectedBagplot(data) {
  const regions = data.map((_, i) => regionVertices(data, i + 1)).filter((region) => region.length > 0);
  const median = centerOfGravity(regions.at(-1));
  const depths = data.map((row) => halfspaceCount(row, data));
  const held = (k) => depths.filter((depth) => depth >= k).length;
  const half = Math.floor(data.length / 2);
  let k = 1;
  while (held(k) > half) k++;
  const share = (half - held(k)) / (held(k - 1) - held(k));
  const [inner, outer] = [regions[k - 1] ?? [median], regions[k - 2]].map(reach);
  return {
    median,
    isThin: regions.at(-1).length <= 2,
    bagReach: inner.map((value, i) => value + share * (outer[i] - value)),
  };
}

/** The corners that the fence takes in where the data are heavily tied, as docs/summaries.md defines them. */
function expectedBox(data, expected) {
  const columns = [0, 1].map((j) => data.map((row) => row[j]));
  const rare = Math.ceil(0.02 * data.length);
  const fillsAQuarter = (value, _, all) => all.filter((other) => other === value).length >= Math.max(all.length / 4, 2);
  const offsets = data.map(([x, y]) => [x - expected.median[0], y - expected.median[1]]);
  const along = ([a, b]) => offsets.filter(([x, y]) => Math.abs(a * y - b * x) < 1e-7).length;
  const inLine = Math.max(...offsets.filter((offset) => Math.hypot(...offset) > 1e-7).map(along));
  const hasHeavyLine = expected.isThin && inLine >= Math.max(data.length / 4, 3) && inLine < data.length - rare;
  if (!hasHeavyLine && !columns.some((column) => column.some(fillsAQuarter))) return [];
  const [xs, ys] = columns.map((column) => {
    const center = median(column);
    const deviations = column.map((value) => Math.abs(value - center)).filter(Boolean);
    const spread = median(deviations.sort((a, b) => a - b).slice(0, -rare)) ?? 0;
    return [center - 4 * spread, center + 4 * spread];
  });
  return xs.flatMap((x) => ys.map((y) => [x, y]));
}

test("on tied, repeated and collinear data, in any units, a bagplot follows its definition", () => {
  fc.assert(
    fc.property(tiedPlane, ({ data, disguise, reveal }) => {
      const plot = bagplot(disguise(data));
      const [[median], bag, fence, loop] = [[plot.median], plot.bag, plot.fence, plot.loop].map(reveal);
      const expected = expectedBagplot(data);
      expect(tukeyMedian(disguise(data))).toEqual(plot.median);
      expectClose(median, expected.median, 1e-5);
      expectClose(reach(bag), expected.bagReach, 1e-5);
      const inflated = bag.map((vertex) => vertex.map((value, j) => 3 * value - 2 * median[j]));
      expectClose(reach(fence), reach([...inflated, ...expectedBox(data, expected)]), 1e-5);
      expect(plot.outliers).toEqual(data.flatMap((row, i) => (distanceOutside(row, fence) > 1e-6 ? [i] : [])));
      expectClose(reach(loop), reach([...bag, ...data.filter((_, i) => !plot.outliers.includes(i))]), 1e-5);
    }),
    { numRuns: 200 },
  );
});

test.each(["normal", "rounded", "scale", "heavy", "correlated", "clustered"])("a bagplot of 3,000 %s rows", (shape) => {
  const data = toRows(sample(3000, 2, { shape }));
  const { median, bag, fence, outliers } = bagplot(data);
  const [deepest, ...depths] = counts(halfspaceDepth([median, ...data], data), 3000);
  expect(depthContours(data, [(deepest + 1) / 3000])[0].polygon).toEqual([]);

  const middle = depths.toSorted((a, b) => b - a)[1500];
  const inBag = depths.filter((_, i) => distanceOutside(data[i], bag) < 1e-12);
  expect(Math.min(...inBag)).toBeGreaterThanOrEqual(middle);
  expect(inBag.filter((depth) => depth > middle)).toEqual(depths.filter((depth) => depth > middle));
  expect(outliers).toEqual(data.flatMap((row, i) => (distanceOutside(row, fence) > 1e-12 ? [i] : [])));
});

test.each(kindsWhere(({ discrete }, name) => discrete || /flag|dummies/.test(name)))(
  "of clean %s, at most 5% are outliers, and a far row is one",
  (kind) => {
    for (const [seed, rows] of [200, 500, 2000].entries()) {
      const { x } = ordinarySample(kind, rows, 2, { seed });
      expect(bagplot(x).outliers.length).toBeLessThanOrEqual(0.05 * rows);
      for (const j of [0, 1]) expect(bagplot(x.with(7, x[7].with(j, 99))).outliers).toContain(7);
    }
  },
);

test.each([4, 7, 9])("rows beside a slanting line that holds %i tenths of the data are not all outliers", (tenths) => {
  const data = toRows(sample(1000, 2)).map(([x, y], i) => [x, i % 10 < tenths ? x : x + 0.3 * y]);
  const { outliers } = bagplot([...data, [0, 9]]);
  expect(outliers.length).toBeLessThan(50);
  expect(outliers).toContain(1000);
});

test("a value that under 2% of the rows have is outlying, where all the others agree", () => {
  const flagged = (ones) => bagplot(Array.from({ length: 200 }, (_, i) => [i % 2, Number(i < ones)])).outliers;
  expect([flagged(1), flagged(3), flagged(8)]).toEqual([[0], [0, 1, 2], []]);
});

test("a wild row is an outlier, and the loop leaves it out", () => {
  const data = [...toRows(sample(200, 2, { shape: "rounded" })), [1e15, -1e15]];
  const { outliers, loop } = bagplot(data);
  expect(outliers).toContain(200);
  expect(Math.max(...loop.flat().map(Math.abs))).toBeLessThan(5);
});

test.each([1e-90, 1e90])("units of %d change nothing", (unit) => {
  const data = toRows(sample(300, 2, { shape: "heavy" }));
  const [plain, scaled] = [data, data.map(([x, y]) => [x * unit, y])].map(bagplot);
  expectSameVertices(
    scaled.bag.map(([x, y]) => [x / unit, y]),
    plain.bag,
    1e-9,
  );
  expect(scaled.outliers).toEqual(plain.outliers);
});

test.each([1, 2, 9])("%i identical rows give their point", (rows) => {
  const point = [0.1, -7.3];
  expect(bagplot(Array(rows).fill(point))).toEqual({
    median: point,
    bag: [point],
    fence: [point],
    loop: [point],
    outliers: [],
  });
});

test("collinear rows give segments, like a boxplot", () => {
  const { median, bag, loop, outliers } = bagplot([1, 2, 3, 4, 5, 6, 7, 100].map((t) => [t, 2 * t]));
  expect(median).toEqual([4.5, 9]);
  expect(bag.toSorted()).toEqual([
    [3, 6],
    [6, 12],
  ]);
  expect(loop.toSorted()).toEqual([
    [1, 2],
    [7, 14],
  ]);
  expect(outliers).toEqual([7]);
});
