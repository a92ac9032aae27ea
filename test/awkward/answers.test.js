// Awkward data whose right answers are known, by brute force or by construction.
import {
  fitClassifier,
  fitDepth,
  halfspaceDepth,
  linearSeparation,
  majorityDepth,
  regressionDepth,
  simplicialDepth,
} from "datadepth";
import { describe, expect, test } from "vitest";
import { choose, halfspaceCount, majorityShare, regressionCount, simplicialCount } from "../oracles/exact.js";
import { argumentsFor, fits } from "../support/calls.js";
import { counts, inTenths, sample, tenths } from "../support/data.js";
import { expectClose } from "../support/expect.js";
import { degenerate, ordinary } from "./inputs.js";

const sum = (values) => values.reduce((total, value) => total + value, 0);
const optionsOf = (method, test) =>
  fits.filter((call) => call.method === method && test(call)).map(({ options }) => options);

describe.each([2, 3, 4])("in %i columns", (columns) => {
  const whole = inTenths(sample(11, columns, { seed: columns }));
  const points = [whole[0], whole[0].map(() => 0), whole[1].map((value) => Math.round(value / 3))];
  const halfspaceCounts = (data, at) => at.map((point) => halfspaceCount(point, data));

  /** Checks the depths of `disguise(points)` in `disguise(data)`. */
  function expectExact(data, disguise) {
    const [at, rows] = [disguise(points), disguise(data)];
    expect(counts(halfspaceDepth(at, rows), rows.length)).toEqual(halfspaceCounts(data, points));
    expect(counts(simplicialDepth(at, rows), choose(rows.length, columns + 1))).toEqual(
      points.map((point) => simplicialCount(point, data)),
    );
    expectClose(
      majorityDepth(at, rows),
      points.map((point) => majorityShare(point, data)),
      1e-12,
    );
  }

  /** An affine map, which keeps every depth: the last column becomes the sum of the others, and a trace of itself. */
  const slab = (thickness) => (rows) =>
    tenths(rows).map((row) => row.with(-1, sum(row.slice(0, -1)) + thickness * row.at(-1)));

  test("timestamps in milliseconds have the exact depths", () => {
    expectExact(whole, (rows) => rows.map((row) => row.map((value) => 1.7e12 + 1000 * value)));
  });

  test("a slab 1e-6 thick has the exact depths", () => expectExact(whole, slab(1e-6)));

  test.each([1e-9, 1e-10, 1e-11, 1e-12, 1e-13, 1e-14])(
    "a slab %d thick is as deep as the solid, its plane, or between",
    (thickness) => {
      const flatten = (rows) => rows.map((row) => row.slice(0, -1));
      const solid = halfspaceCounts(whole, points);
      const flat = halfspaceCounts(flatten(whole), flatten(points));
      const found = counts(halfspaceDepth(slab(thickness)(points), slab(thickness)(whole)), whole.length);
      if (thickness <= 1e-14) expect(found).toEqual(flat);
      found.forEach((count, i) => expect(count >= solid[i] && count <= flat[i], `${count} at point ${i}`).toBe(true));
    },
  );

  test("a row near 1e15 leaves regression depth exact", () => {
    const data = [...whole, whole[0].map((_, j) => 9e15 - 1e15 * j)];
    const [x, y] = [data.map((row) => row.slice(1)), data.map(([value]) => value)];
    const fits = [0, 1, -2].map((slope) => whole[0].map((_, j) => (j === 0 ? 0 : slope)));
    const found = regressionDepth(
      fits,
      tenths(x),
      y.map((value) => value / 10),
    );
    expect(counts(found, y.length)).toEqual(fits.map((fit) => regressionCount(fit, x, y)));
  });
});

test.each(optionsOf("fitDepth", ({ options }) => ["halfspace", "simplicial"].includes(options.notion)))(
  "%j is defined on a line and at a single point",
  (options) => {
    const line = [0, 1, 2, 3].map((value) => [value, value]);
    const at = [line[1], [1, 2]];
    expect([...fitDepth(line, options).depth(at)]).toEqual([options.notion === "halfspace" ? 0.5 : 1, 0]);
    expect([...fitDepth(line.fill(at[0]), options).depth(at)]).toEqual([1, 0]);
  },
);

test.each(["exact", "smoothed"])("%s linearSeparation sees classes that differ only in timestamps", (solver) => {
  const [early, late] = [0, 20].map((start) => ordinary(1, 20).map(([value], i) => [value, 1.7e12 + start + i]));
  expect(linearSeparation(late, early, { solver }).value).toBe(1);
});

describe.each(fits.filter(({ inverts }) => inverts))("$name", (call) => {
  const fit = (kind) => () =>
    call.kind.fit(call.kind.read(...argumentsFor(call, { data: degenerate[kind](ordinary(3, 60)) })));

  test("names a constant or dependent column, and what works instead", () => {
    expect(fit("a constant column")).toThrow(/column 2 is constant.* or use /);
    expect(fit("a column that is the sum of the others")).toThrow(/column 2 is a linear combination.* or use /);
  });

  test.runIf(call.inverts === "mcd")("reports an exact fit", () =>
    expect(fit("two rows in three on a hyperplane")).toThrow("exact fit"),
  );
});

describe.each(["max-depth", "dd"])("%s", (method) => {
  test.each(optionsOf("fitDepth", ({ vanishesOutsideHull }) => vanishesOutsideHull))(
    "by %j gives a point outside every hull to the nearest class",
    (depth) => {
      const labels = Array.from({ length: 45 }, (_, i) => i % 3);
      const x = ordinary(2, 45).map(([a, b], i) => [a + 20 * labels[i], b]);
      const outside = [2, 0, 1].map((label) => [20 * label, 9]);
      expect(fitClassifier(x, labels, { method, depth }).predict(outside)).toEqual([2, 0, 1]);
    },
  );
});

test.each(optionsOf("fitClassifier", ({ inverts }) => !inverts))(
  "%j is not misled by a constant column, a rare 0/1 column or a sum of two others",
  (options) => {
    const labels = Array.from({ length: 40 }, (_, i) => i % 2);
    const apart = ordinary(3, 40).map((row, i) => row.map((value) => value + 30 * labels[i]));
    for (const kind of ["a constant column", "a rare 0/1 column", "a column that is the sum of the others"]) {
      const x = degenerate[kind](apart);
      expect(fitClassifier(x, labels, options).predict(x), kind).toEqual(labels);
    }
  },
);
