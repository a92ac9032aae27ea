// The problems behind the published tables. Each is a function from a run's number to { train, test }, both of the form
// { x, labels }. A run's rows depend on its number alone, so every classifier meets the same ones.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { randomLcg, randomNormal } from "d3-random";
import Papa from "papaparse";

/** A run's own uniform and normal draws. */
export function randomness(run) {
  // The generator is linear, so seeds in a row would give related runs.
  const uniform = randomLcg(createHash("sha256").update(String(run)).digest().readUInt32LE());
  return { uniform, normal: randomNormal.source(uniform)() };
}

export function readDataSet(name) {
  const text = readFileSync(new URL(`../examples/data/${name}.csv`, import.meta.url), "utf8");
  const rows = Papa.parse(text, { skipEmptyLines: true }).data.slice(1);
  return { x: rows.map((row) => row.slice(0, -1).map(Number)), labels: rows.map((row) => row.at(-1)) };
}

/** Random partitions that train on `rows` rows in all or `perClass` of each class, and test on `tested` or the rest. */
export function partitions({ x, labels }, { rows = Infinity, perClass = Infinity, tested = Infinity }) {
  const take = (chosen) => ({ x: chosen.map((i) => x[i]), labels: chosen.map((i) => labels[i]) });
  return (run) => {
    const { uniform } = randomness(run);
    const keys = labels.map(uniform);
    const taken = new Map(labels.map((label) => [label, 0]));
    const [train, test] = [[], []];
    for (const i of [...labels.keys()].sort((a, b) => keys[a] - keys[b])) {
      const trains = train.length < rows && taken.get(labels[i]) < perClass;
      if (trains) taken.set(labels[i], taken.get(labels[i]) + 1);
      (trains ? train : test).push(i);
    }
    return { train: take(train), test: take(test.slice(0, tested)) };
  };
}

const fixedSplit = { train: readDataSet("synthetic-train"), test: readDataSet("synthetic-test") };

export const realData = {
  vowel: partitions(readDataSet("vowel"), { rows: 338, tested: 333 }),
  diabetes: partitions(readDataSet("diabetes"), { rows: 100 }),
  biomedical: partitions(readDataSet("biomedical"), { rows: 100 }),
  synthetic: () => fixedSplit,
  crabs: partitions(readDataSet("crabs"), { perClass: 40 }),
  iris: partitions(readDataSet("iris"), { perClass: 40 }),
  salmon: partitions(readDataSet("salmon"), { perClass: 40 }),
};

/** Christmann's four regions of the square: a corner, a disc, a ring and the rest. */
export function christmann(run) {
  const { uniform } = randomness(run);
  function region([a, b]) {
    if (b - a > 0.758) return 1;
    const square = a * a + b * b;
    return square <= 0.15 ? 2 : square <= 0.75 ? 3 : 4;
  }
  function draw(length) {
    const x = Array.from({ length }, () => [2 * uniform() - 1, 2 * uniform() - 1]);
    return { x, labels: x.map(region) };
  }
  return { train: draw(300), test: draw(700) };
}

/** Draws `rows[k]` training rows and `tested[k]` test rows from each of `populations`. */
export function simulation(populations, rows, tested = populations.map(() => 500)) {
  return (run) => {
    const { normal } = randomness(run);
    const draw = (sizes) => ({
      x: populations.flatMap((population, k) => population.draw(sizes[k], normal)),
      labels: sizes.flatMap((size, k) => Array(size).fill(k)),
    });
    return { train: draw(rows), test: draw(tested) };
  };
}

/** A function of a cell and its row that multiplies the cells of a random tenth of so many rows by 1 + 20·N(0, 1). */
export function wildRows(rows, run) {
  const { normal, uniform } = randomness(-1 - run);
  const keys = Array.from({ length: rows }, uniform);
  const edge = keys.toSorted((a, b) => a - b)[Math.round(rows / 10)];
  return (cell, i) => (keys[i] < edge ? cell * (1 + 20 * normal()) : cell);
}
