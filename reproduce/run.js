// Reruns the published result tables through the public API, and writes docs/published-results.md.
// Usage: npm run reproduce -- [words] [--quick] [--resume]
//
//   words     only the cells whose table, row and column hold them all, such as: quadratic iris
//   --quick   a tenth of the runs, but all of the cheap classical ones on real data; the page is left as it is
//   --resume  keeps the runs that an earlier call has made
//
// The page is written once every cell has all its runs. The exit code is 1 if a figure is missed.
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { format, resolveConfig } from "prettier";
import { mean, percentWrong } from "./classifiers.js";
import { bayesRisk } from "./populations.js";
import { markdownTable, matches, runCells } from "./record.js";
import { defaultTable, tables } from "./tables.js";
import { RULE, summarize, verdict } from "./verdict.js";

const PAGE = new URL("../docs/published-results.md", import.meta.url);
/** Of "auto" over the five data sets, in percent. The best single published method averages 7.2. */
const MOST_DEFAULT_ERROR = 6.4;

const { values: flags, positionals: words } = parseArgs({
  allowPositionals: true,
  options: { quick: { type: "boolean" }, resume: { type: "boolean" } },
});

function cellsOf(table) {
  return table.rows.flatMap((row) =>
    table.columns.map((column, c) => {
      const [error, standardError] = row.published.split(" ")[c].split("/").map(Number);
      const runs = (!column.isDepth && row.classicalRuns) || row.runs;
      return {
        key: `${table.title}: ${row.name}: ${column.name}`,
        runs: flags.quick && (column.isDepth || !row.classicalRuns) ? Math.ceil(runs / 10) : runs,
        measure(run) {
          const problem = row.problem(run);
          return percentWrong(column.classify(problem), problem.test);
        },
        table,
        row,
        column,
        published: { error, standardError },
      };
    }),
  );
}

const figure = ({ error, standardError }) => error.toFixed(2) + (standardError ? ` (${standardError.toFixed(2)})` : "");
const misses = new Set();

function judged(name, outcome) {
  if (outcome === "missed") misses.add(name);
  return outcome === "missed" ? "**missed**" : outcome;
}

function publishedSection(table, cells) {
  const reasons = [...new Set(cells.map(({ row, column }) => row.known?.(column.name)).filter(Boolean))];
  const lines = cells.map(({ key, row, column, published, ours, runs }) => {
    const note = reasons.indexOf(row.known?.(column.name)) + 1;
    const outcome = note > 0 ? `not expected to match (${note})` : judged(key, verdict(ours, published, column));
    return [row.name, column.name, figure(published), figure(ours), runs, outcome];
  });
  const risks = [...new Map(cells.flatMap(({ row: { bayes } }) => (bayes ? [[bayes.name, bayes]] : []))).values()];
  for (const { name, populations, published } of risks) {
    const risk = bayesRisk(populations);
    // The published risks are rounded, and some are a unit off in their last place.
    const outcome = judged(`Bayes risk: ${name}`, Math.abs(risk - published) <= 0.015 ? "reproduced" : "missed");
    lines.push([name, "Bayes risk", published.toFixed(2), risk.toFixed(2), "", outcome]);
  }
  return [
    `## ${table.title}`,
    table.protocol,
    markdownTable(["Data", "Classifier", "Published", "Ours", "Runs", "Verdict"], lines),
    reasons.map((reason, n) => `${n + 1}. ${reason}`).join("\n"),
  ];
}

function defaultSection(table, cells) {
  const lines = cells.map(({ row, published, ours, runs }) => [row.name, figure(published), figure(ours), runs]);
  const [best, found] = ["published", "ours"].map((side) => mean(cells.map((cell) => cell[side].error)));
  if (cells.length === table.rows.length) {
    lines.push(["mean", best.toFixed(2), found.toFixed(2), ""]);
    if (found > MOST_DEFAULT_ERROR) misses.add(`${table.title}: the mean is over ${MOST_DEFAULT_ERROR}`);
  }
  return [
    `## ${table.title}`,
    "`fitClassifier(x, labels)` with no options, on the same partitions, beside the best figure that any published method has for each set. The best single published method averages 7.2. The defaults were developed with these five sets in view; [Choosing a classifier](choosing-a-classifier.md) has results on others.",
    markdownTable(["Data", "Best published", '"auto"', "Runs"], lines),
  ];
}

function report(cells, record) {
  const results = cells.map((cell) => ({ ...cell, ours: summarize(record[cell.key]) }));
  return [...tables, defaultTable]
    .flatMap((table) => {
      const own = results.filter((cell) => cell.table === table);
      return own.length === 0 ? [] : (table === defaultTable ? defaultSection : publishedSection)(table, own);
    })
    .filter(Boolean)
    .join("\n\n");
}

const INTRODUCTION = `# The published results

This page sets datadepth's errors beside those that the authors of the depth classifiers published. Their figures are
taken from the slides of Probal Chaudhuri's talk _Discriminant Analysis Using Measures of Data Depth_ (Indian Statistical
Institute, Kolkata; undated), which presents two papers:

- Ghosh, A. K. and Chaudhuri, P. (2005). On data depth and distribution free discriminant analysis using separating
  surfaces. _Bernoulli_ 11, 1–27.
- Ghosh, A. K. and Chaudhuri, P. (2005). On maximum depth and related classifiers. _Scandinavian Journal of Statistics_
  32, 327–350.

Figures are test errors in percent, with standard errors in brackets. One set of defaults serves every table.

**The protocols are inferred.** The talk omits most of them, and the papers' text was not at hand. They are the ones under
which R's LDA, QDA and k-NN give the talk's classical columns.

\`\`\`sh
npm run reproduce                      # every table, in about ten minutes; it writes this page
npm run reproduce -- --quick           # a tenth of the slow runs
npm run reproduce -- quadratic iris    # only the cells that these words name
npm run reproduce -- --resume          # goes on from where an earlier call stopped
\`\`\`

${RULE}`;

const all = [...tables, defaultTable].flatMap(cellsOf);
const chosen = all.filter(({ key }) => matches(key, words));
if (chosen.length === 0) {
  console.error(`No cell matches. They have names such as:\n  ${all[0].key}\n  ${all.at(-1).key}`);
  process.exit(2);
}
const record = runCells(chosen, flags.quick ? undefined : "reproduce", flags.resume);
console.log(report(chosen, record));
if (misses.size > 0) {
  console.error(`\nMissed:\n${[...misses].map((name) => `  ${name}`).join("\n")}`);
  process.exitCode = 1;
}
if (!flags.quick && all.every(({ key, runs }) => record[key]?.length === runs)) {
  const style = { ...(await resolveConfig(PAGE)), parser: "markdown" };
  writeFileSync(PAGE, await format(`${INTRODUCTION}\n\n${report(all, record)}\n`, style));
}
