// The same work for Node, the page and its pool. `run` has the methods of a pool.

const notions = [
  { notion: "halfspace" },
  { notion: "halfspace", solver: "smoothed" },
  { notion: "halfspace", solver: "annealing" },
  { notion: "halfspace", solver: "directions" },
  { notion: "simplicial" },
  { notion: "spatial", standardize: "covariance" },
  { notion: "mahalanobis", estimator: "mcd" },
  { notion: "projection" },
  { notion: "majority" },
  { notion: "zonoid" },
];
const methods = ["auto", "hdepth", "rdepth", "max-depth", "dd", "lda", "qda", "knn"];

export function onThisThread(library) {
  return { ...library, depth: (model, points) => model.depth(points), scores: (model, points) => model.scores(points) };
}

/** JSON writes each double with the digits that tell it from every other. */
export async function work(run, { x, labels, points, plane }) {
  const results = {
    contours: await run.depthContours(plane, [0.01, 0.3]),
    bagplot: await run.bagplot(plane),
    outliers: await run.findOutliers(x),
    validation: await run.crossValidate(x, labels, { method: "qda" }),
  };
  for (const options of notions)
    results[JSON.stringify(options)] = await run.depth(await run.fitDepth(x, options), points);
  for (const method of methods)
    results[method] = await run.scores(await run.fitClassifier(x, labels, { method }), points);
  return JSON.parse(JSON.stringify(results));
}
