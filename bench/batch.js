// Times the pool and the command, each beside its yardstick in the same run, and prints a Markdown table.
// Usage: npm run bench:batch -- [pool] [start] [stream] [memory] [--rows 5000000]
import { deepStrictEqual, ok } from "node:assert";
import { appendFileSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { fitDepth } from "datadepth";
import { createPool } from "datadepth/parallel";
import { parquetWriteFile } from "hyparquet-writer";
import { runNode } from "./harness/node.js";
import { figure, printHeader, printRow } from "./harness/report.js";
import { sample, toRows, twoClasses } from "./harness/samples.js";
import { medianTimes } from "./harness/timing.js";

const { values: flags, positionals: filters } = parseArgs({
  allowPositionals: true,
  options: { rows: { type: "string", default: "5000000" } },
});
const rows = Number(flags.rows);
const ofProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const command = ofProject("dist/cli/main.js");
const folder = mkdtempSync(join(tmpdir(), "datadepth-bench-"));
const node = (...args) => runNode(args, folder);

function report(task, beside, [ours, theirs], unit, { atMost, atLeast }) {
  const ratio = atMost ? ours / theirs : theirs / ours;
  const target = atMost ? `at most ${atMost}×` : `at least ${atLeast}× as fast`;
  const verdict = (atMost ? ratio <= atMost : ratio >= atLeast) ? "met" : "missed";
  const cells = [task, `${figure(ours)} ${unit}`, beside, `${figure(theirs)} ${unit}`, `${figure(ratio)}×`];
  printRow(...cells, `${target}: ${verdict}`);
}

const NAMES = ["id", "a", "b", "c", "d", "site", "class"];
/** The rows repeat after so many, but for their ids. */
const DISTINCT_ROWS = 100_000;

/** Four numbers, one in twenty of them a gap, a category and a class. */
function drawRows(length) {
  const { x, labels } = twoClasses(Math.min(length, DISTINCT_ROWS), 4);
  return toRows(x).map((row, i) => [
    ...Array.from(row, (value, j) => ((7 * i + j) % 20 === 0 ? null : Number(value.toFixed(4)))),
    ["north", "south", "east", "west", "coast"][(i + labels[i]) % 5],
    ["no", "yes"][labels[i]],
  ]);
}

/** Writes a CSV file, and trains model.json on its first rows. */
function writeTable(name, length) {
  const tails = drawRows(length).map((row) => `${row}\n`);
  const part = (first, size) => tails.slice(0, size).map((tail, i) => `r${first + i},${tail}`);
  for (const file of [name, "train.csv"]) writeFileSync(join(folder, file), `${NAMES}\n`);
  for (let first = 0; first < length; first += tails.length)
    appendFileSync(join(folder, name), part(first, length - first).join(""));
  appendFileSync(join(folder, "train.csv"), part(0, 1000).join(""));
  node(command, "train", "train.csv", "--label", "class", "--method", "lda", "--out", "model.json");
}

/** The same rows as Parquet, in row groups of 100,000. */
function writeParquet(name, length) {
  const drawn = drawRows(length);
  const columnData = NAMES.map((name, j) => ({
    name,
    type: j >= 1 && j <= 4 ? "DOUBLE" : "STRING",
    data: Array.from({ length }, (_, i) => (j === 0 ? `r${i}` : drawn[i % drawn.length][j - 1])),
  }));
  parquetWriteFile({ filename: join(folder, name), columnData, rowGroupSize: DISTINCT_ROWS });
}

const predict = (name) => [command, "predict", "model.json", name, "--out", `${name}.out`];

const tasks = {
  async pool() {
    const model = fitDepth(sample(20_000, 10), { notion: "spatial" });
    const trial = sample(1000, 10, { seed: 2 });
    const [pace] = await medianTimes([() => model.depth(trial)]);
    const points = sample(Math.ceil(1500 / pace) * 1000, 10, { seed: 3 });
    const results = [];
    const pools = [2, 1].map((workers) => createPool({ workers }));
    for (const pool of pools) await pool.depth(model, trial);
    const times = await medianTimes(
      pools.map((pool, i) => async () => (results[i] = await pool.depth(model, points))),
      { rounds: 5 },
    );
    deepStrictEqual(...results);
    report("Spatial depth on two running workers", "one worker", times, "ms", { atLeast: 1.8 });
  },

  async start() {
    writeTable("small.csv", 150);
    const labelled = ["small.csv", "--label", "class"];
    const jobs = {
      "`predict` with LDA": ["predict", "model.json", "small.csv"],
      "`depth`": ["depth", "small.csv"],
      "`train` with LDA": ["train", ...labelled, "--method", "lda"],
      "`evaluate` with LDA": ["evaluate", ...labelled, "--method", "lda"],
      "`train` with auto": ["train", ...labelled],
      "`evaluate` with auto": ["evaluate", ...labelled],
    };
    const runs = Object.values(jobs).map((args) => node.bind(null, command, ...args));
    const [bare, ...times] = await medianTimes([() => node("-e", "0"), ...runs], { rounds: 7 });
    for (const [i, name] of Object.keys(jobs).entries())
      report(`${name}, 150 rows`, "`node -e 0`", [times[i], bare], "ms", { atMost: 4 });
  },

  async stream() {
    writeTable("large.csv", rows);
    writeParquet("large.parquet", rows);
    const rewrite = [ofProject("bench/baselines/rewrite-csv.js"), "large.csv", "rewritten.csv"];
    const runs = [rewrite, predict("large.csv"), predict("large.parquet")].map((args) => () => node(...args));
    const [theirs, csv, parquet] = await medianTimes(runs, { rounds: 1 });
    deepStrictEqual(...["large.csv", "rewritten.csv"].map((name) => statSync(join(folder, name)).size));
    const [fromCsv, fromParquet] = ["csv", "parquet"].map((form) => readFileSync(join(folder, `large.${form}.out`)));
    ok(fromCsv.equals(fromParquet), "CSV and Parquet give different rows");
    let lines = 0;
    for (let end = 0; (end = fromCsv.indexOf(10, end) + 1) > 0;) lines++;
    deepStrictEqual(lines, rows + 1);
    const task = `\`predict\` with LDA, ${figure(rows)} rows`;
    report(`${task} of CSV`, "papaparse, read and rewrite", [csv, theirs], "ms", { atMost: 1.3 });
    report(`${task} of Parquet`, "the same, of CSV", [parquet, theirs], "ms", { atMost: 0.65 });
  },

  memory() {
    // It samples its own size, as a child's maxRSS starts from this process's.
    const hook = `data:text/javascript,import { isMainThread } from "node:worker_threads"; let peak = 0;
      setInterval(() => (peak = Math.max(peak, process.memoryUsage.rss())), 10).unref();
      if (isMainThread) process.on("exit", () => console.log(peak / 2 ** 20));`;
    for (const [form, write] of Object.entries({ CSV: writeTable, Parquet: writeParquet })) {
      const peaks = [rows, rows / 5].map((length) => {
        write("large", length);
        return parseFloat(node("--import", hook, ...predict("large")));
      });
      const task = `Peak memory of \`predict\`, ${figure(rows)} rows of ${form}`;
      report(task, `${figure(rows / 5)} rows`, peaks, "MiB", { atMost: 1.5 });
    }
  },
};

try {
  console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.version}\n`);
  printHeader("Task", "datadepth", "Beside", "Its figure", "Ratio", "Target");
  for (const name of filters.length > 0 ? filters : Object.keys(tasks)) await tasks[name]();
} finally {
  rmSync(folder, { recursive: true });
}
