import { readFileSync } from "node:fs";
import { mean } from "../support/data.js";
import { kindsWhere, ordinaryKinds, ordinarySample } from "../support/ordinary.js";

export const upTo = (count) => Array.from({ length: count }, (_, i) => i);
export const rowsOf = (kind, rows, columns, seed = 1) => ordinarySample(kind, rows, columns, { seed }).x;
export const asFrame = (rows) => rows.map((row) => Object.fromEntries(row.map((value, j) => ["abcdefgh"[j], value])));
export const cleanKinds = kindsWhere(({ coded, label }) => !coded && !label);

/** The rows of a file in test/fixtures. */
export function table(name) {
  const lines = readFileSync(new URL(`../fixtures/${name}.csv`, import.meta.url), "utf8")
    .trim()
    .split("\n");
  return lines.slice(1).map((line) => line.split(",").map(Number));
}

/** For each column, the value that is so many robust standard deviations up: on the log scale for a skewed kind. */
export function farValues(kind, rows) {
  const [to, from] = ordinaryKinds[kind].skewed ? [Math.log, Math.exp] : [Number, Number];
  return rows[0].map((_, j) => {
    const sorted = Float64Array.from(rows, (row) => to(row[j])).sort();
    const [lower, median, upper] = [0.25, 0.5, 0.75].map((p) => sorted[Math.floor(p * sorted.length)]);
    // Where most values are tied the IQR is 0, and the standard deviation or one step stands in.
    const tied = Math.max(Math.sqrt(mean(sorted.map((value) => value ** 2)) - mean(sorted) ** 2), 1);
    return (deviations) => from(median + deviations * ((upper - lower) / 1.349 || tied));
  });
}

/** The share of the first `count` rows that are flagged. */
export const shareOfFirst = ({ indices }, count) => indices.filter((i) => i < count).length / count;
export const meanOver = (runs, measure) => mean(upTo(runs).map((run) => measure(run + 1)));
