import { fitRegression, regressionDepth } from "datadepth";
import { describe, expect, test } from "vitest";
import { csvOf, objectsOf, workspace } from "../cli/run.js";
import { table } from "../outliers/support.js";
import { dataSet } from "../support/data.js";
import { drawsFrom, kindsWhere, ordinaryKinds, ordinarySample } from "../support/ordinary.js";

const list = (length, make) => Array.from({ length }, (_, i) => make(i));
const split = (rows) => [rows.map((row) => row.slice(0, -1)), rows.map((row) => row.at(-1))];

function* subsets(count, size, first = 0) {
  if (size === 0) yield [];
  else for (let i = first; i < count; i++) for (const rest of subsets(count, size - 1, i + 1)) yield [i, ...rest];
}

const determinant = (matrix) =>
  matrix.length === 0
    ? 1
    : matrix[0].reduce(
        (sum, value, j) => sum + (-1) ** j * value * determinant(matrix.slice(1).map((row) => row.toSpliced(j, 1))),
        0,
      );

/** Every fit through as many rows as it has coefficients, by Cramer's rule on offsets from the smallest of them. */
function* vertices(rows) {
  const size = (row) => Math.hypot(...row);
  for (const chosen of subsets(rows.length, rows[0].length)) {
    const [base, ...others] = chosen.map((i) => rows[i]).sort((a, b) => size(a) - size(b));
    const [offsets, rises] = split(others.map((row) => row.map((value, j) => value - base[j])));
    const whole = determinant(offsets);
    if (whole === 0) continue;
    const slopes = rises.map((_, j) => determinant(offsets.map((row, i) => row.with(j, rises[i]))) / whole);
    yield [slopes.reduce((sum, slope, j) => sum - slope * base[j], base.at(-1)), ...slopes];
  }
}

function expectDeepest(rows) {
  const [x, y] = split(rows);
  const model = fitRegression(x, y);
  const depths = regressionDepth([model.coefficients, ...vertices(rows)], x, y);
  expect([model.solver, model.depth, depths[0]]).toEqual([
    "exact",
    depths.reduce((a, b) => Math.max(a, b)),
    model.depth,
  ]);
}

describe("the greatest depth", () => {
  test.each(kindsWhere((_, name) => name !== "wide"))("is that of the best line through two rows: %s", (name) => {
    for (const rows of [9, 24, 41]) expectDeepest(ordinarySample(name, rows, 2, { seed: rows }).x);
  });

  test("is so on small grids, where most rows are tied", () => {
    const draw = drawsFrom(1);
    for (let run = 0; run < 300; run++)
      expectDeepest(list(2 + (run % 23), () => list(2, () => Math.floor((2 + (run % 5)) * draw.uniform()) / 10)));
  });

  test.each([
    [2, 16],
    [3, 11],
    [4, 10],
    [5, 9],
  ])("is that of the best vertex, with %i predictors", (predictors, rows) => {
    for (const name of ["normal", "counts", "very skewed"]) expectDeepest(ordinarySample(name, rows, predictors + 1).x);
  });

  test("gives the stars a rising line, in spite of the four giants", () => {
    expect(fitRegression(...split(table("outliers/stars"))).coefficients[1]).toBeGreaterThan(2);
    expectDeepest(table("outliers/stars"));
  });

  // mrfDepth's search reaches 8.
  test("is 9 of 21 on stackloss", () => {
    expectDeepest(table("stackloss"));
    expect(fitRegression(...split(table("stackloss"))).depth).toBe(9 / 21);
  });

  test("a search comes near it, and says that it is one", () => {
    const [x, y] = split(ordinarySample("t3", 200, 4).x);
    const [found, proven] = ["search", "exact"].map((solver) => fitRegression(x, y, { solver }));
    expect([found.solver, found.isDepthExact, proven.solver]).toEqual(["search", true, "exact"]);
    expect(found.depth).toBe(regressionDepth([found.coefficients], x, y)[0]);
    expect(found.depth).toBeGreaterThanOrEqual(proven.depth - 3 / 200);
  });

  test("past the reach of a proof it is a search, or refused if a proof was asked for", () => {
    const [x, y] = split(ordinarySample("normal", 400, 6).x);
    const model = fitRegression(x, y);
    expect([model.solver, model.isDepthExact]).toEqual(["search", false]);
    expect(model.depth).toBeGreaterThan(0.4);
    expect(() => fitRegression(x, y, { solver: "exact" })).toThrow("limited to 50 rows of 5 predictors");
  });

  test("end times within a millisecond of a line through start times do not lie on it", () => {
    const starts = [0, 1e8, 2e8, 3e8].map((time) => [1.7e12 + time]);
    expect(
      regressionDepth(
        [[500, 1]],
        starts,
        starts.map(([time]) => time + 501),
      )[0],
    ).toBe(0);
  });
});

describe("the fit", () => {
  /** The median of y is 1 + 2 · Σx. */
  function linear(rows, predictors, change = (row) => row, noise = (draw) => draw.normal()) {
    const draw = drawsFrom(rows + predictors);
    return list(rows, (i) => {
      const x = list(predictors, () => draw.normal());
      return change([...x, 1 + 2 * x.reduce((sum, value) => sum + value) + noise(draw, x)], i, draw);
    });
  }
  const error = (rows) =>
    Math.max(...fitRegression(...split(rows)).coefficients.map((value, j) => Math.abs(value - (j ? 2 : 1))));

  test.each([
    [200, 1],
    [200, 2],
    [2000, 4],
  ])("does not break down under a fifth of bad leverage points: %i by %i", (rows, predictors) => {
    const errors = [10, 1e3, 1e9].map((far) =>
      error(
        linear(rows, predictors, (row, i) =>
          i % 5 ? row : row.with(0, row[0] + far).with(-1, row.at(-1) - far * far),
        ),
      ),
    );
    // Least squares would have a slope near −far.
    expect(Math.max(...errors)).toBeLessThan(1.2);
  });

  test.each([1, 2, 4])(
    "follows the median under skewed errors of unequal variance, with %i predictors",
    (predictors) => {
      // The errors' mean is 0.65 of their scale, which would move the intercept by 1.3 and the first slope by 0.3.
      const skewed = (draw, [first]) => Math.max(2 + first / 2, 0.1) * (Math.exp(draw.normal()) - 1);
      expect(error(linear(8000, predictors, undefined, skewed))).toBeLessThan(0.12);
    },
  );

  test.each([-999, 9999, 9999999, 9.97e36])("is moved little by the code %d in 3%% of the cells", (code) => {
    const coded = (row, _, draw) => row.map((value) => (draw.uniform() < 0.03 ? code : value));
    for (const predictors of [1, 4]) expect(error(linear(2000, predictors, coded))).toBeLessThan(0.3);
  });

  test("is sound where a rare flag holds every fit's depth down", () => {
    const flagged = (row, i) => [row[0], Number(i < 3), row[2] + 2 * (Number(i < 3) - row[1])];
    const { coefficients } = fitRegression(...split(linear(400, 2, flagged)));
    expect(coefficients.slice(0, 2)).toEqual([expect.closeTo(1, 0.4), expect.closeTo(2, 0.4)]);
  });

  test("a search holds the slopes of rare categories, whatever the seed", () => {
    const draw = drawsFrom(1);
    const x = list(2500, (i) => [draw.normal(), ...list(6, (level) => Number(i % 50 === level))]);
    const y = x.map(([first]) => first + draw.normal());
    // The median of a level's 50 rows has a standard error of 0.18.
    for (let seed = 0; seed < 4; seed++)
      expect(Math.max(...fitRegression(x, y, { seed }).coefficients.slice(2).map(Math.abs))).toBeLessThan(0.8);
  });

  test.each(Object.keys(ordinaryKinds))("has the depth that it says on %s", (name) => {
    const [x, y] = split(ordinarySample(name, name === "wide" ? 30 : 150, 4).x);
    const model = fitRegression(x, y, { solver: "search" });
    expect(model.depth).toBe(name === "wide" ? 1 : regressionDepth([model.coefficients], x, y)[0]);
  });

  test.each([1, 2])(
    "follows the units, and not the order of the rows or the seed, with %i predictors",
    (predictors) => {
      const rows = linear(60, predictors);
      const [x, y] = split(rows);
      const expected = Array.from(fitRegression(x, y).predict(x), (value) => expect.closeTo(value, 7));
      expect([...fitRegression(...split(rows.toReversed()), { seed: 1 }).predict(x)]).toEqual(expected);
      const moved = x.map((row) => row.with(0, 1e6 - 1e3 * row[0]));
      expect(
        Array.from(
          fitRegression(
            moved,
            y.map((value) => value * 1e-9),
          ).predict(moved),
          (value) => value * 1e9,
        ),
      ).toEqual(expected);
    },
  );

  test("gives a slope of 0 to a column that is constant or follows from the others", () => {
    const x = list(9, (i) => [7, i, 2 * i]);
    expect(
      fitRegression(
        x,
        list(9, (i) => 1 + 3 * i),
      ).coefficients,
    ).toEqual([1, 0, 3, 0]);
    expect(fitRegression([[1], [1], [1]], [5, 9, 6])).toMatchObject({ coefficients: [6, 0], depth: 2 / 3 });
  });
});

describe("a tied response", () => {
  const iris = dataSet("iris");
  const flowers = iris.x.map(([, , length, width], i) => ({ length, width, species: iris.labels[i] }));

  test("does not hide the trend of petal width with length, given the species", () => {
    // In R, lm(Petal.Width ~ Petal.Length + Species, iris) has a slope of 0.23, with a standard error of 0.034.
    const model = fitRegression(flowers, "width");
    expect(Math.abs(model.coefficients[1] - 0.23)).toBeLessThan(0.1);
    expect([model.isSmoothed, model.solver]).toEqual([true, "search"]);
    const deepest = fitRegression(flowers, "width", { solver: "exact" });
    expect([deepest.coefficients[1], deepest.isSmoothed]).toEqual([0, false]);
    expect(deepest.depth).toBeGreaterThan(model.depth);
  });

  test.each([
    [1, { solver: "search" }],
    [2, {}],
  ])("of ratings is not taken for a copy of one of %i predictors", (predictors, options) => {
    const [x, y] = split(ordinarySample("ratings", 2000, predictors + 1).x);
    const model = fitRegression(x, y, options);
    // Any two of these ratings have a correlation near 0.5, so least squares gives slopes of 0.5, or of 0.33 for two.
    for (const slope of model.coefficients.slice(1)) expect(Math.abs(slope - 1 / (predictors + 1))).toBeLessThan(0.15);
    expect(model.depth).toBe(regressionDepth([model.coefficients], x, y)[0]);
  });

  test("keeps an exact fit beside outliers, and a level one where there is no trend", () => {
    const [x, y] = split(ordinarySample("counts", 1000, 3).x);
    expect(fitRegression(x, y).coefficients).toEqual([3, 0, 0]);
    const exact = x.map(([a], i) => 1 + 2 * a + (i % 4 ? 0 : y[i]));
    expect(fitRegression(x, exact).coefficients).toEqual([1, 2, 0]);
  });
});

describe("tables", () => {
  const draw = drawsFrom(3);
  const houses = list(300, (id) => {
    const [area, town] = [100 + 20 * draw.normal(), ["Ash", "Elm", "Ash"][id % 3]];
    return {
      id,
      area: id % 50 ? area : null,
      town,
      price: id === 7 ? "NA" : 3 * area + 40 * (town === "Elm") + 5 * draw.normal(),
    };
  });
  const model = fitRegression(houses, "price");

  test("a frame's gaps are filled and its categories coded, and a row without a response is counted", () => {
    expect(model.terms).toEqual(["area", "town=Elm"]);
    expect(model.coefficients.slice(1)).toEqual([expect.closeTo(3, 0.8), expect.closeTo(40, -0.7)]);
    expect(model.input.skippedRows).toBe(1);
    expect(model.predict([{ town: "Elm", area: 90 }])[0]).toBeCloseTo(310, -0.7);
    expect(() => fitRegression(houses, "town")).toThrow('row 0, column "town" is "Ash", not a number');
  });

  const { output, run, save } = workspace();

  test("train --response and predict give the library's values", async () => {
    const file = save(csvOf([Object.keys(houses[0]), ...houses.map(Object.values)]), "houses.csv");
    const { stderr } = await run(["train", file, "--response", "price", "--out", "fit.json"]);
    expect(stderr).toMatch(/fitted 299 rows as .* × area \+ .* × town=Elm, of depth 0\.\d+, the greatest there is/);
    const rows = objectsOf(await output(["predict", "fit.json", file, "--json"]));
    expect(rows.map((row) => row.predicted)).toEqual([...model.predict(houses)]);
    expect((await run(["train", file, "--kind", "regression"])).stderr).toContain("Give --response");
  });
});
