// Every depth but halfspace, on every kind of ordinary data, against the same data without the awkwardness.
import * as library from "datadepth";
import { describe, expect, test } from "vitest";
import { regressionCount } from "../oracles/exact.js";
import { expectClose } from "../support/expect.js";
import { counts, mean } from "../support/data.js";
import { CODES, kindsWhere, ordinaryKinds, ordinarySample } from "../support/ordinary.js";

const ROWS = 120;
const sampled = { solver: "sampled", samples: 4000 };

/** `noise` is how far another draw of its random subsets or directions may move a depth, on the mean over the points. */
const depths = {
  simplicial: { affine: true, robust: true, noise: 1e-4 },
  "sampled simplicial": { options: sampled, affine: true, robust: true, noise: 0.015 },
  majority: { rows: 40, affine: true, robust: true, noise: 1e-3, needsFullRank: true },
  "sampled majority": { options: sampled, affine: true, robust: true, noise: 0.015, needsFullRank: true },
  zonoid: { affine: true, noise: 1e-7 },
  projection: { affine: true, robust: true, noise: 0.03 },
  spatial: { robust: true, noise: 1e-9 },
  "whitened spatial": { options: { standardize: "covariance" }, affine: true, noise: 1e-6, needsFullRank: true },
  mahalanobis: { affine: true, noise: 1e-6, needsFullRank: true },
};

const meanGap = (a, b) => mean(a.map((value, i) => Math.abs(value - b[i])));
const isSingular = (kind) => ["dummies", "a total"].includes(kind);

describe.each(Object.entries(depths))(
  "%s depth",
  (name, { options, rows = ROWS, affine, robust, noise, needsFullRank }) => {
    const depth = (points, data) => library[`${name.split(" ").at(-1)}Depth`](points, data, options);

    // Ten digits put a total at the very edge of what counts as a tie: see docs/limits.md.
    test.each(kindsWhere((_, kind) => kind !== "wide" && !kind.includes("10 digits")))("of %s", (kind) => {
      const { x, plain } = ordinarySample(kind, rows, 3);
      const { coded } = ordinaryKinds[kind];
      const points = x.filter((row, i) => !coded || String(row) === String(plain[i])).slice(0, 12);
      if (needsFullRank && isSingular(kind))
        return expect(() => depth(points, x)).toThrow(/column \d.*Remove that column/);

      const found = depth(points, x);
      expect(found.every((value) => value >= 0 && value <= 1)).toBe(true);
      expect(meanGap(found, depth(points, x.toReversed())), "row order").toBeLessThan(
        coded ? Math.max(noise, 1e-3) : noise,
      );
      if (!robust) return;
      const oneCode = x.with(20, x[20].with(2, 9999999));
      expect(meanGap(found, depth(points, oneCode)), "one cell").toBeLessThan(noise + 3 / rows);
      if (coded) expect(meanGap(found, depth(points, plain)), "codes").toBeLessThan(0.08);
    });

    test.runIf(affine)("of start and end times is that of starts and durations", () => {
      const { x } = ordinarySample("start and end times", rows, 3);
      const durations = x.map(([start, end, other]) => [start - x[0][0], end - start, other]);
      expect(meanGap(depth(x.slice(0, 12), x), depth(durations.slice(0, 12), durations))).toBeLessThan(noise);
    });
  },
);

test.each(["spatialDepth", "projectionDepth"])("one code does not erase a 0/1 column from %s", (name) => {
  const { x } = ordinarySample("a rare flag", 500, 3);
  const points = [0, 1].map((flag) => [0, 0, flag]);
  const expected = library[name](points, x);
  expect(expected[1]).toBeLessThan(expected[0] / 4);
  for (const code of CODES) expectClose(library[name](points, x.with(7, x[7].with(2, code))), expected, 0.03);
});

test.each(["ratings", "top-heavy ratings", "dummies", "zero-inflated counts"])(
  "no row's projection depth among %s hangs on the seed",
  (kind) => {
    const { x } = ordinarySample(kind, 200, 4);
    expectClose(library.projectionDepth(x, x, { seed: 1 }), library.projectionDepth(x, x, { seed: 2 }), 0.05);
  },
);

test("ratings count as tied for projection depth, though no value fills half of a column", () => {
  const { x } = ordinarySample("ratings", 200, 5, { seed: 2 });
  expectClose(library.projectionDepth(x, x, { seed: 1 }), library.projectionDepth(x, x, { seed: 2 }), 0.05);
});

test("a 0/1 column that is split exactly in half counts as tied for projection depth", () => {
  const x = ordinarySample("flags", 200, 3).x.map((row, i) => row.with(0, i % 2));
  for (const seed of [2, 3, 4])
    expectClose(library.projectionDepth(x, x, { seed }), library.projectionDepth(x, x), 0.05);
});

test("zonoid depth does not cycle among thousands of tied rows", () => {
  const { x } = ordinarySample("zero-inflated counts", 3000, 8);
  const points = x.slice(0, 10).flatMap((row, i) => [row, row.map((value, j) => (value + x[i + 20][j]) / 2)]);
  expectClose(library.zonoidDepth(points, x), library.zonoidDepth(points, x.toReversed()), 1e-7);
});

test("sampled majority depth says so if nearly all rows are alike", () => {
  const data = [...Array(20_000).fill([0, 0, 0]), [1, 0, 0], [0, 1, 0], [0, 0, 1]];
  expect(() => library.majorityDepth([], data, sampled)).toThrow("no 3 rows were drawn that span a hyperplane");
});

test("a column that is constant in one class does not bar the points near it from that class", () => {
  const { x, labels } = ordinarySample("normal", 200, 2, { shift: 6 });
  const rows = x.map((row, i) => [...row, labels[i] * Math.sin(i)]);
  const model = library.fitClassifier(rows, labels, { method: "max-depth", depth: { notion: "spatial" } });
  expect(model.predict([[0, 0, 0.01]])).toEqual([0]);
});

test("majority depth names a constant column", () => {
  const data = ordinarySample("normal", 30, 3).x.map((row) => row.with(1, 7));
  expect(() => library.majorityDepth(data, data)).toThrow("column 1 is constant or follows from the others");
});

test.each(kindsWhere((_, kind) => kind !== "wide"))("regression depth on %s equals brute force", (kind) => {
  // In whole numbers, for the oracle.
  const rows = ordinarySample(kind, 14, 3).x.map((row) => row.map((value) => Math.round(100 * value)));
  const [x, y] = [rows.map((row) => row.slice(0, 2)), rows.map((row) => row[2])];
  const fits = [
    [y[0], 0, 0],
    [y[1] - x[1][0] + x[1][1], 1, -1],
  ];
  expect(counts(library.regressionDepth(fits, x, y), 14)).toEqual(fits.map((fit) => regressionCount(fit, x, y)));
});
