// How the surfaces and "auto" choose among their candidates.
import { fitClassifier } from "datadepth";
import { expect, test } from "vitest";
import { coded, overlapping, testError } from "../../reproduce/ordinary-problems.js";
import { ordinarySample } from "../support/ordinary.js";

/** The mean test error in percent over 40 samples, where `make` turns normal rows and alternating labels into a problem. */
function meanError(rows, columns, options, make) {
  let sum = 0;
  for (let seed = 1; seed <= 40; seed++) {
    const train = make(ordinarySample("normal", rows, columns, { seed }));
    sum += testError({ train, test: make(ordinarySample("normal", 1000, columns, { seed: seed + 500 })) }, options);
  }
  return sum / 40;
}

const quadratic = { method: "hdepth", degree: 2 };

test("a quadratic surface stays nearly flat where the true one is flat", () => {
  const shifted = ({ x, labels }) => ({ x: x.map((row, i) => row.with(0, row[0] + 2 * labels[i])), labels });
  const bayesRisk = 15.87;
  expect(meanError(60, 4, quadratic, shifted)).toBeLessThan(bayesRisk + 2.5);
});

test("a quadratic surface that separates few rows is preferred to a flatter one that does not", () => {
  const inCircle = ({ x }) => ({ x, labels: x.map(([a, b]) => a * a + b * b < 1.4) });
  expect(meanError(30, 2, quadratic, inCircle)).toBeLessThan(8);
});

test('"auto" keeps the way in which k-NN settles a tie', () => {
  const x = [[0], [0], [1], [2], [3], [-7], [-8], [-9]];
  for (const [near, far] of ["ab", "ba"]) {
    const labels = [far, near, near, near, near, far, far, far];
    const candidates = [{ options: { method: "knn", k: 1 } }];
    expect(fitClassifier(x, labels, { candidates }).predict([[0]])).toEqual([near]);
  }
});

test("an R-depth surface passes through no row, even where most rows of both classes are the same", () => {
  const x = [
    [0, 1],
    [1, 0],
    [0, 0],
    [0, 0],
    [0, 0],
    [0, 0],
    [1, 0],
  ];
  const model = fitClassifier(x, [0, 1, 0, 1, 0, 1, 0], { method: "rdepth", degree: 2 });
  // On the surface, both classes would score 1.
  for (const score of model.scores(x).data) expect(Math.abs(score - 1)).toBeGreaterThan(0.1);
});

test("R-depth surfaces that cut different clumps are not averaged into one that cuts neither", () => {
  // Halving one of the two clumps errs on about a third of the rows, and passing between them on half.
  for (const seed of [3, 9]) {
    const problem = coded(overlapping("two groups", seed), 9999, seed);
    expect(testError(problem, { method: "rdepth" })).toBeLessThan(37);
  }
});

test("a surface on many rows uses a column that is constant in its subsample", () => {
  const { x, labels } = ordinarySample("normal", 60_000, 1, { shift: 1 });
  // Ten rows of class 1 lie deep in class 0, and only the flag tells. A subsample of a twentieth often has none of them.
  const rows = x.map(([value], i) => (i % 6000 === 1 ? [-2, 1] : [value, 0]));
  for (const seed of [1, 2, 3, 4])
    expect(fitClassifier(rows, labels, { method: "hdepth", seed }).predict([[-2, 1]])).toEqual([1]);
});
