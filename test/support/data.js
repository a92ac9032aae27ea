import { readFileSync } from "node:fs";
import { toRows } from "../../bench/harness/samples.js";

export { firstRows, inClasses, sample, toRows, twoClasses } from "../../bench/harness/samples.js";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

/** One of examples/data, whose last column is the class. */
export function dataSet(name) {
  const lines = read(`../../examples/data/${name}.csv`).trim().split("\n").slice(1);
  const rows = lines.map((line) => line.split(","));
  return { x: rows.map((row) => row.slice(0, -1).map(Number)), labels: rows.map((row) => row.at(-1)) };
}

export const cases = (name) => JSON.parse(read(`../cases/${name}.json`));
export const fixture = (name) => JSON.parse(read(`../fixtures/${name}.json`));

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

export function errorRate(model, { x, labels }) {
  return mean(model.predict(x).map((label, i) => Number(label !== labels[i])));
}

/** Depths as the whole counts that they are shares of. */
export const counts = (depths, total) => Array.from(depths, (depth) => Number((depth * total).toFixed(6)));

/** Whole numbers for the oracles, and the decimals that they stand for. */
export const inTenths = (points) => toRows(points).map((row) => row.map((value) => Math.round(10 * value)));
export const tenths = (rows) => rows.map((row) => row.map((value) => value / 10));
