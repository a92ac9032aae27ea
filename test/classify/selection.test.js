// How the surfaces and "auto" choose among their candidates.
import { fitClassifier } from "datadepth";
import { expect, test } from "vitest";
import { testError } from "../../reproduce/ordinary-problems.js";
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

test("an R-depth surface passes through no row, even where the classes have the same rows", () => {
  for (const x of [
    [[1], [1]],
    [[0], [0], [1], [1]],
  ]) {
    const labels = x.map((_, i) => i % 2);
    const [constant, slope] = fitClassifier(x, labels, { method: "rdepth" }).surfaces[0].coefficients;
    for (const [value] of x) expect(Math.abs(constant + slope * value)).toBeGreaterThan(0);
  }
});

test("a surface on many rows uses a column that is constant in its subsample", () => {
  const { x, labels } = ordinarySample("normal", 60_000, 1, { shift: 1 });
  // Ten rows of class 1 lie deep in class 0, and only the flag tells. A subsample of a twentieth often has none of them.
  const rows = x.map(([value], i) => (i % 6000 === 1 ? [-2, 1] : [value, 0]));
  for (const seed of [1, 2, 3, 4])
    expect(fitClassifier(rows, labels, { method: "hdepth", seed }).predict([[-2, 1]])).toEqual([1]);
});
