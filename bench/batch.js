// Times the pool and the command, each beside its yardstick in the same run, and prints a Markdown table.
// Usage: npm run bench:batch -- [pool] [start] [stream] [memory] [--rows 10000000]
import { deepStrictEqual } from "node:assert";
import { appendFileSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { fitDepth } from "datadepth";
import { createPool } from "datadepth/parallel";
import { runNode } from "./harness/node.js";
import { figure, printHeader, printRow } from "./harness/report.js";
import { sample, toRows, twoClasses } from "./harness/samples.js";

const { values: flags, positionals: filters } = parseArgs({
  allowPositionals: true,
  options: { rows: { type: "string", default: "10000000" } },
});
const rows = Number(flags.rows);
const ofProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const command = ofProject("dist/cli/main.js");
const folder = mkdtempSync(join(tmpdir(), "datadepth-bench-"));
const node = (...args) => runNode(args, folder);

/** The median milliseconds of each, taken in turns so that a slow spell of the machine falls on all alike. */
async function race(rounds, ...runs) {
  const times = runs.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [i, run] of runs.entries()) {
      const started = performance.now();
      await run();
      times[i].push(performance.now() - started);
    }
  }
  return times.map((list) => list.sort((a, b) => a - b)[rounds >> 1]);
}

function report(task, beside, [ours, theirs], unit, { atMost, atLeast }) {
  const ratio = atMost ? ours / theirs : theirs / ours;
  const target = atMost ? `at most ${atMost}×` : `at least ${atLeast}× as fast`;
  const verdict = (atMost ? ratio <= atMost : ratio >= atLeast) ? "met" : "missed";
  const cells = [task, `${figure(ours)} ${unit}`, beside, `${figure(theirs)} ${unit}`, `${figure(ratio)}×`];
  printRow(...cells, `${target}: ${verdict}`);
}

/** Writes a table of an id, four numbers and a class, and trains model.json on one like it. */
function writeTable(name, length) {
  const { x, labels } = twoClasses(Math.min(length, 100_000), 4);
  const tails = toRows(x).map((row, i) => `${row.map((value) => value.toFixed(4))},${["no", "yes"][labels[i]]}\n`);
  const part = (first, size) => tails.slice(0, size).map((tail, i) => `r${first + i},${tail}`);
  for (const file of [name, "train.csv"]) writeFileSync(join(folder, file), "id,a,b,c,d,class\n");
  for (let first = 0; first < length; first += tails.length)
    appendFileSync(join(folder, name), part(first, length - first).join(""));
  appendFileSync(join(folder, "train.csv"), part(0, 1000).join(""));
  node(command, "train", "train.csv", "--label", "class", "--method", "lda", "--out", "model.json");
}

const predict = (name) => [command, "predict", "model.json", name, "--out", "predicted.csv"];

const tasks = {
  async pool() {
    const model = fitDepth(sample(20_000, 10), { notion: "spatial" });
    const trial = sample(1000, 10, { seed: 2 });
    const [pace] = await race(3, () => model.depth(trial));
    const points = sample(Math.ceil(1500 / pace) * 1000, 10, { seed: 3 });
    const results = [];
    const pools = [2, 1].map((workers) => createPool({ workers }));
    for (const pool of pools) await pool.depth(model, trial);
    const times = await race(5, ...pools.map((pool, i) => async () => (results[i] = await pool.depth(model, points))));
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
    const [bare, ...times] = await race(7, () => node("-e", "0"), ...runs);
    for (const [i, name] of Object.keys(jobs).entries())
      report(`${name}, 150 rows`, "`node -e 0`", [times[i], bare], "ms", { atMost: 4 });
  },

  async stream() {
    writeTable("large.csv", rows);
    const rewrite = [ofProject("bench/baselines/rewrite-csv.js"), "large.csv", "rewritten.csv"];
    const times = await race(
      1,
      () => node(...predict("large.csv")),
      () => node(...rewrite),
    );
    deepStrictEqual(...["large.csv", "rewritten.csv"].map((name) => statSync(join(folder, name)).size));
    report(`\`predict\` with LDA, ${figure(rows)} rows`, "papaparse, read and rewrite", times, "ms", { atMost: 1.5 });
  },

  memory() {
    const hook = 'data:text/javascript,process.on("exit", () => console.log(process.resourceUsage().maxRSS / 1024))';
    const peaks = [rows, rows / 10].map((length) => {
      writeTable("large.csv", length);
      return parseFloat(node("--import", hook, ...predict("large.csv")));
    });
    report(`Peak memory of \`predict\`, ${figure(rows)} rows`, `${figure(rows / 10)} rows`, peaks, "MiB", {
      atMost: 1.5,
    });
  },
};

try {
  console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.version}\n`);
  printHeader("Task", "datadepth", "Beside", "Its figure", "Ratio", "Target");
  for (const name of filters.length > 0 ? filters : Object.keys(tasks)) await tasks[name]();
} finally {
  rmSync(folder, { recursive: true });
}
