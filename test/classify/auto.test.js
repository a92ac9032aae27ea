import { fitClassifier, InputError, loadModel } from "datadepth";
import { expect, test } from "vitest";
import { christmann } from "../../reproduce/problems.js";
import { errorRate, inClasses, mean, sample, toRows, twoClasses } from "../support/data.js";

const heaviest = ({ options }) => options.candidates.toSorted((a, b) => b.weight - a.weight)[0];

test("is the default, and shows how each candidate did", () => {
  const { train, test } = christmann(0);
  const model = fitClassifier(train.x, train.labels);
  const { method, candidates } = model.options;
  expect(method).toBe("auto");
  expect(candidates.map(({ options }) => options)).toMatchObject([
    { degree: 1 },
    { degree: 2 },
    { method: "lda" },
    { basis: "radial" },
  ]);
  expect(candidates[0]).toMatchObject({ weight: 0, error: expect.toSatisfy((error) => error > 0.25) });
  expect(mean(candidates.map(({ weight }) => weight)) * candidates.length).toBeCloseTo(1, 12);
  expect(errorRate(model, test)).toBeLessThan(0.04);
  for (const scores of toRows(model.scores(test.x.slice(0, 20)))) expect(4 * mean(scores)).toBeCloseTo(1, 12);
});

test("does not flatter a candidate: on labels that mean nothing, each errs about half the time", () => {
  const fits = [1, 2, 3, 4].map((seed) => {
    const { x, labels } = twoClasses(100, 6, { shift: 0, seed });
    return fitClassifier(x, labels).options.candidates;
  });
  fits[0]
    .slice(0, 2)
    .forEach((_, c) => expect(mean(fits.map((candidates) => candidates[c].error))).toBeGreaterThan(0.43));
});

test.each([600, 4500])("turns to the radial basis for a chequerboard of %d rows", (rows) => {
  const square = ([a, b]) => (Math.floor(1.5 * a) + Math.floor(1.5 * b)) & 1;
  const x = toRows(sample(rows, 2));
  expect(heaviest(fitClassifier(x, x.map(square))).options.basis).toBe("radial");
});

test("spends no time on a surface for each pair of many classes", () => {
  const { x, labels } = inClasses(26, 1000, 6);
  expect(fitClassifier(x, labels).options.candidates.map(({ options }) => options)).toMatchObject([
    { method: "lda" },
    { basis: "radial" },
  ]);
});

test("follows a chequerboard of 900 squares, given the rows", () => {
  const board = (rows, seed) => {
    const x = toRows(sample(rows, 2, { seed })).map((row) =>
      row.map((value) => (1000 * value - Math.floor(1000 * value)) * 30),
    );
    return { x, labels: x.map(([a, b]) => (Math.floor(a) + Math.floor(b)) & 1) };
  };
  const { x, labels } = board(30_000, 1);
  expect(errorRate(fitClassifier(x, labels), board(2000, 2))).toBeLessThan(0.13);
});

test("gives a costly surface its full trial only if it leads on one fold", () => {
  const { x, labels } = twoClasses(900, 20, { shift: 0 });
  const weightOfFlat = (rows, classes) => fitClassifier(rows, classes).options.candidates[0].weight;
  // The other candidates do not see so thin a direction beside wild rows.
  const thin = toRows(x).map((row, i) =>
    row.with(0, i % 20 < 2 ? 9 * row[0] : row[1] + 1e-4 * (labels[i] + row[0] / 10)),
  );
  expect(weightOfFlat(thin, labels)).toBe(1);
  expect(
    weightOfFlat(
      x,
      toRows(x).map(([a, b]) => a * b > 0),
    ),
  ).toBe(0);
});

test("resists wild rows", () => {
  const held = twoClasses(3000, 5, { shape: "correlated", shift: 0, seed: 2 });
  // The classes differ across the thin side of the cloud, which wild rows hide from a plain covariance.
  const apart = (rows) => toRows(rows).map((row, i) => row.with(0, row[0] + 0.3 * (i % 2)));
  const noise = toRows(sample(30, 5, { seed: 3 }));
  function meanCost(options) {
    const costs = [1, 4, 5, 6, 7, 8].map((seed) => {
      const { x, labels } = twoClasses(300, 5, { shape: "correlated", shift: 0, seed });
      const wild = apart(x).map((row, i) => row.map((value, j) => value * (1 + 20 * (noise[i]?.[j] ?? 0))));
      const errorOf = (rows) => errorRate(fitClassifier(rows, labels, options), { ...held, x: apart(held.x) });
      return errorOf(wild) - errorOf(apart(x));
    });
    return mean(costs);
  }
  expect(meanCost()).toBeLessThan(0.015);
  expect(meanCost({ method: "lda" })).toBeGreaterThan(0.1);
});

test("is not spoilt by one huge row, whether its first round saw that row or not", () => {
  const { x, labels } = twoClasses(4400, 3, { shift: 2 });
  const held = twoClasses(1000, 3, { shift: 2, seed: 2 });
  // Four values at a column's end are taken for codes, so these leave the huge row as it is.
  const rows = toRows(x).map((row, i) => (i >= 100 && i < 104 ? row.map(() => 1e20 * i) : row));
  const candidates = [{ options: { method: "hdepth" } }, { options: { method: "lda" } }];
  const fits = rows.slice(0, 12).map((_, i) => fitClassifier(rows.with(i, [1e15, 1e15, 1e15]), labels, { candidates }));
  // The Bayes rule errs on 4.2%. A spoilt LDA would bring the probabilities halfway to a coin's.
  for (const model of fits) {
    expect(errorRate(model, held)).toBeLessThan(0.06);
    expect(model.scores([[-1, -1, -1]]).data[0]).toBeGreaterThan(0.95);
  }
});

test("keeps just the flat surface where large data need no more, and shows it", () => {
  const { x, labels } = twoClasses(14_000, 6, { shape: "heavy" });
  const model = fitClassifier(x, labels);
  expect(heaviest(model)).toMatchObject({ options: { method: "hdepth", degree: 1 }, weight: 1 });
  expect(model.surfaces[0].terms).toHaveLength(7);
});

test("makes every candidate follow the priors", () => {
  const { x, labels } = twoClasses(1400, 1, { shift: 2 });
  for (const options of [{ method: "knn", k: 150 }, { method: "rdepth" }, { method: "qda" }]) {
    const model = fitClassifier(x, labels, {
      priors: [
        [0, 9],
        [1, 1],
      ],
      candidates: [{ options }],
    });
    // The Bayes cut is at 1 + ln(9) / 2 = 2.1.
    expect(model.predict([[1.6], [2.7]]), options.method).toEqual([0, 1]);
  }
});

test("passes over what the data do not allow, unless it was asked for", () => {
  const { x, labels } = twoClasses(12, 30, { shift: 2 });
  const model = fitClassifier(x, labels);
  expect(model.options.candidates.map(({ options }) => options.method)).not.toContain("lda");
  expect(model.predict(x)).toEqual(labels);
  expect(() => fitClassifier(x, labels, { candidates: [{ options: { method: "lda" } }] })).toThrow(InputError);
  expect(() => fitClassifier(x, labels, { candidates: [{ options: { method: "auto" } }] })).toThrow(
    "candidates: method is",
  );
  expect(() => fitClassifier(x, labels, { candidates: [] })).toThrow("must be a list such as");
});

test("fits one row a class, and more classes than surfaces allow", () => {
  expect(
    fitClassifier(
      [
        [0, 0],
        [1, 1],
      ],
      ["a", "b"],
    ).predict([
      [0.1, 0],
      [1, 0.9],
    ]),
  ).toEqual(["a", "b"]);
  const labels = Array.from({ length: 750 }, (_, i) => i % 250);
  const x = toRows(sample(750, 2)).map(([a, b], i) => [a + 20 * labels[i], b]);
  expect(fitClassifier(x, labels).predict(x)).toEqual(labels);
});

test("refuses a saved model whose candidates do not match its state", () => {
  const { x, labels } = twoClasses(60, 2);
  const text = JSON.stringify(fitClassifier(x, labels));
  const edits = [
    (saved) => delete saved.options.candidates,
    (saved) => saved.options.candidates.forEach((candidate) => (candidate.weight = 0)),
    (saved) => saved.options.candidates.reverse(),
    (saved) => saved.state.pop(),
    (saved) => saved.state.push(saved.state[0]),
    (saved) => (saved.state[0].priorCorrection[0] = 0),
  ];
  for (const edit of edits) {
    const saved = JSON.parse(text);
    edit(saved);
    expect(() => loadModel(saved), String(edit)).toThrow(InputError);
  }
});
