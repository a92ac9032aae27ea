// Tables with gaps and categories, in each form that users hold them.
import { tableFromArrays, TimestampMillisecond, vectorFromArray } from "apache-arrow";
import { randomLcg, randomNormal } from "d3-random";
import { crossValidate, fitClassifier, fitDepth, InputError, loadModel, spatialDepth } from "datadepth";
import { createPool } from "datadepth/parallel";
import { describe, expect, onTestFinished, test } from "vitest";
import { mean } from "../support/data.js";

function table(length, makeRow, seed = 1) {
  const uniform = randomLcg((seed * 0.618034) % 1);
  const draw = { uniform, normal: randomNormal.source(uniform)(), below: (count) => Math.floor(count * uniform()) };
  return Array.from({ length }, (_, i) => makeRow(draw, i));
}

const birds = table(120, ({ normal, uniform }, i) => ({
  id: 1000 + 7 * i,
  mass: i % 17 === 3 ? null : Math.round(4000 + 300 * normal() + 500 * (i % 2)),
  island: i % 19 === 5 ? null : ["Biscoe", "Dream", "Torgersen"][uniform() < 0.7 ? i % 2 : 2],
  ringed: uniform() < 0.3,
  seen: new Date(Date.UTC(2024, 0, 1 + (i % 40))),
  note: `bird number ${i}`,
  blank: null,
  species: i % 2 ? "Gentoo" : "Adelie",
}));
const columnsOf = (rows) =>
  Object.fromEntries(Object.keys(rows[0]).map((name) => [name, rows.map((row) => row[name])]));
const asText = (cell) =>
  cell === null ? "NA" : cell instanceof Date ? cell.toISOString() : String(cell).replace(/^true$/, "TRUE");
const forms = {
  "an object of columns": columnsOf(birds),
  "strings, as d3.csvParse gives": birds.map((row) =>
    Object.fromEntries(Object.entries(row).map(([name, cell]) => [name, asText(cell)])),
  ),
  "an Arrow table": tableFromArrays({
    ...columnsOf(birds),
    mass: birds.map(({ mass }) => mass && BigInt(mass)),
    seen: vectorFromArray(
      birds.map(({ seen }) => +seen),
      new TimestampMillisecond(),
    ),
  }),
  "an arquero table": { columnNames: () => Object.keys(birds[0]), array: (name) => columnsOf(birds)[name] },
};
const lda = { method: "lda" };
const roundTrip = (model) => loadModel(JSON.parse(JSON.stringify(model)));
const errorOn = (model, rows) => mean(model.predict(rows).map((label, i) => Number(label !== rows[i].label)));

describe("choosing columns", () => {
  const model = fitClassifier(birds, "species", lda);

  test("uses numbers and categories, and says why it leaves out the others", () => {
    expect(model.features).toEqual([
      { name: "mass", type: "number" },
      { name: "island", type: "category", levels: ["Biscoe", "Dream", "Torgersen"] },
      { name: "ringed", type: "category", levels: ["false", "true"] },
    ]);
    expect(model.input).toMatchObject({ gaps: [7, 7, 0], skippedRows: 0 });
    expect(model.input.leftOut.map(Object.values)).toEqual([
      ["id", "an id"],
      ["seen", "dates"],
      ["note", "free text"],
      ["blank", "empty"],
    ]);
  });

  test.each(Object.keys(forms))("%s gives the same model and the same answers", (form) => {
    expect(JSON.stringify(fitClassifier(forms[form], "species", lda))).toBe(JSON.stringify(model));
    expect(model.scores(forms[form])).toEqual(model.scores(birds));
  });

  test("takes the columns that are named, dates too, and numbers as categories", () => {
    const { features } = fitClassifier(birds, "species", { ...lda, features: ["Seen", "id"], categories: ["id"] });
    expect(features.map(({ name, type }) => [name, type])).toEqual([
      ["seen", "number"],
      ["id", "category"],
    ]);
  });

  test("leaves out a column that counts the rows, in any order, and the label under any name", () => {
    const rows = birds.map(({ mass, species }, i) => ({
      n: 1 + ((7 * i) % 120),
      mass,
      code: i % 2,
      genus: species.length + species,
    }));
    const labels = rows.map(({ code }) => code);
    const { names, input } = fitClassifier(rows, labels, lda);
    expect(names).toEqual(["mass"]);
    expect(input.leftOut.map(Object.values)).toEqual([
      ["n", "an id"],
      ["genus", "the label under another name"],
    ]);
  });

  test.each([
    [
      birds.with(40, { ...birds[40], mass: "4 100" }),
      {},
      /row 40, column "mass" is "4 100", not a number.*categories: \["mass"\]/,
    ],
    [birds.with(41, { ...birds[41], mass: Infinity }), {}, /row 41, column "mass" is Infinity/],
    [
      birds.map((row, i) => ({ ...row, price: `$${i}.50` })),
      {},
      /row 0, column "price" is "\$0.50", not a plain number/,
    ],
    [birds, { features: ["weight"] }, /no column "weight", only "id", "mass"/],
    [birds, { features: ["species"] }, /"species" has another role/],
    [birds.map(({ id, species }) => ({ id, species })), {}, /no column is left to use: "id" is an id/],
    [{ mass: [1, 2, 3], species: ["a", "b"] }, {}, /"species" has 2 rows, but "mass" has 3/],
  ])("names the place and the remedy: %#", (frame, options, message) => {
    expect(() => fitClassifier(frame, "species", { ...lda, ...options })).toThrow(message);
  });

  test("takes the spellings of a word for one level, but not those of a code, and knows written dates", () => {
    const rows = birds.map(({ species }, i) => ({
      soil: ["clay", "sand", "clay", "CLAY", "Clay.", "sand", "sandy loam", "Sandy  Loam", "sandy loam"][i % 9],
      gene: ["AA", "Aa", "aa", "AABB", "AaBb"][i % 5],
      sown: ["Jun 12 1998", "1 March 2024", "3/4/21"][i % 3],
      species,
    }));
    const { features, input } = fitClassifier(rows, "species", lda);
    expect(features.map(({ levels }) => levels)).toEqual([
      ["clay", "sand", "sandy loam"],
      ["AA", "AABB", "Aa", "AaBb", "aa"],
    ]);
    expect(input.leftOut).toEqual([{ name: "sown", reason: "dates" }]);
  });

  test("takes bins for a category although the commonest is a number, but not amounts among zeros", () => {
    const withCells = (cell) => birds.map(({ species }, i) => ({ share: i % 4 ? "0" : cell(i), species }));
    const bins = withCells((i) => ["1-10", "11-50", "51-99", "100"][(i / 4) % 4]);
    expect(fitClassifier(bins, "species", lda).features[0].levels).toEqual(["0", "1-10", "100", "11-50", "51-99"]);
    const amounts = withCells((i) => `${i + 1},200`);
    expect(() => fitClassifier(amounts, "species", lda)).toThrow('row 0, column "share" is "1,200", not a number');
  });

  test("reads a column called constructor from the rows that have one", () => {
    const rows = birds.map(({ mass, species }, i) => ({ mass, species, ...(i % 3 && { constructor: "ab"[i % 2] }) }));
    const { features } = fitClassifier(rows, "species", { ...lda, features: ["constructor"] });
    expect(features[0].levels).toEqual(["a", "b"]);
  });

  test("finds a model's columns by name, in any order and letter case", () => {
    const renamed = birds.map(({ mass, island, ringed }) => ({
      Ringed: ringed,
      other: 1,
      Island: island?.toUpperCase(),
      MASS: mass,
    }));
    expect(model.scores(renamed)).toEqual(model.scores(birds));
    expect(() => model.predict([{ mass: 1 }])).toThrow('no column "island"');
    expect(() => model.predict([[1, 2, 3]])).toThrow('reads the category "island"');
  });
});

describe("gaps and categories", () => {
  test("give the model of the same table with medians and dummies", () => {
    const rows = birds.filter(({ island }) => island);
    const masses = rows.flatMap(({ mass }) => mass ?? []).sort((a, b) => a - b);
    const median = (masses[masses.length >> 1] + masses[(masses.length - 1) >> 1]) / 2;
    const x = rows.map(({ mass, island }) => [mass ?? median, Number(island === "Biscoe"), Number(island === "Dream")]);
    const model = fitClassifier(rows, "species", { ...lda, features: ["mass", "island"] });
    const expected = fitClassifier(
      x,
      rows.map(({ species }) => species),
      lda,
    ).scores(x).data;
    model.scores(rows).data.forEach((score, cell) => expect(score).toBeCloseTo(expected[cell], 9));
  });

  test("surfaces have the columns' and the levels' names", () => {
    const [{ terms }] = fitClassifier(birds, "species", { method: "hdepth" }).surfaces;
    expect(terms.join()).toMatch(/^1,mass,(island=(Biscoe|Dream|Torgersen),){2}ringed=true$/);
  });

  test("being missing can tell the class", () => {
    const make = ({ normal, uniform }, i) => ({
      a: uniform() < (i % 2 ? 0.9 : 0.1) ? NaN : normal(),
      b: normal(),
      label: i % 2,
    });
    expect(errorOn(fitClassifier(table(300, make), "label"), table(2000, make, 2))).toBeLessThan(0.13);
  });

  test("a new level is neutral, a row of gaps has no class, and a row without a label is skipped", () => {
    const rows = table(200, ({ normal }, i) => ({
      a: normal(),
      kind: "xy"[Number(i % 10 < 2) ^ (i % 2)],
      label: i < 4 ? "" : i % 2,
    }));
    const model = roundTrip(fitClassifier(rows, "label", lda));
    expect([model.classes, model.input.skippedRows]).toEqual([[0, 1], 4]);
    const queries = [
      { a: 0, kind: "z" },
      { a: 0, kind: "?" },
      { a: null, kind: "NA" },
    ];
    const { data } = model.scores(queries);
    expect([data[0], data[2], data[4]]).toEqual([expect.closeTo(0.5, 1), data[0], NaN]);
    expect(model.predict(queries)[2]).toBe(null);
  });

  test("hundreds of levels take one column, and are learned", () => {
    // The Bayes rule errs on 10%.
    function make({ below, uniform, normal }) {
      const town = below(300);
      return { town: `t${town}`, a: normal(), label: (town % 2) ^ Number(uniform() < 0.1) };
    }
    const model = fitClassifier(table(3000, make), "label");
    expect(model.input.terms.map(({ name }) => name)).toEqual(["effect of town on 1", "a"]);
    expect(errorOn(roundTrip(model), table(3000, make, 2))).toBeLessThan(0.13);
  });

  test("a model does not trust a level's effect for holding a training row's own label", () => {
    // Towns of three rows tell a little; `a` alone errs on 16%.
    function make({ below, uniform, normal }) {
      const town = below(700);
      const label = (town % 2) ^ Number(uniform() < 0.3);
      return { town: `t${town}`, a: normal() + 2 * label, label };
    }
    const model = fitClassifier(table(2000, make), "label", lda);
    expect(model.input.terms).toHaveLength(2);
    expect(errorOn(model, table(20_000, make, 2))).toBeLessThan(0.163);
  });

  test.each([2, 3, 40])("labels that mean nothing give chance error, with an id of %i rows a level", (size) => {
    const errors = [1, 2, 3, 4].map((seed) => {
      const make = ({ below, normal, uniform }, i) => ({
        key: `k${Math.floor(i / size)}`,
        a: uniform() < 0.3 ? null : normal(),
        label: below(2),
      });
      return crossValidate(table(600, make, seed), "label", { method: "hdepth", features: ["key", "a"], folds: 5 })
        .error;
    });
    expect(mean(errors)).toBeCloseTo(0.5, 1);
  });

  test("each fold fits its own input stage", () => {
    const rows = birds.slice(0, 30);
    const { scores } = crossValidate(rows, "species", { ...lda, folds: 30, features: ["mass", "island"] });
    for (const i of [3, 5, 20]) {
      const model = fitClassifier(rows.toSpliced(i, 1), "species", { ...lda, features: ["mass", "island"] });
      expect(scores.data.subarray(2 * i, 2 * i + 2)).toEqual(model.scores([rows[i]]).data);
    }
  });

  test("an edited input stage is refused", () => {
    const text = JSON.stringify(fitClassifier(birds, "species", lda));
    for (const edit of [
      ({ terms }) => terms.pop(),
      ({ terms }) => terms[1].codes.pop(),
      ({ terms }) => (terms[0].feature = 1),
      ({ terms }) => (terms[0].fill = null),
      ({ features }) => features.reverse(),
      (input) => delete input.terms,
    ]) {
      const saved = JSON.parse(text);
      edit(saved.input);
      expect(() => loadModel(saved), String(edit)).toThrow(InputError);
    }
  });
});

test("a depth uses the complete rows' numbers, and a row with a gap has none", () => {
  const rows = table(50, ({ normal }, i) => ({
    a: i === 7 ? "" : normal(),
    kind: "xy"[i % 2],
    b: normal(),
    rare: i < 40 ? null : 1,
  }));
  const complete = rows.toSpliced(7, 1).map(({ a, b }) => [a, b]);
  const expected = Float64Array.from([...spatialDepth(complete, complete)].toSpliced(7, 0, NaN));
  const model = roundTrip(fitDepth(rows));
  expect(model.input).toMatchObject({
    skippedRows: 1,
    leftOut: [{ reason: "a category" }, { reason: "mostly empty" }],
  });
  expect([model.depth(rows), spatialDepth(rows, rows)]).toEqual([expected, expected]);
  expect(() => fitDepth(rows, { features: ["a", "kind"] })).toThrow('"kind" holds text');
});

test("a pool takes frames, and gives the same bits", async () => {
  const pool = createPool({ workers: 2 });
  onTestFinished(() => pool.close());
  const frame = forms["an Arrow table"];
  const model = await pool.fitClassifier(frame, "species", lda);
  expect(JSON.stringify(model)).toBe(JSON.stringify(fitClassifier(birds, "species", lda)));
  const queries = [...birds, { mass: null }];
  expect(await pool.predict(model, queries)).toEqual(model.predict(queries));
  expect(await pool.spatialDepth(frame, frame)).toEqual(spatialDepth(birds, birds));
  const options = { ...lda, groups: "seen", repeats: 3, importance: true };
  expect(await pool.crossValidate(frame, "species", options)).toEqual(crossValidate(birds, "species", options));
});
