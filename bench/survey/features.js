// Every call of the library, as a job that can go through each interface.
//
// A feature is the library's `method`, with the `argumentsOf` a problem. A model also has a way to `fit` it with the
// library or a pool, and the method that gives its `score`. A function may have a `command` that does the same.
import { argumentsOf, calls } from "../harness/calls.js";

/** The rows of one of the two classes, which take turns. */
function everyOther({ data, columns }, first) {
  const half = new Float64Array(data.length / 2);
  for (let row = first; row < data.length / columns; row += 2)
    half.set(data.subarray(row * columns, (row + 1) * columns), (row >> 1) * columns);
  return { data: half, columns };
}

const diagonal = ({ columns }, length) => Array(columns).fill(length / Math.sqrt(columns));
const LEVELS = [0.05, 0.15, 0.3];

const makers = {
  data: ({ data }) => data,
  x: ({ data }) => data,
  points: ({ firstPoints }) => firstPoints(2),
  labels: ({ labels }) => labels,
  y: ({ labels }) => labels,
  fits: ({ x }) => [Array(x.columns + 1).fill(0.1)],
  first: ({ x }) => everyOther(x, 0),
  second: ({ x }) => everyOther(x, 1),
  direction: ({ x }) => diagonal(x, 1),
  steepness: () => 10,
  u: ({ x }) => diagonal(x, 0.8),
  levels: () => LEVELS,
};

const commands = {
  crossValidate: ["evaluate", "--method=lda", "--label=class"],
  "crossValidate:max-depth": ["evaluate", "--method=max-depth", "--folds=3", "--label=class"],
  depthContours: ["plot", "--kind=contours", `--levels=${LEVELS}`, "--ignore=class"],
  bagplot: ["plot", "--ignore=class"],
  depthRegions: ["plot", "--kind=contours", `--levels=${LEVELS}`, "--ignore=class"],
  functionalBoxplot: ["plot", "--kind=curves", "--ignore=class"],
  findOutliers: ["outliers", "--ignore=class"],
  "findOutliers:mcd": ["outliers", "--method=mcd", "--ignore=class"],
  "findOutliers:curves": ["outliers", "--curves", "--ignore=class"],
  compareGroups: ["compare", "--label=class"],
};

function featureOf(call) {
  const feature = { ...call, argumentsOf: (problem) => argumentsOf(call, makers, problem) };
  if (!call.kind) return { ...feature, command: commands[call.name] };
  const fit = (library, problem) => library[call.method](...feature.argumentsOf(problem));
  return { ...feature, fit, score: Object.keys(call.kind.outputs)[0] };
}

/** A named depth, such as `halfspaceDepth`, is timed as an interface to its notion. */
export const features = Object.fromEntries(
  calls.filter(({ notion }) => !notion).map((call) => [call.name, featureOf(call)]),
);

/** The features whose names are given, or all of them. */
export function chooseFeatures(names) {
  const unknown = names.find((name) => !(name in features));
  if (unknown) throw new Error(`There is no feature "${unknown}". They are: ${Object.keys(features).join(", ")}.`);
  return names.length > 0 ? names : Object.keys(features);
}
