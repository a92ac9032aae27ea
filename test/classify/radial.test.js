import { fitClassifier, loadModel } from "datadepth";
import { Matrix, solve } from "ml-matrix";
import { describe, expect, test } from "vitest";
import { kernels } from "../../dist/engine/instance.js";
import { copyDoubles, copySample, doubles, readDoubles, withScratch } from "../../dist/engine/memory.js";
import { christmann } from "../../reproduce/problems.js";
import { errorRate, inClasses, mean, sample, toRows, twoClasses } from "../support/data.js";
import { expectClose } from "../support/expect.js";

const radial = { method: "hdepth", basis: "radial" };
const flat = (list, columns) => copySample({ data: new Float64Array(list.flat()), columns });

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

test.each([
  ["distinct rows", 0.01, (i) => i],
  ["distinct rows", 2, (i) => i],
  ["five rows, many times over", 0.01, (i) => i % 5],
])("in fixed point, the scores of %s under a ridge of %d are those of a solve in doubles", (_, ridge, placeOf) => {
  const points = toRows(sample(250, 3));
  const rows = points.map((_, i) => points[placeOf(i)]);
  const targets = sample(250, 1, { seed: 2 });
  const bumps = new Matrix(rows.map((a) => rows.map((b) => Math.exp(-Math.hypot(...a.map((x, j) => x - b[j]))))));
  const inverse = solve(Matrix.eye(250, 250, ridge).add(bumps), Matrix.eye(250));
  const coefficients = inverse.mmul(Matrix.columnVector(targets.data));
  const leftOut = rows.map((_, i) => targets.data[i] - coefficients.get(i, 0) / inverse.get(i, i));

  withScratch(() => {
    const [found, scores] = [doubles(250), doubles(250)];
    const basis = kernels().prepareBasis(1, flat(rows, 3), copyDoubles([1, 1, 1]));
    kernels().fitAtEveryRow(basis, copySample(targets), ridge, found, kernels().sampleOf(scores, 250, 1));
    const fitted = bumps.mmul(Matrix.columnVector(readDoubles(found, 250)));
    // The targets are noise of variance 1, which is the hardest case.
    expectClose(fitted.to1DArray(), bumps.mmul(coefficients).to1DArray(), 0.02);
    expectClose(readDoubles(scores, 250), leftOut, 0.02);
  });
});

test.each([43, 130])("a step in the columns' weights follows the likelihood's slopes, with %i rows", (size) => {
  const RIDGE = 0.1;
  // As in a fit, the mean distance is about 1.
  const rows = toRows(sample(size, 3)).map((row) => row.map((value) => 0.3 * value));
  const targets = rows.map(([a]) => (a > 0 ? [0.5, -0.5] : [-0.5, 0.5]));
  const gap = (a, b, j) => Math.abs(rows[a][j] - rows[b][j]);
  const bumps = new Matrix(
    rows.map((_, a) => rows.map((_, b) => Math.exp(-gap(a, b, 0) - gap(a, b, 1) - gap(a, b, 2)))),
  );
  const inverse = solve(Matrix.eye(size, size, RIDGE).add(bumps), Matrix.eye(size));
  const coefficients = inverse.mmul(new Matrix(targets));
  const [gains, costs] = [coefficients.mmul(coefficients.transpose()), inverse].map((matrix) =>
    [0, 1, 2].map(
      (j) => -new Matrix(rows.map((_, a) => rows.map((_, b) => gap(a, b, j)))).mul(matrix).mul(bumps).sum() / 2,
    ),
  );
  const ratios = gains.map((gain, j) => Math.max(((gain * mean(costs)) / mean(gains) + 8) / (costs[j] + 8), 1 / 5));

  withScratch(() => {
    const weights = copyDoubles([1, 1, 1]);
    const basis = kernels().prepareBasis(0, flat(rows, 3), copyDoubles([1, 1, 1]));
    kernels().reweighColumns(basis, flat(targets, 2), RIDGE, weights);
    expectClose(readDoubles(weights, 3).map(Math.cbrt), ratios, 2e-3);
  });
});

test("among thousands of equal rows, fixed point still gives each cell's share of a class", () => {
  const x = toRows(sample(4000, 2)).map((row) => row.map((value) => Number(value > 0)));
  const noise = sample(4000, 1, { seed: 2 }).data;
  const labels = x.map(([a, b], i) => Number(noise[i] > (a === b ? 1 : -0.5)));
  const model = fitClassifier(x, labels, radial);
  for (const cell of [
    [0, 0],
    [0, 1],
    [1, 0],
    [1, 1],
  ]) {
    const share = mean(labels.filter((_, i) => String(x[i]) === String(cell)));
    expect(Math.abs(model.scores([cell]).data[1] - share)).toBeLessThan(0.03);
  }
});

test("keeps cells only where they see more, and they give the same scores alone and once saved", () => {
  const hasCells = ({ state }) => state.expansions.some(({ sums }) => sums.some(({ planes }) => planes));
  const plain = twoClasses(4500, 2);
  expect(hasCells(fitClassifier(plain.x, plain.labels, radial))).toBe(false);

  const x = toRows(sample(4500, 2));
  const model = fitClassifier(
    x,
    x.map(([a, b]) => (Math.floor(4 * a) + Math.floor(4 * b)) & 1),
    radial,
  );
  const points = x.slice(0, 20);
  const loaded = loadModel(JSON.parse(JSON.stringify(model)));
  expect(hasCells(model)).toBe(true);
  expect(points.flatMap((point) => [...loaded.scores([point]).data])).toEqual([...model.scores(points).data]);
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
