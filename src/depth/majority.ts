import { kernels } from "../engine/instance.js";
import { withScratch } from "../engine/memory.js";
import { columnName, InputError } from "../input/errors.js";
import { loadDepthCloud } from "./cloud.js";
import { subsetNotion } from "./subsets.js";

/** Pencils are kept in memory up to this size. Each takes 48 bytes a hyperplane, and about 130 + 16 d² of its own. */
const MOST_KEPT_BYTES = 2 ** 28;

/** The binomial coefficient. */
function choose(n: number, k: number): number {
  let ways = 1;
  for (let i = 0; i < k; i++) ways *= (n - i) / (i + 1);
  return ways;
}

export const majority = subsetNotion({
  name: "majority",
  subsetSize: (columns) => columns,

  // Each pencil is found by elimination, in d² steps, and then swept over all the rows.
  work: (rows, columns) => (columns > 1 ? choose(rows, columns - 1) * (rows + columns * columns) : 0),
  // This is paid once for a block of points, so it may be more than for simplicial depth.
  affordableWork: 5e6,

  check(sample, { seed }) {
    const { data, columns, subject } = sample;
    if (columns === 1) return;
    withScratch(() => {
      // If all the rows lie on one hyperplane, neither of its sides is the smaller, and every point would get depth 1.
      const column = kernels().dependentColumn(loadDepthCloud(data, columns));
      if (column >= 0) {
        throw new InputError(
          subject,
          `${columnName(sample, column)} is constant or follows from the others, so majority depth cannot tell points apart. Remove that column, or use halfspace depth.`,
        );
      }
      if (seed === undefined) return;
      if (kernels().hyperplanesDrawn(kernels().drawHyperplanes(loadDepthCloud(data, columns), 1, seed)) > 0) return;
      throw new InputError(
        subject,
        `no ${columns} rows were drawn that span a hyperplane, as nearly all are alike. Use halfspace depth.`,
      );
    });
  },

  prepare: loadDepthCloud,

  exact(cloud, columns, rows) {
    if (columns > 1) {
      const fits =
        48 * choose(rows, columns) + (130 + 16 * columns * columns) * choose(rows, columns - 1) <= MOST_KEPT_BYTES;
      const kept = kernels().preparePencils(cloud, fits);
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
