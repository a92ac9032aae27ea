// The other ways to run a job. Each opens to `{ time(name, problem, count), close() }`, where `time` gives milliseconds,
// or nothing for a feature that the interface does not have.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createPool } from "datadepth/parallel";
import { buildSync } from "esbuild";
import { kinds } from "../../dist/kinds.js";
import { operations } from "../../dist/operations.js";
import { launchChromium } from "../../test/browser/browsers.js";
import { runNode } from "../harness/node.js";
import { firstRows, toRows } from "../harness/samples.js";
import { features } from "./features.js";
import { frameForms, objectsOf } from "./frames.js";
import { time } from "./job.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** The named functions, such as `halfspaceDepth`, which make no model. */
function openFunction() {
  return {
    time(name, { data, firstPoints }, count) {
      const { notion, ...options } = features[name].options ?? {};
      const named = notion && Object.values(operations).find((operation) => operation.notion === notion);
      const points = named && firstPoints(count);
      return named && time(() => named.call(points, data, options));
    },
    close() {},
  };
}

async function openPool() {
  const pool = createPool({ workers: 1 });
  // Starts its worker.
  await pool.fitDepth([[0]]);
  return {
    time(name, problem, count) {
      const { method, argumentsOf, fit, score } = features[name];
      const given = argumentsOf(problem);
      if (!fit) return time(() => pool[method](...given));
      const points = problem.firstPoints(count);
      return time(async () => pool[score](await pool[method](...given), points));
    },
    close: () => pool.close(),
  };
}

/** A model takes two commands, `train` and `predict`. */
function openCommand() {
  const folder = mkdtempSync(join(tmpdir(), "datadepth-survey-"));
  const run = (...args) => runNode([here("../../dist/cli/main.js"), ...args], folder);
  function write(file, points, { labels, recipe }) {
    const objects = recipe.shape in frameForms ? objectsOf(points) : undefined;
    const names = objects ? Object.keys(objects[0]) : Array.from({ length: points.columns }, (_, j) => `x${j}`);
    const lines = (objects?.map(Object.values) ?? toRows(points)).map((row, i) => `${row},${labels[i] ?? 0}`);
    writeFileSync(join(folder, file), [`${names},class`, ...lines].join("\n"));
  }
  let written;
  return {
    time(name, problem, count) {
      const { kind, command, options = {} } = features[name];
      if (!kind && !command) return undefined;
      if (written !== problem) write("data.csv", problem.x, problem);
      written = problem;
      if (command) return time(() => run(...command, "data.csv"));
      write("points.csv", firstRows(problem.points, count), problem);
      const flags = Object.entries(options).map(([key, value]) =>
        value === true ? `--${key}` : `--${key}=${typeof value === "string" ? value : JSON.stringify(value)}`,
      );
      const kindName = Object.keys(kinds).find((other) => kinds[other] === kind);
      const role = kindName === "regression" ? "--response=class" : "--label=class";
      return time(() => {
        run("train", "data.csv", `--kind=${kindName}`, role, "--out=model.json", ...flags);
        run("predict", "model.json", "points.csv", "--workers=1");
      });
    },
    close: () => rmSync(folder, { recursive: true }),
  };
}

async function openBrowser() {
  const browser = await launchChromium();
  const page = await browser.newPage();
  const { outputFiles } = buildSync({ entryPoints: [here("job.js")], bundle: true, globalName: "job", write: false });
  await page.addScriptTag({ content: outputFiles[0].text });
  let made;
  return {
    async time(name, problem, count) {
      if (made !== problem) await page.evaluate(`void (problem = job.makeProblem(${JSON.stringify(problem.recipe)}))`);
      made = problem;
      return page.evaluate(`job.timeJob("${name}", problem, ${count})`);
    },
    close: () => browser.close(),
  };
}

export const interfaces = { function: openFunction, pool: openPool, command: openCommand, browser: openBrowser };
