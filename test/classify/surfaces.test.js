import { fitClassifier, InputError, linearSeparation, loadModel } from "datadepth";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fewestInHalfspace } from "../oracles/exact.js";
import { gridRows } from "../support/arbitraries.js";
import { dataSet, errorRate, mean, sample, toRows, twoClasses } from "../support/data.js";
import { unitChanges } from "../support/units.js";

const labelled = (...groups) => [groups.flat(), groups.flatMap((rows, k) => rows.map(() => k))];

/** A surface's height at a row, worked out from the names of its terms. */
function height({ terms, coefficients }, row, names = row.map((_, j) => `x${j}`)) {
  const value = (factor) => {
    const [name, power = 1] = factor.split("^");
    return name === "1" ? 1 : row[names.indexOf(name)] ** power;
  };
  return terms.reduce(
    (sum, term, t) => sum + term.split("*").reduce((product, factor) => product * value(factor), coefficients[t]),
    0,
  );
}

/** The weight of the training rows that are on the wrong side of the surface, or on it. */
function weighMisses(model, groups, weights) {
  const [surface] = model.surfaces;
  const [first, second] = groups.map((rows, k) => rows.filter((row) => (1 - 2 * k) * height(surface, row) <= 0).length);
  return weights[0] * first + weights[1] * second;
}

const priorsFor = (groups, weights) => groups.map((rows, k) => [k, weights[k] * rows.length]);
const rowWeights = fc.constantFrom([1, 1], [1, 2], [3, 1]);

describe("the exact solver", () => {
  const squares = ([a, b]) => [a, b, a * a, a * b, b * b];

  test.each([
    [1, 1, 9, (row) => row],
    [2, 1, 7, (row) => row],
    [3, 1, 4, (row) => row],
    [1, 3, 3, ([a]) => [a, a * a, a * a * a]],
  ])("R-depth has brute force's least error in %d columns at degree %d", (columns, degree, maxLength, lift) => {
    const rows = gridRows(columns, { maxLength, reach: 2 });
    const units = fc.constantFrom("as typed", "times 1e-9", "z-scored");
    fc.assert(
      fc.property(fc.tuple(rows, rows), rowWeights, units, (groups, weights, unit) => {
        const signed = groups.flatMap((group, k) =>
          group.flatMap((row) => Array(weights[k]).fill([1, ...lift(row)].map((value) => BigInt((2 * k - 1) * value)))),
        );
        const decimals = groups.map((group) => group.map((row) => row.map((value) => value / 10)));
        const typed = decimals.map(unitChanges[unit](decimals.flat()));
        const options = { method: "rdepth", solver: "exact", degree, priors: priorsFor(groups, weights) };
        expect(weighMisses(fitClassifier(...labelled(...typed), options), typed, weights)).toBe(
          fewestInHalfspace(signed),
        );
      }),
      { numRuns: 60 },
    );
  });

  test("a quadratic surface is a flat one between the lifted rows", () => {
    const groups = [1, 2].map((seed) => toRows(sample(25, 2, { seed, shape: "scale" })));
    const lifted = groups.map((rows) => rows.map(squares));
    const misses = (rows, degree) =>
      weighMisses(fitClassifier(...labelled(...rows), { method: "rdepth", solver: "exact", degree }), rows, [1, 1]);
    expect(misses(groups, 2)).toBe(misses(lifted, 1));
  });

  test("H-depth takes a direction with the highest U", () => {
    const [first, second] = [1, 2].map((seed) => toRows(sample(60, 3, { seed, shape: "rounded" })));
    const [surface] = fitClassifier(...labelled(first, second), { method: "hdepth", solver: "exact" }).surfaces;
    const ordered = first.flatMap((a) => second.map((b) => Number(height(surface, a) > height(surface, b))));
    expect(mean(ordered)).toBe(linearSeparation(first, second).value);
  });

  test.each(["hdepth", "rdepth"])("%s refuses at once beyond its limits", (method) => {
    const fit =
      ({ x, labels }) =>
      () =>
        fitClassifier(x, labels, { method, solver: "exact" });
    expect(fit(twoClasses(2000, 6))).toThrow(/limited to .* with 6 terms.*Ask for solver "smoothed"/);
    expect(fit(twoClasses(20, 12))).toThrow(/limited to \d+ terms.*this needs 12/);
  });
});

test.each(["smoothed", "exact"])("H-depth, %s, cuts its direction where the weighted error is least", (solver) => {
  const rows = gridRows(2, { maxLength: 15 });
  fc.assert(
    fc.property(fc.tuple(rows, rows), rowWeights, (groups, weights) => {
      const model = fitClassifier(...labelled(...groups), {
        method: "hdepth",
        solver,
        priors: priorsFor(groups, weights),
      });
      const [a, b] = groups.map((group) => group.map((row) => Number(height(model.surfaces[0], row).toPrecision(8))));
      const errors = [-Infinity, ...a, ...b].map(
        (cut) =>
          weights[0] * a.filter((value) => value <= cut).length + weights[1] * b.filter((value) => value > cut).length,
      );
      expect(weighMisses(model, groups, weights)).toBe(Math.min(...errors));
    }),
  );
});

describe.each(["hdepth", "rdepth"])("%s", (method) => {
  test("cuts a gap in the middle", () => {
    const [{ coefficients }] = fitClassifier([[1], [2], [3], [7], [8], [9]], [..."aaabbb"], { method }).surfaces;
    expect(-coefficients[0] / coefficients[1]).toBeCloseTo(5, 3);
  });

  test("passes through no training row, even where both classes have the same ones", () => {
    const rows = [[-1], [0], [1]];
    for (const groups of [
      [rows, rows],
      [[[0]], [[0]]],
      [rows.slice(0, 2), rows.slice(1)],
    ]) {
      const [surface] = fitClassifier(...labelled(...groups), { method }).surfaces;
      for (const row of groups.flat()) expect(Math.abs(height(surface, row))).toBeGreaterThan(1e-9);
    }
  });

  test("gives named surfaces in the data's units, which make the same predictions", () => {
    const { x, labels } = dataSet("salmon");
    const names = ["freshwater", "marine"];
    const model = fitClassifier({ data: new Float64Array(x.flat()), columns: 2, names }, labels, { method, degree: 3 });
    const [surface] = model.surfaces;
    expect(surface.terms.slice(0, 8)).toEqual([
      "1",
      ...names,
      "freshwater^2",
      "freshwater*marine",
      "marine^2",
      "freshwater^3",
      "freshwater^2*marine",
    ]);
    expect(x.map((row) => surface.classes[height(surface, row, names) > 0 ? 0 : 1])).toEqual(model.predict(x));
  });

  test.each([300, 6000])("finds a ring at degree 2 in %d rows, and a cubic at degree 3", (rows) => {
    const rules = { 2: ([a, b]) => a * a + b * b < 1.4, 3: ([a, b]) => b > a * a * a - 2 * a };
    for (const degree of [2, 3]) {
      const [x, points] = [rows, 2000].map((count, seed) => toRows(sample(count, 2, { seed: seed + 1 })));
      const model = fitClassifier(x, x.map(rules[degree]), { method, degree });
      expect(errorRate(model, { x: points, labels: points.map(rules[degree]) })).toBeLessThan(12 / rows);
    }
  });

  test("follows the priors, to the Bayes cut between normal classes", () => {
    const { x, labels } = twoClasses(40_000, 1, { shift: 2 });
    const [{ coefficients }] = fitClassifier(x, labels, {
      method,
      priors: [
        [0, 4],
        [1, 1],
      ],
    }).surfaces;
    expect(Math.abs(-coefficients[0] / coefficients[1] - (1 + Math.log(4) / 2))).toBeLessThan(0.12);
  });

  test("comes within half a point of the Bayes risk on Cauchy classes, with or without wild rows", () => {
    const { x, labels } = twoClasses(30_000, 10, { shape: "heavy", shift: 0.7 });
    const noise = sample(3000, 10, { seed: 3 }).data;
    const wild = { ...x, data: x.data.map((value, cell) => value * (1 + 20 * (noise[cell] ?? 0))) };
    // A projection of an elliptical Cauchy row is Cauchy, so a flat surface's error has a closed form.
    const tail = (distance) => 0.5 - Math.atan(distance) / Math.PI;
    for (const rows of [x, wild]) {
      const [constant, ...slopes] = fitClassifier(rows, labels, { method }).surfaces[0].coefficients;
      const length = Math.hypot(...slopes);
      const error = mean([tail(constant / length), tail(-(constant + 7 * mean(slopes)) / length)]);
      expect(error - tail((0.7 * Math.sqrt(10)) / 2)).toBeLessThan(0.005);
    }
  });

  test("copes with a constant column, a rare one, a sum of two others, and a row near 1e15", () => {
    const widen = ({ x, labels }) => ({
      x: toRows(x).map(([a, b], i) => [a, b, a + b, 7, Number(i % 25 === 0)]),
      labels,
    });
    const { x, labels } = widen(twoClasses(200, 2, { shift: 3 }));
    for (const degree of [1, 2]) {
      const model = fitClassifier(x.with(0, [1e15, -1e15, 0, 7, 0]), labels, { method, degree });
      expect(errorRate(model, widen(twoClasses(1000, 2, { shift: 3, seed: 2 })))).toBeLessThan(0.04);
      expect(model.scores([[1e100, 1e100, -1e100, 1e100, 0]]).data.every(Number.isFinite)).toBe(true);
    }
  });

  test("works with fewer rows than columns", () => {
    const { x, labels } = twoClasses(30, 300, { shift: 0.6 });
    expect(errorRate(fitClassifier(x, labels, { method }), twoClasses(500, 300, { shift: 0.6, seed: 2 }))).toBeLessThan(
      0.03,
    );
  });

  test("refuses too many terms or classes", () => {
    const { x, labels } = twoClasses(202, 50);
    expect(() => fitClassifier(x, labels, { method, degree: 3 })).toThrow("over the limit of 5,000 terms");
    expect(() =>
      fitClassifier(
        x,
        labels.map((_, i) => i >> 1),
        { method },
      ),
    ).toThrow("limited to 100 classes");
    expect(() => fitClassifier(x, labels, { method, degree: 0 })).toThrow(InputError);
  });
});

test("priors may be of any size, but not vanish beside each other", () => {
  const { x, labels } = twoClasses(20, 2);
  const fit = (...weights) => fitClassifier(x, labels, { method: "hdepth", priors: [...weights.entries()] });
  expect(fit(1e308, 1e308).options.priors).toEqual([
    [0, 0.5],
    [1, 0.5],
  ]);
  expect(() => fit(1e-300, 1)).toThrow("priors: class 0 has less than 1e-100 of the weight");
});

describe("several classes", () => {
  const { x, labels } = dataSet("vowel");
  const rows = [...x.keys()].filter((i) => i % 7 === 0);
  const fit = (combine) =>
    fitClassifier(
      rows.map((i) => x[i]),
      rows.map((i) => labels[i]),
      { method: "hdepth", combine },
    );

  /** The log-odds of class k against each other class. */
  const oddsOf = (model, surfaces, k, row) =>
    surfaces
      .filter(({ classes }) => classes.includes(model.classes[k]))
      .map((surface) => (surface.classes[0] === model.classes[k] ? 1 : -1) * height(surface, row));

  test("voting counts the pairs won, and settles ties by the heights", () => {
    const model = fit("voting");
    const { surfaces } = model;
    const points = x.slice(0, 300).map(([a, b]) => [a + 0.3, b]);
    let ties = 0;
    toRows(model.scores(points)).forEach((scores, i) => {
      const wins = scores.map((_, k) => oddsOf(model, surfaces, k, points[i]).filter((odds) => odds > 0).length);
      expect(scores.map(Math.floor)).toEqual(wins);
      expect(new Set(scores).size).toBe(scores.length);
      ties += wins.filter((count) => count === Math.max(...wins)).length - 1;
    });
    expect(ties).toBeGreaterThan(0);
  });

  test("coupling gives probabilities that solve Hastie and Tibshirani's equations", () => {
    const model = fit("coupling");
    const { surfaces } = model;
    const points = x.slice(0, 40);
    toRows(model.scores(points)).forEach((p, i) => {
      expect(mean(p) * p.length).toBeCloseTo(1, 12);
      p.forEach((own, k) => {
        const fitted = p.toSpliced(k, 1).map((other) => own / (own + other));
        expect(mean(fitted)).toBeCloseTo(
          mean(oddsOf(model, surfaces, k, points[i]).map((odds) => 1 / (1 + Math.exp(-odds)))),
          4,
        );
      });
    });
  });

  test("coupling's probabilities are near the true ones for normal classes", () => {
    const train = twoClasses(5000, 1, { shift: 2 });
    const model = fitClassifier(train.x, train.labels, { method: "hdepth", combine: "coupling" });
    for (const at of [0, 1, 1.5]) {
      expect(Math.abs(model.scores([[at]]).data[1] - 1 / (1 + Math.exp(2 - 2 * at)))).toBeLessThan(0.06);
    }
  });
});

test("says so if an edited surface overflows", () => {
  const { x, labels } = twoClasses(60, 2);
  const saved = JSON.parse(JSON.stringify(fitClassifier(x, labels, { method: "hdepth" })));
  saved.state[0].coefficients.fill(1e308);
  expect(() => loadModel(saved).scores([[50, 50]])).toThrow("its numbers overflow");
});
