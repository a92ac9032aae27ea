// Every public function, solver and classifier, as a job that can go through each interface.
//
// A model has `options`, a way to `fit` it with the library or a pool, and the method that gives its `score`. Anything
// else is the `method` of that name, with the `argumentsOf` a problem; and perhaps a `command` that does the same.
import { firstRows } from "../harness/samples.js";

const depth = (notion, more) => ({
  options: { notion, ...more },
  fit: (library, { x }, options) => library.fitDepth(x, options),
  score: "depth",
});
const classifier = (method, more) => ({
  options: { method, ...more },
  fit: (library, { x, labels }, options) => library.fitClassifier(x, labels, options),
  score: "predict",
});
const call = (method, argumentsOf, command) => ({ method, argumentsOf, command });

/** The rows of the two classes, which take turns. */
function twoSamples({ x: { data, columns } }) {
  const samples = [0, 1].map(() => ({ data: new Float64Array(data.length / 2), columns }));
  for (let row = 0; row < data.length / columns; row++)
    samples[row % 2].data.set(data.subarray(row * columns, (row + 1) * columns), (row >> 1) * columns);
  return samples;
}

const diagonal = ({ x }, length) => Array(x.columns).fill(length / Math.sqrt(x.columns));
const regression = ({ x, labels }) => [[Array(x.columns + 1).fill(0.1)], x, labels];
const each = (names, make) => Object.fromEntries(names.map(make));

export const features = {
  ...each(["halfspace", "simplicial", "majority", "spatial", "mahalanobis", "projection", "zonoid"], (notion) => [
    notion,
    depth(notion),
  ]),
  ...each(["smoothed", "directions", "annealing"], (solver) => [`halfspace:${solver}`, depth("halfspace", { solver })]),
  "simplicial:sampled": depth("simplicial", { solver: "sampled" }),
  "majority:sampled": depth("majority", { solver: "sampled" }),
  "spatial:covariance": depth("spatial", { standardize: "covariance" }),
  "mahalanobis:mcd": depth("mahalanobis", { estimator: "mcd" }),

  ...each(["auto", "hdepth", "rdepth", "max-depth", "dd", "lda", "qda", "knn"], (method) => [
    method,
    classifier(method),
  ]),
  "hdepth:quadratic": classifier("hdepth", { degree: 2 }),
  "hdepth:exact": classifier("hdepth", { solver: "exact" }),
  "rdepth:exact": classifier("rdepth", { solver: "exact" }),
  "max-depth:halfspace": classifier("max-depth", { depth: { notion: "halfspace" } }),

  halfspaceDetails: call("halfspaceDetails", ({ x, points }) => [firstRows(points, 2), x]),
  regressionDepth: call("regressionDepth", regression),
  linearSeparation: call("linearSeparation", twoSamples),
  "linearSeparation:smoothed": call("linearSeparation", (problem) => [...twoSamples(problem), { solver: "smoothed" }]),
  smoothedSeparation: call("smoothedSeparation", (problem) => [...twoSamples(problem), diagonal(problem, 1), 10]),
  crossValidate: call("crossValidate", ({ x, labels }) => [x, labels, { method: "lda" }], [
    "evaluate",
    "--method=lda",
    "--label=class",
  ]),
  spatialMedian: call("spatialMedian", ({ x }) => [x]),
  geometricQuantile: call("geometricQuantile", (problem) => [problem.x, diagonal(problem, 0.8)]),
  tukeyMedian: call("tukeyMedian", ({ x }) => [x]),
  depthContours: call("depthContours", ({ x }) => [x, [0.05, 0.15, 0.3]], [
    "plot",
    "--kind=contours",
    "--levels=0.05,0.15,0.3",
    "--ignore=class",
  ]),
  bagplot: call("bagplot", ({ x }) => [x], ["plot", "--ignore=class"]),
  findOutliers: call("findOutliers", ({ x }) => [x], ["outliers", "--ignore=class"]),
};

/** The features whose names are given, or all of them. */
export function chooseFeatures(names) {
  const unknown = names.find((name) => !(name in features));
  if (unknown) throw new Error(`There is no feature "${unknown}". They are: ${Object.keys(features).join(", ")}.`);
  return names.length > 0 ? names : Object.keys(features);
}
