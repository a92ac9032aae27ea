// Compares findOutliers with scikit-learn's detectors on labelled tables, and prints the table of docs/outliers.md.
// Usage: node reproduce/outliers.js FOLDER
//
// The folder has a .csv.gz for each table, with a header, and 1 in the last column for an outlier. Each method is fitted
// to all the rows without that column. The rivals need scikit-learn under the interpreter that PYTHON names.
import { openAsBlob, readdirSync } from "node:fs";
import { join } from "node:path";
import { findOutliers, toPoints } from "datadepth";
import { readTable } from "datadepth/table";
import { hasPythonPackage, timeInPython } from "../bench/harness/python.js";
import { medianTimes } from "../bench/harness/timing.js";
import { mean } from "./classifiers.js";
import { markdownTable } from "./record.js";

const setup = `
import warnings; warnings.simplefilter("ignore")
from sklearn.covariance import MinCovDet
from sklearn.ensemble import IsolationForest
from sklearn.neighbors import LocalOutlierFactor, NearestNeighbors
from sklearn.preprocessing import scale`;

/** Each gives the rows' scores. The forest flags those over 0.5, and LOF those over 1.5. */
const rivals = {
  IsolationForest: { code: "-IsolationForest(random_state=1).fit(x).score_samples(x)", cutoff: 0.5 },
  LOF: { code: "-LocalOutlierFactor().fit(scale(x)).negative_outlier_factor_", cutoff: 1.5 },
  "k-NN": { code: "NearestNeighbors(n_neighbors=5).fit(scale(x)).kneighbors()[0][:, -1]" },
  MinCovDet: { code: "MinCovDet(random_state=1).fit(x).mahalanobis(x)" },
};

function judge({ scores, cutoff, milliseconds }, truth) {
  const [good, bad] = [0, 1].map((label) => Array.from(scores).filter((_, i) => truth[i] === label));
  const flagged = (list) => (cutoff === undefined ? NaN : mean(list.map((score) => Number(score > cutoff))));
  const auc = mean(bad.map((odd) => mean(good.map((score) => (1 + Math.sign(odd - score)) / 2))));
  return { auc, falseAlarms: flagged(good), found: flagged(bad), milliseconds };
}

async function measure(path) {
  const { frame } = await readTable(await openAsBlob(path));
  const names = Object.keys(frame);
  const [x, truth] = [toPoints(frame, names.slice(0, -1)), Array.from(frame[names.at(-1)], Number)];
  const results = {};
  for (const method of ["auto", "mcd"]) {
    const [milliseconds] = await medianTimes([() => findOutliers(x, { method })]);
    results[`"${method}"`] = judge({ ...findOutliers(x, { method }), milliseconds }, truth);
  }
  for (const [name, { code, cutoff }] of hasRivals ? Object.entries(rivals) : []) {
    const { values, milliseconds } = timeInPython({ inputs: { x }, setup, code });
    results[name] = judge({ scores: values, cutoff, milliseconds }, truth);
  }
  return results;
}

const [folder] = process.argv.slice(2);
const hasRivals = hasPythonPackage("sklearn");
const files = readdirSync(folder).filter((file) => file.endsWith(".csv.gz"));
const tables = [];
for (const file of files) tables.push(await measure(join(folder, file)));

const methods = Object.keys(tables[0]);
const percent = (share) => (Number.isNaN(share) ? "" : `${(100 * share).toFixed(1)}%`);
const summary = (title, key, show) => [title, ...methods.map((name) => show(tables.map((table) => table[name][key])))];
const rows = [
  ...tables.map((table, t) => [files[t].split(".")[0], ...methods.map((name) => table[name].auc.toFixed(3))]),
  summary("Mean AUC", "auc", (values) => mean(values).toFixed(3)),
  summary("Good rows flagged, mean", "falseAlarms", (values) => percent(mean(values))),
  summary("Good rows flagged, most", "falseAlarms", (values) => percent(Math.max(...values))),
  summary("Outliers flagged, mean", "found", (values) => percent(mean(values))),
  summary("Seconds in all", "milliseconds", (values) => ((mean(values) * values.length) / 1000).toFixed(2)),
];
console.log(markdownTable(["", ...methods], rows));
