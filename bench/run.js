// Times each task through the public API beside its rivals, and prints a Markdown table.
// Usage: npm run bench -- [filter] [--data rounded|scale|heavy|correlated|clustered] [--no-r]
//
// Each file in tasks/ exports a list of { name, prepare(shape) }. `prepare` makes the data and returns
//   { run, queries?, rivals: [{ name, run | r | python, queries?, agree, must?, aim? }] }
// where `run` returns numbers, `r` and `python` are the arguments of timeInR and timeInPython, and times are divided by
// `queries`. --no-r leaves out the rivals in both languages.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { hasPythonPackage, timeInPython } from "./harness/python.js";
import { hasRPackage, timeInR } from "./harness/r.js";
import { duration, figure, printHeader, printRow } from "./harness/report.js";
import { medianTimes } from "./harness/timing.js";

const { values: flags, positionals: filters } = parseArgs({
  allowPositionals: true,
  options: { data: { type: "string", default: "normal" }, "no-r": { type: "boolean" } },
});

async function timeInJs(run) {
  const values = run();
  // The first quarter of a second lets V8 optimise.
  await medianTimes([run], { rounds: 1, duration: 250 });
  const [milliseconds] = await medianTimes([run], { rounds: 5, duration: 1000, limit: 5000 });
  return { milliseconds, values };
}

const target = (wanted, ratio) => (wanted ? `${figure(wanted)}× ${ratio >= wanted ? "met" : "missed"}` : "");

async function compare(task) {
  const { run, queries = 1, rivals } = await task.prepare(flags.data);
  const ours = await timeInJs(run);
  const time = ours.milliseconds / queries;
  for (const rival of rivals) {
    const isMissing = () => (rival.r ? !hasRPackage(rival.r.library) : !hasPythonPackage(rival.python.library));
    if ((rival.r || rival.python) && (flags["no-r"] || isMissing())) {
      printRow(task.name, duration(time), rival.name, "not run", "", "", "");
      continue;
    }
    const theirs = rival.r ? timeInR(rival.r) : rival.python ? timeInPython(rival.python) : await timeInJs(rival.run);
    const theirTime = theirs.milliseconds / (rival.queries ?? queries);
    const fault = theirs.values.length > 0 ? rival.agree(ours.values, theirs.values) : "it gave no values";
    const ratio = theirTime / time;
    const verdict = fault
      ? [`no ratio: ${fault}`, "", ""]
      : [`${figure(ratio)}×`, target(rival.must, ratio), target(rival.aim, ratio)];
    printRow(task.name, duration(time), rival.name, duration(theirTime), ...verdict);
    if (fault) process.exitCode = 1;
  }
}

const files = readdirSync(new URL("tasks", import.meta.url));
const tasks = (await Promise.all(files.map((file) => import(`./tasks/${file}`)))).flatMap((module) => module.default);
const chosen = tasks.filter(({ name }) => filters.every((filter) => name.toLowerCase().includes(filter.toLowerCase())));
if (chosen.length === 0) {
  console.error(`No task matches. The tasks are:\n${tasks.map(({ name }) => `  ${name}`).join("\n")}`);
  process.exit(2);
}

console.log(`${cpus()[0].model}, Node ${process.version}, ${flags.data} data\n`);
printHeader("Task", "datadepth", "Beside", "Its time", "Ratio", "Must reach", "Aim");
for (const task of chosen) await compare(task);
