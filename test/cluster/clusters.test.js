import { readFileSync } from "node:fs";
import { fitClusters, spatialDepth, spatialMedian } from "datadepth";
import { describe, expect, test } from "vitest";
import { dataFile, objectsOf, rowsOf, workspace } from "../cli/run.js";
import { dataSet, mean } from "../support/data.js";
import { drawsFrom, kindsWhere, ordinarySample } from "../support/ordinary.js";

const list = (length, make) => Array.from({ length }, (_, i) => make(i));

/** Hubert and Arabie's (1985), from the pairs of rows that each labelling puts together. */
function adjustedRand(a, b) {
  const pairs = (keys) => {
    const seen = new Map();
    return keys.reduce((sum, key) => sum + seen.set(key, (seen.get(key) ?? -1) + 1).get(key), 0);
  };
  const [inA, inB, inBoth] = [a, b, a.map((label, i) => `${label} ${b[i]}`)].map(pairs);
  const expected = (inA * inB) / pairs(a.map(() => 0));
  return (inBoth - expected) / ((inA + inB) / 2 - expected);
}

function agreementOfKept(model, { x, labels }) {
  const found = [...model.predict(x)];
  const kept = (_, i) => found[i] >= 0;
  return adjustedRand(found.filter(kept), labels.filter(kept));
}

/** `row(draw, group)` makes a row, and the groups take turns. */
function mixed(rows, groups, row, seed = 1) {
  const draw = drawsFrom(seed);
  const labels = list(rows, (i) => groups[i % groups.length]);
  return { x: labels.map((group) => row(draw, group)), labels };
}

describe("known clusters", () => {
  const noises = {
    "all around": (draw) => 50 * draw.normal(),
    "among the clusters": (draw) => 30 * draw.uniform() - 15,
    "to one side": (draw) => 100 + 20 * draw.normal(),
  };

  test.each(Object.keys(noises))("finds five in ten columns, and trims the noise %s", (name) => {
    for (let seed = 1; seed <= 4; seed++) {
      const row = (draw, g) => list(10, (j) => draw.normal() + 8 * (j % 5 === g));
      const { x, labels } = mixed(950, [0, 1, 2, 3, 4], row, seed);
      const noise = mixed(50, [0], (draw) => list(10, () => noises[name](draw)), seed + 10).x;
      const model = fitClusters([...noise, ...x]);
      expect(model.centers).toHaveLength(5);
      expect(adjustedRand([...model.predict(x)], labels)).toBeGreaterThan(0.99);
      expect([...model.predict(noise)]).toEqual(noise.map(() => -1));
    }
  });

  test.each([
    [
      "long ones side by side",
      [0, 1, 2],
      (draw, g) => {
        const [along, across] = [10 * draw.normal(), 0.5 * draw.normal() + 4 * g];
        return [along + across, along - across, draw.normal()];
      },
    ],
    [
      "tight ones beside a wide one",
      [0, 1, 2],
      (draw, g) => list(3, () => (g ? 0.3 * draw.normal() + 3 * g : 3 * draw.normal() - 10)),
    ],
    [
      "small ones beside a large one",
      list(20, (i) => (i < 3 ? i : 0)),
      (draw, g) => [1, 2, 3].map((j) => draw.normal() + 8 * (g === j)),
    ],
    ["skewed ones", [0, 1], (draw, g) => list(3, () => Math.exp(0.7 * draw.normal()) + 8 * g)],
    [
      "ones that lie orders of magnitude apart",
      [0, 1, 2],
      (draw, g) => list(3, (j) => Math.exp(draw.normal() + 6 * (j === g))),
    ],
    ["two in one of fifty columns", [0, 1], (draw, g) => list(50, (j) => draw.normal() + 8 * g * (j === 3))],
    ["sixteen on a grid", list(16, (g) => g), (draw, g) => [draw.normal() + 9 * (g % 4), draw.normal() + 9 * (g >> 2)]],
    ["three in more columns than rows", [0, 1, 2], (draw, g) => list(700, (j) => draw.normal() + (j % 3 === g))],
  ])("finds %s", (_, groups, row) => {
    const sample = mixed(600, groups, row);
    const model = fitClusters(sample.x);
    expect(model.sizes).toHaveLength(new Set(groups).size);
    expect(agreementOfKept(model, sample)).toBeGreaterThan(0.98);
    expect(model.sizes.reduce((sum, size) => sum + size)).toBeGreaterThan(570);
  });

  test.each([undefined, 2])("splits the banknotes by forgery, with clusters: %s", (clusters) => {
    const notes = rowsOf(readFileSync("test/fixtures/swissbank.csv", "utf8")).slice(1);
    const model = fitClusters(
      notes.map((row) => row.slice(0, 6).map(Number)),
      { clusters },
    );
    const found = model.predict(notes.map((row) => row.slice(0, 6).map(Number)));
    expect(model.sizes).toHaveLength(2);
    // The genuine notes are the larger cluster, as some forgeries of a second kind are trimmed.
    expect(notes.filter((row, i) => found[i] >= 0 && found[i] !== Number(row[6])).length).toBeLessThanOrEqual(1);
    expect(found.filter((cluster) => cluster < 0).length).toBeLessThanOrEqual(20);
  });

  test("finds the species of iris, whichever flower is left out", () => {
    const iris = dataSet("iris");
    for (let row = 0; row < 150; row += 30) {
      const model = fitClusters(iris.x.toSpliced(row, 1), { clusters: 3 });
      expect(agreementOfKept(model, iris)).toBeGreaterThan(0.85);
    }
  });

  test("where groups touch, neither the seed nor the order of the rows has a say", () => {
    const { x } = dataSet("iris");
    const expected = fitClusters(x).predict(x);
    for (let seed = 0; seed < 4; seed++)
      expect(fitClusters(seed % 2 ? x.toReversed() : x, { seed }).predict(x)).toEqual(expected);
  });
});

describe("ordinary data", () => {
  // Dummies are groups of their own.
  test.each(kindsWhere((_, name) => !/groups|dummies/.test(name)))("%s are one cluster", (name) => {
    const { x } = ordinarySample(name, 300, 4);
    const model = fitClusters(x);
    const coded = x.filter((row) => name.includes("code") && row.some((value) => Math.abs(value) > 900));
    expect(model.sizes).toHaveLength(1);
    expect(model.sizes[0]).toBeGreaterThan(0.85 * (x.length - coded.length));
    expect([...model.predict(coded)]).toEqual(coded.map(() => -1));
  });

  test("the tail of very skewed columns is kept, and their centre is the median", () => {
    const model = fitClusters(ordinarySample("very skewed", 2000, 3).x);
    expect(model.sizes[0]).toBeGreaterThan(1990);
    for (const value of model.centers[0]) expect(Math.abs(Math.log(value))).toBeLessThan(0.2);
    expect([
      ...model.predict([
        [1, 1, 100],
        [1, 1, -999],
      ]),
    ]).toEqual([0, -1]);
  });

  test.each([
    ["two groups", 2, 3],
    ["three groups", 3, 6],
    ["ten groups", 10, 1],
  ])("%s are found", (name, count, columns) => {
    expect(fitClusters(ordinarySample(name, 500, columns).x).sizes).toHaveLength(count);
  });
});

describe("the model", () => {
  const { x } = mixed(200, [0, 0, 0, 1], (draw, g) => [draw.normal() + 10 * g]);
  const [left, right] = [x.filter(([value]) => value < 5), x.filter(([value]) => value > 5)];

  test("has spatial medians as centres, the largest cluster first", () => {
    const { centers, sizes } = fitClusters(x, { trim: 0 });
    expect(sizes).toEqual([150, 50]);
    expect(centers).toEqual([left, right].map((rows) => [expect.closeTo(spatialMedian(rows)[0], 9)]));
  });

  test("gives the spatial depth in a point's own cluster less that in the next", () => {
    const overlapping = mixed(200, [0, 1], (draw, g) => [draw.normal() + 3 * g, draw.normal()]).x;
    const model = fitClusters(overlapping, { clusters: 2, trim: 0 });
    const found = model.predict(overlapping);
    const depths = [0, 1].map((k) =>
      spatialDepth(
        overlapping,
        overlapping.filter((_, i) => found[i] === k),
        { standardize: "covariance" },
      ),
    );
    // The clusters' metrics are resistant ones, and so not quite their covariances.
    const errors = model
      .relativeDepth(overlapping)
      .map((depth, i) => depth - depths[found[i]][i] + depths[1 - found[i]][i]);
    expect(mean(errors.map(Math.abs))).toBeLessThan(0.02);
  });

  test("trims the share that is asked for, and with 0 no point however far", () => {
    expect(
      fitClusters(x, { trim: 0.1 })
        .predict(x)
        .filter((cluster) => cluster < 0),
    ).toHaveLength(20);
    expect(fitClusters(x, { trim: 0 }).predict([[1e90]])[0]).toBeGreaterThanOrEqual(0);
    expect([...fitClusters(x).predict([[1e90], [0]])]).toEqual([-1, 0]);
  });

  test("gives as many clusters as are asked for, of few rows or of one cloud", () => {
    expect([...fitClusters([[0], [1], [10], [11]], { clusters: 2 }).predict([[0], [1], [10], [11]])]).toEqual([
      0, 0, 1, 1,
    ]);
    expect(Math.min(...fitClusters(ordinarySample("normal", 200, 2).x, { clusters: 4 }).sizes)).toBeGreaterThan(4);
    expect(fitClusters([[1, 2]]).centers).toEqual([[1, 2]]);
    expect(() => fitClusters([[1], [2]], { clusters: 3 })).toThrow("2 rows cannot make 3 clusters");
  });

  test("reads a frame by its names, and gives a row with a gap no cluster", () => {
    const model = fitClusters([...x.map(([size], id) => ({ id, size, kind: "a" })), { id: 200, size: null }]);
    expect(model.names).toEqual(["size"]);
    expect([...model.predict([{ size: 10 }, { size: "NA" }])]).toEqual([1, NaN]);
  });

  const { output } = workspace();

  test("the command adds what the library gives, as train and predict do", async () => {
    const { x: iris } = dataSet("iris");
    const model = fitClusters(iris, { clusters: 3 });
    const rows = objectsOf(await output(["cluster", dataFile("iris"), "--clusters", "3", "--json"]));
    expect(rows.map((row) => row.cluster)).toEqual([...model.predict(iris)]);
    expect(rows.map((row) => row.relative_depth)).toEqual([...model.relativeDepth(iris)]);
    await output(["train", dataFile("iris"), "--kind", "clusters", "--clusters", "3", "--out", "clusters.json"]);
    expect(objectsOf(await output(["predict", "clusters.json", dataFile("iris"), "--json"]))).toEqual(rows);
  });
});
