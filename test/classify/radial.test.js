import { fitClassifier } from "datadepth";
import { Matrix, solve } from "ml-matrix";
import { describe, expect, test } from "vitest";
import { kernels } from "../../dist/engine/instance.js";
import { copyDoubles, copySample, doubles, readDoubles, withScratch } from "../../dist/engine/memory.js";
import { christmann } from "../../reproduce/problems.js";
import { errorRate, inClasses, mean, sample, toRows, twoClasses } from "../support/data.js";
import { expectClose } from "../support/expect.js";

const radial = { method: "hdepth", basis: "radial" };

describe("the ridge regression equals one that is refitted without each row", () => {
  const [rows, targets] = [toRows(sample(43, 3)), toRows(sample(43, 9, { seed: 2 }))];
  const gaps = (a, b) => a.map((value, j) => value - b[j]);
  const bumps = [
    (a, b) => Math.exp(-gaps(a, b).reduce((sum, gap) => sum + Math.abs(gap), 0)),
    (a, b) => Math.exp(-Math.hypot(...gaps(a, b))),
  ];
  const RIDGE = 0.3;
  const CHECKED = 13;

  /** Minimises |y − Φβ|² + ridge · βᵀPβ, where P holds the functions at their own centres. */
  function byBruteForce(functionsAt, penalty, kept) {
    const features = new Matrix(kept.map((i) => functionsAt(rows[i])));
    const wanted = new Matrix(kept.map((i) => targets[i]));
    return solve(
      features.transpose().mmul(features).add(Matrix.mul(penalty, RIDGE)),
      features.transpose().mmul(wanted),
    );
  }

  test.each([
    { kind: 0, centers: 43 },
    { kind: 1, centers: 43 },
    { kind: 0, centers: 19 },
    { kind: 1, centers: 19 },
    { kind: 2, centers: 0 },
  ])("%j", ({ kind, centers }) => {
    const around = rows.slice(0, centers);
    const functionsAt = (point) => (centers > 0 ? around.map((center) => bumps[kind](point, center)) : point);
    const penalty = centers > 0 ? new Matrix(around.map(functionsAt)) : Matrix.eye(3);
    const all = [...rows.keys()];
    const leftOut = all
      .slice(-CHECKED)
      .flatMap((i) =>
        new Matrix([functionsAt(rows[i])]).mmul(byBruteForce(functionsAt, penalty, all.toSpliced(i, 1))).to1DArray(),
      );
    const coefficients = byBruteForce(functionsAt, penalty, all).to1DArray();
    withScratch(() => {
      const flat = (list, columns) => copySample({ data: new Float64Array(list.flat()), columns });
      const basis = kernels().prepareBasis(kind, flat(around, 3), copyDoubles([1, 1, 1]));
      const [found, scores] = [doubles(coefficients.length), doubles(leftOut.length)];
      const results = [flat(targets, 9), RIDGE, found, kernels().sampleOf(scores, CHECKED, 9)];
      if (centers === rows.length) kernels().fitAtEveryRow(basis, ...results);
      else kernels().fitOnRows(basis, flat(rows, 3), ...results);
      // With fewer centres than rows, the penalty has a thousandth more on its diagonal.
      const tolerance = centers === 19 ? 3e-3 : 1e-4;
      expectClose(readDoubles(found, coefficients.length), coefficients, tolerance);
      expectClose(readDoubles(scores, leftOut.length), leftOut, tolerance);
    });
  });
});

describe.each(["hdepth", "rdepth"])("%s", (method) => {
  test("follows a disc within a ring, with four classes", () => {
    const { train, test } = christmann(0);
    expect(errorRate(fitClassifier(train.x, train.labels, { ...radial, method }), test)).toBeLessThan(0.06);
  });

  test("finds the two columns of twenty that make a chequerboard", () => {
    const board = (rows, seed) => {
      const x = toRows(sample(rows, 20, { seed }));
      return { x, labels: x.map((row) => Number(row[3] > 0 !== row[11] > 0)) };
    };
    const { x, labels } = board(700, 1);
    expect(errorRate(fitClassifier(x, labels, { ...radial, method }), board(1000, 2))).toBeLessThan(0.03);
  });
});

test.each([600, 4500])("its probabilities are near the true ones, under any priors, with %i rows", (rows) => {
  const { x, labels } = twoClasses(rows, 2);
  const points = toRows(sample(200, 2, { seed: 2 }));
  const priors = [
    [0, 3],
    [1, 1],
  ];
  const { data } = fitClassifier(x, labels, { ...radial, priors }).scores(points);
  const truth = points.map(([a, b]) => 1 / (1 + 3 * Math.exp(1 - a - b)));
  expect(mean(truth.map((chance, i) => Math.abs(data[2 * i + 1] - chance)))).toBeLessThan(0.03);
});

test("does not let a few wild rows stretch a column's scale", () => {
  const { x, labels } = twoClasses(300, 8, { shift: 0.7 });
  const held = twoClasses(3000, 8, { shift: 0.7, seed: 2 });
  const wild = toRows(x).map((row, i) => (i < 30 ? row.map((value, j) => value * 1e4 * (j - i)) : row));
  expect(
    errorRate(fitClassifier(wild, labels, radial), held) - errorRate(fitClassifier(x, labels, radial), held),
  ).toBeLessThan(0.015);
});

test("fits many classes in one solve, and refuses too many, or a polynomial's options", () => {
  const { x, labels } = inClasses(150, 1500, 2, { shift: 8 });
  expect(errorRate(fitClassifier(x, labels, radial), inClasses(150, 600, 2, { shift: 8, seed: 2 }))).toBeLessThan(0.01);
  expect(() =>
    fitClassifier(
      x,
      labels.map((_, i) => i % 201),
      radial,
    ),
  ).toThrow("limited to 200 classes");
  expect(() => fitClassifier(x, labels, { ...radial, degree: 2 })).toThrow("degree and solver are for polynomials");
});
