import { bagplot } from "datadepth";
import * as planar from "../baselines/planar.js";
import { sample } from "../harness/samples.js";

/** A whole bagplot should cost no more than this many single depths in plain JavaScript. */
const QUERIES = 200;

function bagplotTask(rows) {
  return {
    name: `Bagplot n=${rows.toLocaleString("en-US")}`,
    prepare(shape) {
      const data = sample(rows, 2, { shape, seed: 1 });
      // The baseline is timed on a tenth of its queries. The first is at the median, which lets it check the result.
      const points = sample(QUERIES / 10, 2, { shape, seed: 2 });
      points.data.set(bagplot(data).median);
      const rival = {
        name: `${QUERIES} depths in plain JS`,
        run: () => planar.halfspaceDepth(points, data),
        queries: 1 / 10,
        agree: (_, [depth]) => (depth >= 1 / 3 ? undefined : `the median's depth is only ${depth}`),
        must: 1,
      };
      return { run: () => bagplot(data).median, rivals: [rival] };
    },
  };
}

export default [1000, 10_000, 100_000].map(bagplotTask);
