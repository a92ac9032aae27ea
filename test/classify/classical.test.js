import { fitClassifier } from "datadepth";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { gridRows } from "../support/arbitraries.js";
import { dataSet, fixture, sample, tenths, toRows, twoClasses } from "../support/data.js";
import { expectClose } from "../support/expect.js";

const iris = dataSet("iris");
const squaredDistance = (a, b) => a.reduce((sum, value, j) => sum + (value - b[j]) ** 2, 0);

test("LDA refuses more columns than rows, unless those that vary are few enough", () => {
  const labels = Array.from({ length: 12 }, (_, i) => i % 2);
  const fit = (columns, varying) => {
    const x = labels.map((label, i) =>
      Array.from({ length: columns }, (_, j) => (j < varying ? 9 * label + Math.sin((i + 1) * (i + j)) : 1)),
    );
    return [...fitClassifier(x, labels, { method: "lda" }).predict(x)];
  };
  expect(() => fit(4096, 4096)).toThrow("a covariance of 4,096 columns needs more than 11 rows");
  expect(() => fit(300, 20)).toThrow("a covariance of 300 columns needs more than 11 rows");
  expect(fit(300, 2)).toEqual(labels);
});

describe("LDA and QDA", () => {
  const { rows, ...posteriors } = fixture("peers").posteriors;
  const priors = [
    ["virginica", 7],
    ["setosa", 1],
    ["versicolor", 2],
  ];

  test.each([
    ["lda", { method: "lda" }],
    ["qda", { method: "qda" }],
    ["weightedLda", { method: "lda", priors }],
    ["weightedQda", { method: "qda", priors }],
  ])("give the posteriors of R's MASS: %s", (name, options) => {
    const scores = fitClassifier(iris.x, iris.labels, options).scores(rows.map((row) => iris.x[row]));
    expectClose(scores.data, posteriors[name].flat(), 1e-12);
  });

  test("record the priors that they used, and refuse incomplete ones", () => {
    const fit = (priors) => fitClassifier(iris.x.slice(25, 100), iris.labels.slice(25, 100), { method: "lda", priors });
    expect(fit().options.priors).toEqual([
      ["setosa", 1 / 3],
      ["versicolor", 2 / 3],
    ]);
    expect(fit("equal").options.priors).toEqual([
      ["setosa", 0.5],
      ["versicolor", 0.5],
    ]);
    expect(() => fit([["setosa", 1]])).toThrow('class "versicolor" has 0 weights');
    expect(() => fit(priors)).toThrow('there is no class "virginica"');
    expect(() =>
      fit([
        ["setosa", 1],
        ["versicolor", -1],
      ]),
    ).toThrow("positive");
  });

  test("with a redundant column, LDA ignores it and QDA names the class and a method that works", () => {
    const wide = iris.x.map((row) => [...row, row[0] + row[1]]);
    const scores = (x) => fitClassifier(x, iris.labels, { method: "lda" }).scores(x).data;
    expectClose(scores(wide), scores(iris.x), 1e-9);
    expect(() => fitClassifier(wide, iris.labels, { method: "qda" })).toThrow(/class "setosa": column 4 .*"max-depth"/);
    expect(() => fitClassifier(iris.x.slice(47), iris.labels.slice(47), { method: "qda" })).toThrow(
      /class "setosa": .* more than 3 rows/,
    );
  });

  test("LDA does not ignore a column that varies only between the classes", () => {
    const x = iris.x.map((row, i) => [...row, Number(i < 50)]);
    const model = fitClassifier(x, iris.labels, { method: "lda" });
    // The column alone decides for setosa, and leaves the other two species to the measurements.
    expect(model.predict([[...iris.x[149], 1]])).toEqual(["setosa"]);
    expect(model.predict(x)).toEqual(fitClassifier(iris.x, iris.labels, { method: "lda" }).predict(iris.x));
  });
});

describe("k-NN", () => {
  function voteShares(point, x, labels, k) {
    const squares = x.map((row) => squaredDistance(row, point));
    const reach = squares.toSorted((a, b) => a - b)[k - 1];
    const voters = labels.filter((_, i) => squares[i] <= reach);
    return [0, 1].map((label) => voters.filter((voter) => voter === label).length / voters.length);
  }

  test("lets all rows that tie with the k-th vote", () => {
    const problem = fc.tuple(gridRows(3, { minLength: 9, maxLength: 300 }), fc.integer({ min: 1, max: 9 }));
    fc.assert(
      fc.property(problem, ([x, k]) => {
        const labels = x.map((_, i) => i % 2);
        const model = fitClassifier(tenths(x), labels, { method: "knn", k, prescale: "none" });
        expect(toRows(model.scores(tenths(x.slice(0, 9))))).toEqual(
          x.slice(0, 9).map((point) => voteShares(point, x, labels, k)),
        );
      }),
    );
  });

  test.each([1, 2, 7])("finds the true neighbours among 3,001 rows of %i columns", (columns) => {
    const { x, labels } = twoClasses(3001, columns, { shape: "heavy" });
    const [rows, points] = [toRows(x), toRows(sample(40, columns, { shape: "heavy", seed: 2 }))];
    const scores = fitClassifier(x, labels, { method: "knn", k: 15, prescale: "none" }).scores(points);
    expect(toRows(scores)).toEqual(points.map((point) => voteShares(point, rows, labels, 15)));
  });

  test("gives a tied vote to the class of the nearer neighbours", () => {
    const model = fitClassifier([[0], [10]], ["a", "b"], { method: "knn", k: 2 });
    expect(model.predict([[1], [9]])).toEqual(["a", "b"]);
    expect(() => fitClassifier([[0], [10]], ["a", "b"], { method: "knn", k: 3 })).toThrow("only 2 rows");
  });
});

describe("maximum depth", () => {
  test.each(["halfspace", "simplicial"])(
    "sends a point outside every hull to its nearest row's class: %s",
    (notion) => {
      const x = iris.x.map((row) => row.slice(2));
      const points = toRows(sample(30, 2)).map(([a, b]) => [4 + 9 * a, 5 + Math.abs(b)]);
      const model = fitClassifier(x, iris.labels, { method: "max-depth", depth: { notion }, prescale: "none" });
      const nearest = (point) =>
        x.reduce((best, row, i) => (squaredDistance(row, point) < squaredDistance(x[best], point) ? i : best), 0);
      expect(model.scores(points).data.every((depth) => depth === 0)).toBe(true);
      expect(model.predict(points)).toEqual(points.map((point) => iris.labels[nearest(point)]));
    },
  );

  test.each(["max-depth", "knn"])("%s takes a rare 0/1 column and a constant one", (method) => {
    const x = iris.x.map((row, i) => [...row, Number(i % 97 === 60), 5]);
    const model = fitClassifier(x, iris.labels, { method });
    expect(model.scores(x).data.every(Number.isFinite)).toBe(true);
    expect(model.predict([0, 60, 109].map((i) => x[i].with(5, 6)))).toEqual(["setosa", "versicolor", "virginica"]);
  });
});
