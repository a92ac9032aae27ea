// Compares "auto" with scikit-learn's forest, boosting and tuned SVM on real tables, and prints the table of
// docs/choosing-a-classifier.md.
// Usage: node reproduce/real-tables.js FOLDER [words] [--wild] [--alone]
//
// The folder has a .csv.gz for each table, with the label in "class", and test-rows.json, which lists for each table the
// test rows of each split. other-tables.R writes such a folder. Unless --alone is given, it needs scikit-learn and pandas
// under the interpreter that the variable PYTHON names.
import { execFileSync } from "node:child_process";
import { openAsBlob, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { fitClassifier } from "datadepth";
import { readTable } from "datadepth/table";
import { mean } from "./classifiers.js";
import { wildRows } from "./problems.js";
import { markdownTable, matches } from "./record.js";

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { wild: { type: "boolean" }, alone: { type: "boolean" } },
});
const [folder, ...words] = positionals;

const mapColumns = (frame, change) =>
  Object.fromEntries(Object.entries(frame).map(([name, cells]) => [name, change(cells, name)]));

function split(frame, testRows, run) {
  const tested = new Set(testRows);
  const [train, test] = [false, true].map((wanted) =>
    mapColumns(frame, (cells) => cells.filter((_, i) => tested.has(i) === wanted)),
  );
  if (!flags.wild) return { train, test };
  const spoil = wildRows(train.class.length, run);
  return {
    train: mapColumns(train, (cells, name) =>
      cells instanceof Float64Array && name !== "class" ? cells.map(spoil) : cells,
    ),
    test,
  };
}

function auto({ train, test }) {
  const started = process.cpuUsage();
  const model = fitClassifier(train, "class");
  const predicted = model.predict(test);
  const { user, system } = process.cpuUsage(started);
  const { data, columns } = model.scores(test);
  const truth = [...test.class];
  const chances = truth.map((label, i) =>
    model.classes.includes(label) ? data[i * columns + model.classes.indexOf(label)] : 0,
  );
  return {
    error: 100 * mean(truth.map((label, i) => Number(label !== predicted[i]))),
    logLoss: -mean(chances.map((chance) => Math.log(Math.max(chance, 1e-15)))),
    seconds: (user + system) / 1e6,
  };
}

function rivals(problems) {
  const input = JSON.stringify(problems, (_, value) => (value instanceof Float64Array ? [...value] : value));
  const env = { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" };
  return JSON.parse(
    execFileSync(process.env.PYTHON ?? "python3", [fileURLToPath(new URL("rivals.py", import.meta.url))], {
      input,
      env,
    }),
  );
}

const testRows = JSON.parse(readFileSync(join(folder, "test-rows.json"), "utf8"));
const tables = [];
for (const name of Object.keys(testRows).filter((name) => matches(name, words))) {
  const { frame } = await readTable(await openAsBlob(join(folder, `${name}.csv.gz`)));
  tables.push({ name, problems: testRows[name].map((rows, run) => split(frame, rows, run)) });
}
const problems = tables.flatMap((table) => table.problems);
// Python's import is not timed, so neither is the first compilation here.
auto(problems[0]);
const theirs = flags.alone ? [] : rivals(problems);
const results = new Map(problems.map((problem, p) => [problem, { auto: auto(problem), ...theirs[p] }]));

const names = Object.keys(results.get(problems[0]));
const figures = (table, key) =>
  names.map((name) => mean(table.problems.map((problem) => results.get(problem)[name][key])));
const means = (key) => names.map((_, c) => mean(tables.map((table) => figures(table, key)[c])));
const marked = (values, digits) =>
  values.map((value) =>
    value === Math.min(...values) && values.length > 1 ? `**${value.toFixed(digits)}**` : value.toFixed(digits),
  );
const seconds = (values) => values.map((value) => value.toFixed(2));
console.log(
  markdownTable(
    ["Table", ...names, ...names.map((name) => `${name}, s`)],
    [
      ...tables.map((table) => [
        table.name,
        ...marked(figures(table, "error"), 1),
        ...seconds(figures(table, "seconds")),
      ]),
      ["**Mean**", ...marked(means("error"), 2), ...seconds(means("seconds"))],
      ["**Mean log loss**", ...marked(means("logLoss"), 3), ...names.map(() => "")],
    ],
  ),
);
