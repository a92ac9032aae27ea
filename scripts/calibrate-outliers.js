// Simulates findOutliers with method "mcd" on normal data, and prints a Markdown table: the share of rows flagged
// over the false-alarm rate asked for, and how often a far cluster of a fifth of the rows is flagged whole.
// Usage: node scripts/calibrate-outliers.js [--rows 50,1000] [--columns 2,10] [--total 100000]
import { parseArgs } from "node:util";
import { findOutliers } from "datadepth";
import { printHeader, printRow } from "../bench/harness/report.js";
import { sample } from "../bench/harness/samples.js";

const { values: flags } = parseArgs({
  options: {
    rows: { type: "string", default: "50,200,2000,100000" },
    columns: { type: "string", default: "2,5,10" },
    total: { type: "string", default: "100000" },
  },
});
const RATES = [0.05, 0.01, 0.001];
/** The cluster lies this many times as far out as the edge of the clean rows, and has these spreads. */
const CLUSTER_DISTANCE = 3;
const CLUSTER_SPREADS = [1, 0.3, 0];

const average = (runs, value) => Array.from({ length: runs }, (_, i) => value(i + 1)).reduce((a, b) => a + b) / runs;

function flaggedOverRate(rows, columns, runs, falseAlarmRate) {
  const flagged = (seed) =>
    findOutliers(sample(rows, columns, { seed }), { falseAlarmRate, method: "mcd" }).indices.length;
  return (average(runs, flagged) / rows / falseAlarmRate).toFixed(2);
}

function clusterFound(rows, columns, runs, spread) {
  const size = rows / 5;
  const shift = (CLUSTER_DISTANCE * (Math.sqrt(columns) + 2)) / Math.sqrt(columns);
  const found = (seed) => {
    const points = sample(rows, columns, { seed });
    points.data.subarray(0, size * columns).forEach((value, cell) => (points.data[cell] = spread * value + shift));
    return Number(findOutliers(points, { method: "mcd" }).indices[size - 1] === size - 1);
  };
  return `${Math.round(100 * average(Math.min(runs, 50), found))}%`;
}

printHeader(
  "Rows",
  "Columns",
  ...RATES.map((rate) => `At ${rate}`),
  ...CLUSTER_SPREADS.map((size) => `Spread ${size}`),
);
for (const rows of flags.rows.split(",").map(Number)) {
  for (const columns of flags.columns.split(",").map(Number)) {
    const runs = Math.ceil(flags.total / rows);
    const ratios = RATES.map((rate) => flaggedOverRate(rows, columns, runs, rate));
    printRow(rows, columns, ...ratios, ...CLUSTER_SPREADS.map((spread) => clusterFound(rows, columns, runs, spread)));
  }
}
