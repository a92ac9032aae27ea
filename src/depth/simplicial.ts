import { kernels } from "../engine/instance.js";
import { loadDepthCloud } from "./cloud.js";
import { nestedSweepWork, subsetNotion } from "./subsets.js";

export const simplicial = subsetNotion({
  name: "simplicial",
  subsetSize: (columns) => columns + 1,
  ownShare: (rows, columns) => (columns + 1) / rows,

  // The limit on this also keeps C(n, d + 1) below 2⁶³.
  work: nestedSweepWork,
  // This is paid for each point, so it is kept to some tens of milliseconds.
  affordableWork: 1e6,

  prepare: loadDepthCloud,

  exact(cloud, columns) {
    if (columns > 1) return (points, count, out) => kernels().simplicialDepths(cloud, points, count, out);
    const sorted = kernels().sortedLine(cloud);
    return (points, count, out) => kernels().simplicialOnLine(cloud, sorted, points, count, out);
  },

  sampled(cloud, { samples, seed }) {
    const simplices = kernels().drawSimplices(cloud, samples, seed);
    return (points, count, out) => kernels().sampledSimplicialDepths(simplices, points, count, out);
  },
});
