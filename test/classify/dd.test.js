import { fitClassifier, fitDepth } from "datadepth";
import { expect, test } from "vitest";
import { elliptical } from "../../reproduce/populations.js";
import { simulation } from "../../reproduce/problems.js";
import { errorRate, mean, toRows, twoClasses } from "../support/data.js";

test.each(
  ["normal", "Cauchy"].flatMap((family) => [
    [family, 0.8, 1],
    [family, 0.5, 4],
    [family, 0.8, 4],
  ]),
)(
  "comes within 1.5 points of the Bayes rule on %s classes with a first prior of %d and scatters I and %d·I",
  (family, prior, scatter) => {
    const populations = [elliptical(family, [0, 0]), elliptical(family, [1, 1], [scatter, 0, scatter])];
    const sizes = (rows) => [prior, 1 - prior].map((share) => Math.round(share * rows));
    const bayes = {
      predict: (x) =>
        x.map((row) => Number((1 - prior) * populations[1].density(row) > prior * populations[0].density(row))),
    };
    const excess = [0, 1, 2]
      .map(simulation(populations, sizes(1000), sizes(4000)))
      .map(
        ({ train, test }) =>
          errorRate(fitClassifier(train.x, train.labels, { method: "dd" }), test) - errorRate(bayes, test),
      );
    expect(mean(excess)).toBeLessThan(0.015);
  },
);

test("follows priors that differ from the classes' shares", () => {
  const { x, labels } = twoClasses(2000, 1, { shift: 2 });
  const model = fitClassifier(x, labels, {
    method: "dd",
    priors: [
      [0, 9],
      [1, 1],
    ],
  });
  // The Bayes cut is at 1 + ln(9) / 2 = 2.1.
  expect(model.predict([[1.7], [2.6]])).toEqual([0, 1]);
});

// In five columns most rows are vertices of their class's hull. Counting itself, each would seem to lie in its own class.
test.each(["halfspace", "zonoid"])("leaves a training row out of its own %s depth", (notion) => {
  const { x, labels } = twoClasses(120, 5, { shift: 0 });
  const points = toRows(twoClasses(300, 5, { shift: 0, seed: 2 }).x).map((row) => row.map((value) => value / 2));
  const { data } = fitClassifier(x, labels, { method: "dd", depth: { notion }, combine: "coupling" }).scores(points);
  expect(mean(data.map((probability) => Math.abs(probability - 0.5)))).toBeLessThan(0.2);
});

test.each(["halfspace", "simplicial", "zonoid"])(
  "gives a point with no %s depth anywhere to the nearest row's class",
  (notion) => {
    const { x, labels } = twoClasses(80, 2, { shift: 3 });
    const outsiders = [
      [-30, -30],
      [30, 30],
    ];
    expect([...fitDepth(x, { notion }).depth(outsiders)]).toEqual([0, 0]);
    const model = fitClassifier(x, labels, { method: "dd", depth: { notion } });
    expect(model.predict(outsiders)).toEqual([0, 1]);
    expect([...model.scores(outsiders).data]).toEqual([0.5, 0.5, 0.5, 0.5]);
  },
);

test("is where maximum depth sends those who ask for priors", () => {
  const { x, labels } = twoClasses(20, 2);
  expect(() => fitClassifier(x, labels, { method: "max-depth", priors: "equal" })).toThrow('Use method "dd"');
});

test('its seed reaches prescale "mcd"', () => {
  // The seed has a say only beyond 20,000 rows. With heavy tails, another seed's search then ends in another subset.
  const { x, labels } = twoClasses(42_000, 6, { shape: "heavy" });
  const scalings = [1, 2].map((seed) => fitClassifier(x, labels, { method: "dd", prescale: "mcd", seed }).state);
  expect(scalings[0].classes.rows.scaling).not.toEqual(scalings[1].classes.rows.scaling);
});
