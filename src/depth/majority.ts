import { kernels } from "../engine/instance.js";
import { withScratch } from "../engine/memory.js";
import { InputError } from "../input/errors.js";
import { loadCloud } from "./cloud.js";
import { subsetNotion } from "./subsets.js";

export const majority = subsetNotion({
  name: "majority",
  subsetSize: (columns) => columns,

  // A sweep of all the rows for each subset of up to d − 1 of them.
  work(rows, columns) {
    let work = 0;
    for (let size = 1, subsets = rows; size < columns; subsets *= (rows - size) / ++size) work += subsets * rows;
    return work;
  },
  affordableWork: 5e6,

  check({ data, columns, subject }, { seed }) {
    const spans = withScratch(() => {
      const cloud = loadCloud(data, columns);
      return seed === undefined
        ? kernels().spansHyperplane(cloud)
        : kernels().hyperplanesDrawn(kernels().drawHyperplanes(cloud, 1, seed));
    });
    if (spans) return;
    throw new InputError(
      subject,
      `no ${columns} rows were found that span a hyperplane, so majority depth is not defined. Remove constant or dependent columns, or use halfspace depth.`,
    );
  },

  exact(cloud, columns) {
    if (columns > 1) return (points, count, out) => kernels().majorityDepths(cloud, points, count, out);
    const sorted = kernels().sortedLine(cloud);
    return (points, count, out) => kernels().majorityOnLine(cloud, sorted, points, count, out);
  },

  sampled(cloud, { samples, seed }) {
    const hyperplanes = kernels().drawHyperplanes(cloud, samples, seed);
    return (points, count, out) => kernels().sampledMajorityDepths(hyperplanes, points, count, out);
  },
});
