// Runs every classifier on every kind of ordinary data, and prints its test errors in percent and its time.
// Usage: node reproduce/ordinary.js [words] [--seeds 10]
//
// It checks two promises, and the exit code is 1 if either is broken:
//   - a robust classifier loses at most 2 points, on the mean, to codes in 1% of the training cells;
//   - "auto", "hdepth" and "rdepth" err under 5% on classes that a plane separates, with or without such codes. So does
//     "lda" without them, given more rows than columns.
import { parseArgs } from "node:util";
import { linearSeparation } from "datadepth";
import { CODES, ordinaryKinds } from "../test/support/ordinary.js";
import { mean } from "./classifiers.js";
import {
  classifiers,
  coded,
  overlapping,
  planesFor,
  robustClassifiers,
  separated,
  testError,
  withoutAwkwardness,
} from "./ordinary-problems.js";

const MOST_LOSS = 2;
const MOST_SEPARATED_ERROR = 5;

const { values: flags, positionals: words } = parseArgs({
  allowPositionals: true,
  options: { seeds: { type: "string", default: "10" } },
});
const seeds = Array.from({ length: Number(flags.seeds) }, (_, i) => i + 1);
const figure = (value) => (Number.isNaN(value) ? "refused" : Number(value.toFixed(1)));

function broken(message) {
  console.log(`BROKEN: ${message}`);
  process.exitCode = 1;
}

/** The mean of a measure over some problems, and the milliseconds that one took. */
function timed(problems, measure) {
  const start = performance.now();
  return [mean(problems.map(measure)), (performance.now() - start) / problems.length];
}

/** The share of pairs that the best direction leaves out of order, in percent. */
function disorderedPairs({ train: { x, labels } }) {
  const [first, second] = [0, 1].map((label) => x.filter((_, i) => labels[i] === label));
  return 100 * (1 - linearSeparation(first, second, { solver: "smoothed" }).value);
}

function sweepOverlapping(kind) {
  const problems = seeds.map((seed) => overlapping(kind, seed));
  const measures = Object.entries(classifiers)
    // In 90 columns, a quadratic surface has thousands of terms for 80 rows.
    .filter(([, { degree }]) => !(degree && kind === "wide"))
    .map(([name, options]) => [name, (problem) => testError(problem, options)]);
  const rows = [...measures, ["linearSeparation", disorderedPairs]].map(([name, measure]) => {
    const [plainError, plainTime] = timed(problems.map(withoutAwkwardness), measure);
    const [error, time] = timed(problems, measure);
    const row = { plain: figure(plainError), error: figure(error), "plain ms": figure(plainTime), ms: figure(time) };
    for (const code of name in robustClassifiers ? CODES : []) {
      const withCode = mean(problems.map((problem, i) => measure(coded(problem, code, seeds[i]))));
      row[`with ${code}`] = figure(withCode);
      if (!Number.isNaN(error) && !(withCode <= error + MOST_LOSS)) broken(`${name} on ${kind}, with codes ${code}`);
    }
    return [name, row];
  });
  console.table(Object.fromEntries(rows));
}

function sweepSeparated(kind) {
  const takesLda = kind !== "wide" && !ordinaryKinds[kind].coded;
  let worst = 0;
  for (const plane of planesFor(kind)) {
    for (const seed of seeds) {
      const problem = separated(kind, seed, plane);
      const versions = [problem, coded(problem, CODES[seed % CODES.length], seed)];
      const errors = ["auto", "hdepth", "rdepth"].flatMap((method) =>
        versions.map((one) => testError(one, { method })),
      );
      if (takesLda) errors.push(testError(problem, { method: "lda" }));
      worst = Math.max(worst, ...errors);
      if (!errors.every((error) => error < MOST_SEPARATED_ERROR))
        broken(`${kind}, ${JSON.stringify(plane)}, seed ${seed}: ${errors.map(figure).join(", ")}`);
    }
  }
  console.log(`Greatest error on classes that a plane separates: ${figure(worst)}`);
}

for (const kind of Object.keys(ordinaryKinds).filter((name) => words.every((word) => name.includes(word)))) {
  console.log(`\n${kind}`);
  sweepOverlapping(kind);
  sweepSeparated(kind);
}
