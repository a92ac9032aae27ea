import { depthRegions, halfspaceDepth, tukeyMedian } from "datadepth";
import { within } from "../harness/agreement.js";
import { sample } from "../harness/samples.js";

const ROWS = 1000;
/** ddalpha's time hardly depends on the query, so a few are enough. */
const QUERIES = 5;

/** A whole region, or the median, should cost no more than `most` of ddalpha's exact depths, and at best `aim` of them. */
function solidTask(name, run, most, aim) {
  return {
    name: `${name} d=3, n=1,000`,
    prepare(shape) {
      const data = sample(ROWS, 3, { shape, seed: 1 });
      const points = sample(QUERIES, 3, { shape, seed: 2 });
      const rival = {
        name: `${most} depths by ddalpha`,
        r: { library: "ddalpha", inputs: { points, data }, code: "depth.halfspace(points, data, exact = TRUE)" },
        queries: QUERIES / most,
        // ddalpha has no regions, so only its depths can be checked; and with ties, those are not exact.
        agree: (_, depths) => within(0.01)(halfspaceDepth(points, data), depths),
        must: 1,
        aim: most / aim,
      };
      return { run: () => run(data), rivals: [rival] };
    },
  };
}

const regionTask = (k, most, aim) =>
  solidTask(`Region of depth ${k}`, (data) => [depthRegions(data, [k / ROWS])[0].volume], most, aim);

export default [
  regionTask(25, 7, 1.5),
  regionTask(100, 20, 4),
  regionTask(300, 40, 8),
  solidTask("Tukey median", (data) => tukeyMedian(data), 40, 5),
];
