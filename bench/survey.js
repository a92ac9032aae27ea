// Looks for surprises: times every feature across sizes, shapes of data and interfaces, each beside its own easy case.
// Usage: npm run build && node bench/survey.js [feature…] [--columns 1,2,5] [--rows 20,200] [--shapes heavy,ratings,arrow]
//                                              [--through function,pool,command,browser] [--budget milliseconds]
import { parseArgs } from "node:util";
import * as datadepth from "datadepth";
import { figure, printHeader, printRow } from "./harness/report.js";
import { chooseFeatures, features } from "./survey/features.js";
import { interfaces } from "./survey/interfaces.js";
import { makeProblem, MOST_POINTS, shapeNames, suits, time, timeJob } from "./survey/job.js";

const list = (...items) => ({ type: "string", default: items.join() });
const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    columns: list(1, 2, 5, 20, 200),
    rows: list(20, 200, 2000, 20_000, 200_000, 1_000_000),
    shapes: list(...shapeNames),
    through: list(),
    budget: list(100),
  },
});
const itemsOf = (flag) => flags[flag].split(",").filter(Boolean);
/** 320 MB of doubles, of which a problem holds several copies. */
const MOST_CELLS = 4e7;
/** A job scores as many points as take about this long. */
const SCORING_MS = 10;

/**
 * The time to fit and score a first point, or of a call; that of each point in a batch, and of one alone; and for each
 * other way, what it adds to a whole job.
 */
async function measure(name, problem, ways) {
  const result = features[name].fit ? await measureModel(name, problem) : { fit: await timeJob(name, problem, 0) };
  const { count = 0 } = result;
  const direct = ways.length > 0 && (await timeJob(name, problem, count));
  for (const [way, opened] of ways) result[way] = (await opened.time(name, problem, count)) - direct;
  return result;
}

async function measureModel(name, problem) {
  const { fit, score } = features[name];
  let model;
  const first = problem.firstPoints(1);
  const fitTime = await time(() => (model = fit(datadepth, problem))[score](first));
  const alone = await time(() => model[score](first));
  const count = Math.max(2, Math.min(MOST_POINTS, Math.floor(SCORING_MS / alone)));
  const points = problem.firstPoints(count);
  return { fit: fitTime, count, alone, point: (await time(() => model[score](points))) / count };
}

/** The shape on which `key` is largest, and what `show` makes of its value. */
function worst(results, key, show) {
  const [shape, result] = results.reduce((a, b) => (b[1][key] > a[1][key] ? b : a));
  return Number.isFinite(result[key]) ? `${show(result[key])} ${shape}` : "";
}

function report(name, { rows, columns }, results) {
  const [[, easy]] = results;
  const beside = (key) => worst(results, key, (value) => `${figure(value / easy[key], 2)}×`);
  const added = itemsOf("through").map((way) => worst(results, way, (value) => figure(value, 2)));
  const scoring = ["point", "alone"].flatMap((key) => [easy[key] ? figure(1000 * easy[key], 2) : "", beside(key)]);
  printRow(name, columns, figure(rows), figure(easy.fit, 2), beside("fit"), ...scoring, ...added);
}

/** Returns the features that are quick enough to go on to the next size, which costs about ten times as much. */
async function surveySize(names, size, ways) {
  const results = new Map(names.map((name) => [name, []]));
  for (const shape of new Set(["normal", ...itemsOf("shapes")])) {
    if (!suits({ ...size, shape })) continue;
    const problem = makeProblem({ ...size, shape });
    for (const name of names) {
      try {
        results.get(name).push([shape, await measure(name, problem, ways)]);
      } catch (error) {
        if (!(error instanceof datadepth.InputError)) throw error;
      }
    }
  }
  for (const [name, found] of results) if (found.length > 0) report(name, size, found);
  const cost = ([, { fit, point = 0 }]) => 10 * (fit + point);
  return names.filter((name) => results.get(name).every((result) => cost(result) <= Number(flags.budget)));
}

const unknown = itemsOf("shapes").find((shape) => !shapeNames.includes(shape));
if (unknown) throw new Error(`There is no shape "${unknown}". They are: ${shapeNames.join(", ")}.`);
const chosen = chooseFeatures(positionals);
const ways = await Promise.all(itemsOf("through").map(async (way) => [way, await interfaces[way]()]));
const addedTitles = ways.map(([way]) => `Most that the ${way} adds, ms`);
printHeader(
  "Feature",
  "d",
  "n",
  "Fit or call, ms",
  "Worst",
  "Point, µs",
  "Worst",
  "Alone, µs",
  "Worst",
  ...addedTitles,
);
try {
  for (const columns of itemsOf("columns").map(Number)) {
    let names = chosen;
    for (const rows of itemsOf("rows").map(Number)) {
      if (names.length > 0 && rows * columns <= MOST_CELLS) names = await surveySize(names, { rows, columns }, ways);
    }
  }
} finally {
  for (const [, opened] of ways) await opened.close();
}
