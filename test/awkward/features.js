// Every public function and kind of model behind one signature, so that a table of inputs can be run through them all.
//
//   run(data, points) → numbers     `data` and `points` are lists of rows; classes take the rows in turn
//   shares                          the numbers lie in [0, 1]
//   singular                        it may refuse data whose scatter is singular
//   unitFree                        no change of units may alter them by more than rounding
//   planar                          it takes two columns only
import * as datadepth from "datadepth";

const { crossValidate, fitClassifier, fitDepth, loadModel } = datadepth;

const nameOf = (options) =>
  Object.values(options)
    .flatMap((value) => (typeof value === "object" ? nameOf(value) : typeof value === "number" ? [] : value))
    .join(" ");
const usesScatter = (options) => /mahalanobis|majority|covariance|mcd|lda|qda/.test(JSON.stringify(options));
const roundTrip = (model) => loadModel(JSON.parse(JSON.stringify(model)));
const labelsFor = (data) => Array.from(data, (_, i) => i % 2);
const halves = (data) => [0, 1].map((half) => data.filter((_, i) => i % 2 === half));

export const depthOptions = [
  { notion: "halfspace" },
  { notion: "halfspace", solver: "smoothed" },
  { notion: "halfspace", solver: "directions", directions: 50 },
  { notion: "halfspace", solver: "annealing" },
  { notion: "simplicial" },
  { notion: "simplicial", solver: "sampled", samples: 200 },
  { notion: "majority" },
  { notion: "majority", solver: "sampled", samples: 200 },
  { notion: "zonoid" },
  { notion: "projection", directions: 50 },
  { notion: "spatial" },
  { notion: "spatial", standardize: "none" },
  { notion: "spatial", standardize: "covariance" },
  { notion: "spatial", standardize: "mcd" },
  { notion: "mahalanobis" },
  { notion: "mahalanobis", estimator: "mcd" },
];

export const classifierOptions = [
  { method: "auto" },
  { method: "hdepth" },
  { method: "hdepth", solver: "exact" },
  { method: "rdepth", degree: 2, combine: "coupling" },
  { method: "rdepth", solver: "exact" },
  { method: "dd" },
  { method: "dd", depth: { notion: "halfspace" } },
  { method: "dd", depth: { notion: "zonoid" } },
  { method: "max-depth" },
  { method: "max-depth", depth: { notion: "simplicial" } },
  { method: "max-depth", depth: { notion: "projection", directions: 50 } },
  { method: "lda" },
  { method: "lda", estimator: "mcd" },
  { method: "qda" },
  { method: "knn" },
  { method: "knn", prescale: "covariance" },
];

const depths = depthOptions.map((options) => ({
  name: `${nameOf(options)} depth`,
  run: (data, points) => [...roundTrip(fitDepth(data, options)).depth(points)],
  shares: true,
  singular: usesScatter(options),
  unitFree: options.standardize !== "none",
}));

const details = depthOptions.slice(0, 4).map(({ notion, ...options }) => ({
  name: `${nameOf({ notion, ...options })} details`,
  run(data, points) {
    const { depths, directions } = datadepth.halfspaceDetails(points, data, options);
    return [...depths, ...directions.data.map(Math.abs)];
  },
  shares: true,
}));

const classifiers = classifierOptions.map((options) => ({
  name: `${nameOf(options)} classifier`,
  run(data, points) {
    const model = roundTrip(fitClassifier(data, labelsFor(data), options));
    const { data: scores } = model.scores(points);
    // NaN stands for a predicted class that another outscores.
    return model.predict(points).flatMap((k, i) => [scores[2 * i + k] >= scores[2 * i + 1 - k] ? scores[2 * i] : NaN]);
  },
  singular: usesScatter(options),
  unitFree: true,
}));

const others = [
  {
    name: "regressionDepth",
    // Level fits, with the last column as the response.
    run(data, points) {
      const fits = points.map((point) => [point.at(-1), ...point.map(() => 0)].slice(0, Math.max(point.length, 2)));
      const x = data.map((row) => row.slice(0, Math.max(row.length - 1, 1)));
      const y = data.map((row) => row.at(-1));
      return [...datadepth.regressionDepth(fits, x, y)];
    },
    shares: true,
    unitFree: true,
  },
  {
    name: "crossValidate",
    run(data) {
      const { error, standardError } = crossValidate(data, labelsFor(data), { method: "max-depth", folds: 3 });
      return [error, standardError];
    },
    shares: true,
  },
  ...["exact", "smoothed"].map((solver) => ({
    name: `${solver} linearSeparation`,
    run(data) {
      const { value, direction } = datadepth.linearSeparation(...halves(data), { solver });
      return [value, ...direction.map(Math.abs)];
    },
    shares: true,
  })),
  {
    name: "smoothedSeparation",
    run(data) {
      const { value, gradient } = datadepth.smoothedSeparation(
        ...halves(data),
        data[0].map(() => 1),
        3,
      );
      return [value, ...gradient];
    },
  },
  { name: "spatialMedian", run: (data) => datadepth.spatialMedian(data) },
  {
    name: "geometricQuantile",
    run: (data) =>
      datadepth.geometricQuantile(
        data,
        Array.from(data[0], (_, j) => (j === 0 ? 0.5 : 0)),
      ),
  },
  { name: "tukeyMedian", run: (data) => datadepth.tukeyMedian(data) },
  {
    name: "depthContours",
    run: (data) => datadepth.depthContours(data, [0.01, 0.2, 0.4, 1]).flatMap(({ polygon }) => polygon.flat()),
    planar: true,
  },
  {
    name: "bagplot",
    run(data) {
      const { median, bag, fence, loop } = datadepth.bagplot(data);
      return [median, bag, fence, loop].flat(2);
    },
    planar: true,
  },
  { name: "findOutliers", run: (data) => [...datadepth.findOutliers(data).scores], unitFree: true },
];

export const models = [...depths, ...classifiers];
const features = [...depths, ...details, ...classifiers, ...others];

export const featuresFor = (columns) => features.filter(({ planar }) => !planar || columns === 2);
