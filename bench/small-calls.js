// Times the calls in which fixed costs count most, over many sizes, and prints each feature's worst case.
// Usage: npm run build && node bench/small-calls.js [plain] [lone] [feature…] [--all]
import { parseArgs } from "node:util";
import * as datadepth from "datadepth";
import * as mahalanobis from "./baselines/mahalanobis.js";
import * as planar from "./baselines/planar.js";
import { byAllPairs } from "./baselines/separation.js";
import * as spatial from "./baselines/spatial.js";
import { duration, figure, printHeader, printRow } from "./harness/report.js";
import { firstRows, inClasses, sample, toRows } from "./harness/samples.js";
import { elapsed, leastTimes } from "./harness/timing.js";
import { chooseFeatures, features } from "./survey/features.js";

const { values: flags, positionals } = parseArgs({ allowPositionals: true, options: { all: { type: "boolean" } } });
const COLUMNS = [1, 2, 5, 20, 200];
/** Sizes rise until a call takes this long. */
const BUDGET_MS = 50;
const ALLOWANCE_MS = 0.002;

/** For long enough that V8 has optimised them. */
const race = (...runs) => leastTimes(runs, { duration: 100 });

/** Each case has a `load`, the share of its allowance that it takes, and the `cells` of its row. */
async function report(name, timed) {
  const cases = [];
  for await (const found of timed) cases.push(found);
  const worst = cases.reduce((a, b) => (b.load > a.load ? b : a));
  const met = `${cases.filter(({ load }) => load <= 1).length} of ${cases.length}`;
  for (const { cells, load } of flags.all ? cases : [worst]) printRow(name, flags.all ? load <= 1 : met, ...cells);
}

const separation = (by) => (first, second) => by(first, second, Array(first.columns).fill(0.4), 10);
const unscaled = (points, data) => datadepth.spatialDepth(points, data, { standardize: "none" });
const baselines = {
  halfspace: [datadepth.halfspaceDepth, planar.halfspaceDepth, [2]],
  simplicial: [datadepth.simplicialDepth, planar.simplicialDepth, [2]],
  spatial: [unscaled, spatial.spatialDepth, COLUMNS],
  mahalanobis: [datadepth.mahalanobisDepth, mahalanobis.mahalanobisDepth, COLUMNS],
  smoothedSeparation: [separation(datadepth.smoothedSeparation), separation(byAllPairs), COLUMNS],
};

async function* besidePlain([ours, theirs, widths]) {
  for (const columns of widths) {
    const points = sample(100, columns, { seed: 2 });
    for (const rows of [50, 250, 1000, 10_000, 100_000, 1_000_000].filter((rows) => rows > columns)) {
      const data = sample(rows, columns);
      const times = await race(...[ours, theirs].map((depth) => () => depth(points, data)));
      const cells = [`d=${columns}, n=${figure(rows)}`, ...times.map(duration), `${figure(times[1] / times[0])}×`];
      yield { load: times[0] / times[1], cells };
      if (times[1] > BUDGET_MS) break;
    }
  }
}

async function* alone({ fit, score, options }) {
  for (const classes of score === "predict" ? [2, 10] : [1]) {
    for (const columns of COLUMNS) {
      const all = inClasses(classes, 256, columns, { seed: 2 }).x;
      for (const rows of [20, 200, 2000, 20_000]) {
        const problem = inClasses(classes, rows, columns);
        let model;
        const spent = await elapsed(() => {
          model = attempt(() => fit(datadepth, problem, options));
          model?.[score](firstRows(all, 1));
        });
        if (!model) continue;
        const [each] = await race(() => model[score](firstRows(all, 1)));
        const points = firstRows(all, Math.max(16, Math.min(256, Math.floor(BUDGET_MS / each))));
        const list = toRows(points);
        const singles = list.map((point) => [point]);
        const [batched, lone] = (
          await race(
            () => model[score](list),
            () => singles.forEach((point) => model[score](point)),
          )
        ).map((time) => time / singles.length);
        const size = `d=${columns}, n=${figure(rows)}${classes > 2 ? `, ${classes} classes` : ""}`;
        yield {
          load: (lone - batched) / Math.max(ALLOWANCE_MS, batched),
          cells: [size, ...[lone, batched].map(duration)],
        };
        if (spent > BUDGET_MS || 100 * batched > BUDGET_MS) break;
      }
    }
  }
}

function attempt(fit) {
  try {
    return fit();
  } catch (error) {
    if (!(error instanceof datadepth.InputError)) throw error;
  }
}

const parts = {
  async plain(names) {
    printHeader("100 points in one call", "Sizes met", "Worst size", "datadepth", "Plain JS", "Ratio");
    for (const name of names.filter((name) => name in baselines)) await report(name, besidePlain(baselines[name]));
  },
  async lone(names) {
    printHeader("One point a call", "Sizes met", "Worst size", "Alone", "In a batch");
    for (const name of names.filter((name) => features[name].fit)) await report(name, alone(features[name]));
  },
};
const asked = positionals.filter((word) => word in parts);
for (const part of asked.length > 0 ? asked : Object.keys(parts)) {
  await parts[part](chooseFeatures(positionals.filter((word) => !(word in parts))));
  console.log();
}
