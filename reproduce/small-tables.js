// Compares "auto" with other libraries' defaults on small tables and simulations, as they are and with a
// tenth of the training rows wild. It prints the table of docs/choosing-a-classifier.md.
// Usage: node reproduce/small-tables.js [words] [--resume], as for run.js. It needs R with ddalpha, MASS, robustbase and jsonlite.
import { execFileSync } from "node:child_process";
import { parseArgs } from "node:util";
import { mean, ours, percentWrong, svm } from "./classifiers.js";
import { partitions, randomness, wildRows } from "./problems.js";
import { markdownTable, matches, runCells } from "./record.js";

const RUNS = 5;
const { values: flags, positionals: words } = parseArgs({
  allowPositionals: true,
  options: { resume: { type: "boolean" } },
});

/** The value of R code that reads `input`. What the code prints on its way is dropped. */
function inR(code, input = {}) {
  const script = `input <- jsonlite::fromJSON(file("stdin")); set.seed(1)
    invisible(capture.output(result <- suppressWarnings(suppressMessages({ ${code} }))))
    cat(jsonlite::toJSON(result, digits = NA))`;
  const env = { ...process.env, OPENBLAS_NUM_THREADS: "1" };
  return JSON.parse(execFileSync("Rscript", ["-e", script], { input: JSON.stringify(input), env, maxBuffer: 1e8 }));
}

/** Partitions of an R data frame whose last column is the class: 70% of the rows to train on, but at most 400. */
function fromR(frame) {
  let problem;
  function load() {
    const rows = inR(`library(ddalpha); unname(data.matrix(na.omit(${frame})))`);
    const set = { x: rows.map((row) => row.slice(0, -1)), labels: rows.map((row) => row.at(-1)) };
    return partitions(set, { rows: Math.min(Math.round(0.7 * rows.length), 400), tested: 1000 });
  }
  return (run) => (problem ??= load())(run);
}

/** 300 training rows and 1,000 test rows, with the classes in turn. */
const simulated = (classes, drawRow) => (run) => {
  const random = randomness(run);
  const [train, test] = [300, 1000].map((length) => {
    const labels = Array.from({ length }, (_, i) => i % classes);
    return { x: labels.map((k) => drawRow(k, random)), labels };
  });
  return { train, test };
};
const row = (length, cell) => Array.from({ length }, (_, j) => cell(j));
const wave = (peak, j) => Math.max(6 - Math.abs(j - peak), 0);

// One set from each of ddalpha's sources, but for those that the defaults were developed on, and for uscrime_SvsN,
// which has too few rows of one class for ddalpha.
const DDALPHA_SETS =
  `baby banknoten bloodtransfusion cloud cricket_CvsP diabetes gemsen_MvsF groessen_MvsF haberman heart
  hemophilia indian_liver_patient_1vs2 irish_ed_MvsF kidney plasma_retinol_MvsF socmob_IvsNI tae tennis_MvsF tips_DvsN
  vertebral_column veteran_lung_cancer`.split(/\s+/);

const problems = {
  ...Object.fromEntries(DDALPHA_SETS.map((name) => [`ddalpha ${name}`, fromR(`getdata("${name}")`)])),
  "MASS cats": fromR("MASS::cats[c(2, 3, 1)]"),
  "datasets infert": fromR("infert[c(2, 3, 4, 6, 5)]"),
  "robustbase vaso": fromR("robustbase::vaso"),
  // The first three are Breiman's (1996).
  "simulated twonorm": simulated(2, (k, { normal }) => row(20, () => normal() + (4 * k - 2) / Math.sqrt(20))),
  "simulated ringnorm": simulated(2, (k, { normal }) =>
    row(20, () => (k ? normal() + 1 / Math.sqrt(20) : 2 * normal())),
  ),
  "simulated waveform": simulated(3, (k, { normal, uniform }) => {
    const [mix, peaks] = [uniform(), [6, 10, 14].toSpliced(k, 1)];
    return row(21, (j) => mix * wave(peaks[0], j) + (1 - mix) * wave(peaks[1], j) + normal());
  }),
  "simulated moons": simulated(2, (k, { normal, uniform }) => {
    const angle = Math.PI * (uniform() + k);
    return [Math.cos(angle) + k + 0.25 * normal(), Math.sin(angle) + k / 2 + 0.25 * normal()];
  }),
  "simulated t3": simulated(3, (k, { normal }) => {
    const divisor = Math.sqrt(mean(row(3, () => normal() ** 2)));
    return row(6, (j) => (normal() * (1 + k / 2)) / divisor + 2 * Number(j % 3 === k));
  }),
};

function withWildRows({ train, test }, run) {
  const spoil = wildRows(train.x.length, run);
  return { train: { ...train, x: train.x.map((cells, i) => cells.map((cell) => spoil(cell, i))) }, test };
}

const byR = (code) => (problem) =>
  inR(`x <- input$train$x; y <- input$train$labels; new <- input$test$x; ${code}`, problem).map(Number);

const classifiers = {
  auto: ours(),
  ddalpha: byR("library(ddalpha); unlist(ddalpha.classify(ddalpha.train(data.frame(x, y)), new))"),
  LDA: byR("as.character(predict(MASS::lda(x, y), new)$class)"),
  SVM: svm("RBF", [{}]),
};

const names = Object.keys(problems);
const columns = ["", ", wild"].flatMap((kind) => Object.keys(classifiers).map((name) => name + kind));
const cells = names.flatMap((name) =>
  columns.map((column) => ({
    key: `${name}: ${column}`,
    runs: RUNS,
    measure(run) {
      const [classifier, isWild] = column.split(", ");
      const problem = problems[name](run);
      return percentWrong(classifiers[classifier](isWild ? withWildRows(problem, run) : problem), problem.test);
    },
  })),
);
const record = runCells(
  cells.filter(({ key }) => matches(key, words)),
  "small-tables",
  flags.resume,
);

const errorsOf = (name) => columns.map((column) => mean(record[`${name}: ${column}`] ?? []));
const meansOf = (chosen) => columns.map((_, c) => mean(chosen.map((name) => errorsOf(name)[c])));
const lines = [
  ...names.map((name) => [name, ...errorsOf(name)]),
  ["**Public data, mean**", ...meansOf(names.filter((name) => !name.startsWith("simulated")))],
  ["**Simulations, mean**", ...meansOf(names.filter((name) => name.startsWith("simulated")))],
  ["**All, mean**", ...meansOf(names)],
];
const cell = (error) => (Number.isNaN(error) ? "" : error.toFixed(1));
console.log(
  markdownTable(
    ["Data", ...columns],
    lines.map(([name, ...errors]) => [name, ...errors.map(cell)]),
  ),
);
