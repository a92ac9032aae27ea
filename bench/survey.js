// Looks for surprises: times every feature across sizes and shapes of data, and shows each beside its own easy case.
// Usage: npm run build && node bench/survey.js [filter] [--columns 1,2,5] [--budget milliseconds]
import { parseArgs } from "node:util";
import * as datadepth from "datadepth";
import { firstRows, shapes, toRows, twoClasses } from "./harness/samples.js";

const { values: flags, positionals: filters } = parseArgs({
  allowPositionals: true,
  options: { columns: { type: "string", default: "1,2,5,20,200" }, budget: { type: "string", default: "100" } },
});
const ROWS = [20, 200, 2000, 20_000, 200_000, 1_000_000];
const MOST_CELLS = 2e7;

// A feature fits on a problem, and returns its way of scoring points if it has one.
const depth = (notion, options) => (x) => {
  const model = datadepth.fitDepth(x, { notion, ...options });
  return (points) => model.depth(points);
};
const classifier = (method, options) => (x, labels) => {
  const model = datadepth.fitClassifier(x, labels, { method, ...options });
  return (points) => model.predict(points);
};
const summary =
  (name, ...more) =>
  (x) =>
    void datadepth[name](x, ...more);
const named = (make, names) => names.map((name) => [name, make(name)]);

const features = [
  ...named(depth, ["halfspace", "simplicial", "majority", "spatial", "mahalanobis", "projection", "zonoid"]),
  ...["smoothed", "directions", "annealing"].map((solver) => [`halfspace, ${solver}`, depth("halfspace", { solver })]),
  ...["simplicial", "majority"].map((notion) => [`${notion}, sampled`, depth(notion, { solver: "sampled" })]),
  ["mahalanobis, mcd", depth("mahalanobis", { estimator: "mcd" })],
  ...named(classifier, ["auto", "hdepth", "rdepth", "max-depth", "dd", "lda", "qda", "knn"]),
  ["hdepth, quadratic", classifier("hdepth", { degree: 2 })],
  ...named(summary, ["spatialMedian", "tukeyMedian", "bagplot", "findOutliers"]),
  ["depthContours", summary("depthContours", [0.05, 0.15, 0.3])],
];

/** The least time of `run` over about a millisecond, in milliseconds. */
function time(run) {
  let [least, spent] = [Infinity, 0];
  for (let tries = 0; spent < 1 || (tries < 2 && spent < 50); tries++) {
    const started = performance.now();
    run();
    least = Math.min(least, performance.now() - started);
    spent += performance.now() - started;
  }
  return least;
}

/** The time to fit and score a first point, and then that of a point in a batch and of a point in a call of its own. */
function measure(feature, rows, columns, shape) {
  const { x, labels } = twoClasses(rows, columns, { shape });
  const all = twoClasses(256, columns, { shape, seed: 2 }).x;
  let score;
  const fit = time(() => (score = feature(x, labels))?.(firstRows(all, 1)));
  if (!score) return { fit };
  const count = Math.max(2, Math.min(256, Math.floor(10 / time(() => score(firstRows(all, 2))))));
  const singles = toRows(firstRows(all, count)).map((point) => [point]);
  const batch = time(() => score(firstRows(all, count))) / count;
  return { fit, batch, single: shape === "normal" ? time(() => singles.forEach(score)) / count : undefined };
}

function attempt(...problem) {
  try {
    return measure(...problem);
  } catch (error) {
    if (!(error instanceof datadepth.InputError)) throw error;
  }
}

const figure = (value) => (value >= 0 ? value.toLocaleString("en-US", { maximumSignificantDigits: 2 }) : "");

function worst(easy, others, key) {
  if (easy[key] === undefined) return "";
  const [shape, result] = others.reduce((a, b) => (b[1][key] > a[1][key] ? b : a));
  return `${figure(result[key] / easy[key])}× ${shape}`;
}

console.log("| Feature | d | n | Fit, ms | Worst fit | Point, µs | Worst point | Point alone, µs |");
console.log("| --- | --- | --- | --- | --- | --- | --- | --- |");
for (const [name, feature] of features.filter(([name]) => filters.length === 0 || filters.includes(name))) {
  for (const columns of flags.columns.split(",").map(Number)) {
    for (const rows of ROWS.filter((rows) => rows * columns <= MOST_CELLS)) {
      const easy = attempt(feature, rows, columns, "normal");
      if (!easy) continue;
      const others = Object.keys(shapes).map((shape) => [shape, attempt(feature, rows, columns, shape) ?? easy]);
      const cells = [
        figure(easy.fit),
        worst(easy, others, "fit"),
        figure(1000 * easy.batch),
        worst(easy, others, "batch"),
        figure(1000 * easy.single),
      ];
      console.log(`| ${name} | ${columns} | ${figure(rows)} | ${cells.join(" | ")} |`);
      // The next size costs about ten times as much.
      if (10 * (easy.fit + (easy.batch ?? 0)) > Number(flags.budget)) break;
    }
  }
}
