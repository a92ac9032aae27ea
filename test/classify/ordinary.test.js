// A quick version of reproduce/ordinary.js, and the thin directions and copied rows that ordinary tables have.
import { fitClassifier, linearSeparation } from "datadepth";
import { describe, expect, test } from "vitest";
import {
  coded,
  overlapping,
  planesFor,
  robustClassifiers,
  separated,
  testError,
} from "../../reproduce/ordinary-problems.js";
import { CODES, kindsWhere, ordinaryKinds, ordinarySample } from "../support/ordinary.js";

const kinds = kindsWhere((kind, name) => !kind.coded || name === "codes -999").map((kind, k) => [kind, CODES[k % 4]]);

test.each(kinds)("a plane is found among %s, also with codes of %d", (kind, code) => {
  const problem = separated(kind, 1, planesFor(kind).at(-1));
  for (const method of ["auto", "hdepth", "rdepth"])
    expect(testError(coded(problem, code, 1), { method }), method).toBeLessThan(5);
  if (kind !== "wide" && !ordinaryKinds[kind].coded) expect(testError(problem, { method: "lda" })).toBeLessThan(5);
});

// One sample's error moves by some points with any change to its rows where a method does not suit the classes' clumps.
test.each(kinds.filter(([kind]) => !kind.includes("groups")))("among %s, codes of %d cost little", (kind, code) => {
  const problems = [1, 2].map((seed) => overlapping(kind, seed));
  for (const [name, options] of Object.entries(robustClassifiers).filter(([, { degree }]) => !degree)) {
    const [first, second] = problems.map(
      (one, i) => testError(coded(one, code, i + 1), options) - testError(one, options),
    );
    // The MCD reports discrete and dependent columns as an exact fit.
    if (options.estimator && Number.isNaN(testError(problems[0], options) + testError(problems[1], options))) continue;
    expect((first + second) / 2, name).toBeLessThan(2);
  }
});

/** Training and test rows made from two normal draws and a class. */
function problemOf(makeRow, rows = 400) {
  const [train, fresh] = [1, 2].map((seed) => {
    const { x, labels } = ordinarySample("normal", rows, 2, { seed });
    return { x: x.map((draws, i) => makeRow(draws, labels[i], i)), labels };
  });
  return { train, test: fresh };
}

describe.each([
  { method: "auto" },
  { method: "lda" },
  { method: "hdepth" },
  { method: "rdepth" },
  { method: "hdepth", degree: 3 },
])("%j", (options) => {
  test.each([60, 0])("tells durations of 200 and 800 ms, ± %d, from start and end times", (spread) => {
    const problem = problemOf(([a, b], label) => {
      const start = 1.7e12 + Math.round(7e8 * a);
      return [start, start + Math.round(200 + 600 * label + spread * b)];
    });
    expect(testError(problem, options)).toBeLessThan(0.5);
  });

  test.each([
    [1e-3, 400],
    [1e-6, 60],
    [1e-9, 400],
    [1e-9, 6000],
  ])("finds a gap of %d between two columns, in %i rows", (gap, rows) => {
    const problem = problemOf(([t, noise], label) => [t, t + gap * (label + 0.1 * noise)], rows);
    expect(testError(problem, options)).toBeLessThan(0.5);
  });
});

test("a thin direction is found beside wild rows that are no codes", () => {
  const { train, test: fresh } = problemOf(([t, noise], label) => [t, t + 1e-6 * (label + 0.1 * noise)]);
  const x = train.x.map(([a, b], i) => (i % 7 === 0 ? [a * 3 ** (i % 11), b - 2 ** (i % 13)] : [a, b]));
  expect(testError({ train: { ...train, x }, test: fresh }, { method: "hdepth" })).toBeLessThan(0.5);
});

test("the smoothed linearSeparation finds a thin direction", () => {
  const { x, labels } = problemOf(([t, noise], label) => [t, t + 1e-9 * (label + 0.1 * noise)]).train;
  const [first, second] = [0, 1].map((label) => x.filter((_, i) => labels[i] === label));
  expect(linearSeparation(first, second, { solver: "smoothed" }).value).toBe(1);
});

test("a surface faces the right way where each class lies in two clumps", () => {
  // The best plane halves one clump, and errs on about a third of the rows. One that faces the wrong way errs on half.
  for (const seed of [1, 2, 3, 4])
    expect(testError(overlapping("two groups", seed), { method: "hdepth" })).toBeLessThan(37);
});

test('"auto" is not misled by rows that are all written twice', () => {
  const problem = overlapping("every row twice", 1);
  const once = (list) => list.filter((_, i) => i % 2 === 0);
  const train = { x: once(problem.train.x), labels: once(problem.train.labels) };
  expect(testError(problem, {})).toBe(testError({ ...problem, train }, {}));
});

test('"auto" keeps the weight of ratings that are equal by chance', () => {
  const problem = problemOf(([a, b], label) => [Math.round(a + label), Math.round(b)]);
  const model = fitClassifier(problem.train.x, problem.train.labels, { candidates: [{ options: { method: "lda" } }] });
  const alone = fitClassifier(problem.train.x, problem.train.labels, { method: "lda" });
  expect(model.scores([[0, 0]]).data[0]).toBeCloseTo(alone.scores([[0, 0]]).data[0], 6);
});
