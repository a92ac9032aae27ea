import { kernels } from "../engine/instance.js";
import { withScratch } from "../engine/memory.js";
import { InputError } from "../input/errors.js";
import { loadCloud } from "./cloud.js";
import { subsetNotion } from "./subsets.js";

/** Pencils are kept in memory up to this size. Each takes 48 bytes a hyperplane, and about 130 + 16 d² of its own. */
const MOST_KEPT_BYTES = 2 ** 28;

function choose(n: number, k: number): number {
  let ways = 1;
  for (let i = 0; i < k; i++) ways *= (n - i) / (i + 1);
  return ways;
}

export const majority = subsetNotion({
  name: "majority",
  subsetSize: (columns) => columns,

  work: (rows, columns) => (columns > 1 ? choose(rows, columns - 1) * (rows + columns * columns) : 0),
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

  exact(cloud, columns, rows) {
    if (columns > 1) {
      kernels().putFarRowsLast(cloud);
      const fits =
        48 * choose(rows, columns) + (130 + 16 * columns * columns) * choose(rows, columns - 1) <= MOST_KEPT_BYTES;
      const kept = fits ? kernels().keepPencils(cloud) : 0;
      return (points, count, out) => kernels().majorityDepths(cloud, kept, points, count, out);
    }
    const sorted = kernels().sortedLine(cloud);
    return (points, count, out) => kernels().majorityOnLine(cloud, sorted, points, count, out);
  },

  sampled(cloud, { samples, seed }) {
    const hyperplanes = kernels().drawHyperplanes(cloud, samples, seed);
    return (points, count, out) => kernels().sampledMajorityDepths(hyperplanes, points, count, out);
  },
});
