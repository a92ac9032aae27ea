import { loadCloud } from "../depth/cloud.js";
import { exactIsAffordable } from "../depth/halfspace/exact.js";
import { type HalfspaceChoices, loadDetails } from "../depth/halfspace/index.js";
import { kernels } from "../engine/instance.js";
import { copyDoubles, copySample, doubles, readDoubles, withScratch } from "../engine/memory.js";
import { refuseExtraArguments, seed } from "../input/options.js";
import { type Points, readData, type Sample } from "../input/points.js";
import { locateColumns } from "../linear/columns.js";
import { centroid } from "./polygon.js";
import { spatialMedian } from "./quantile.js";
import { deepestRegion } from "./regions.js";

/** By the last step, the steps have shrunk to under a hundredth of the first. */
const ASCENT_STEPS = 120;
/** Half of the solver's default, as they only back up the smoothed search. */
const DIRECTIONS = 500;
/** In standard deviations for each unit of depth that is missing. Near the centre of normal data this is √(2π). */
const FIRST_RATE = 2.5;
/** Each step's rate over the last one's: the point settles, yet can travel 25 times its first step. */
const RATE_DECAY = 0.96;
/** The exact depth of a central point costs as much as that of a typical point among this many times the rows. */
const CENTRAL_COST = 10;

/**
 * The centroid of the region of greatest halfspace depth. It is exact for one or two columns. For more, it is the
 * deepest point that an ascent from the spatial median finds.
 *
 * @example tukeyMedian([[0, 0], [3, 0], [0, 3]]) // [1, 1]
 */
export function tukeyMedian(data: Points): number[] {
  refuseExtraArguments("tukeyMedian", arguments, 1);
  const sample = readData(data, "data");
  if (sample.columns > 2) return ascend(sample);
  // One column is a line in the plane.
  const planar = sample.columns === 2 ? sample : onXAxis(sample);
  const { polygon } = withScratch(() => deepestRegion(planar, loadCloud(planar.data, 2)));
  return centroid(polygon).slice(0, sample.columns);
}

function onXAxis(sample: Sample): Sample {
  const data = new Float64Array(2 * sample.rows);
  sample.data.forEach((x, i) => (data[2 * i] = x));
  return { ...sample, data, columns: 2 };
}

/** On skewed data the smoothed search can stop at a local minimum, so fixed directions are tried too. */
function solversFor({ rows, columns }: Sample): HalfspaceChoices[] {
  if (exactIsAffordable(CENTRAL_COST * rows, columns)) return [{ solver: "exact" }];
  return [
    { solver: "smoothed", seed: seed.default },
    { solver: "directions", directions: DIRECTIONS, seed: seed.default },
  ];
}

/** Steps away from the direction that gives the point its depth, ever more slowly. */
function ascend(sample: Sample): number[] {
  const { columns } = sample;
  const start = spatialMedian(sample);
  return withScratch(() => {
    const rows = copySample(sample);
    const [spreads, point] = [locateColumns(sample).spreads, start].map(copyDoubles);
    const found = doubles(1);
    const solvers = solversFor(sample).map((solver) => {
      const findDetails = loadDetails(sample, columns, solver);
      const direction = doubles(columns);
      return () => {
        findDetails(point, 1, found, direction);
        return { depth: readDoubles(found, 1)[0], direction };
      };
    });
    let best = { depth: -1, point: start };
    for (let step = 0, rate = FIRST_RATE; step < ASCENT_STEPS && best.depth < 0.5; step++, rate *= RATE_DECAY) {
      const [{ depth, direction }] = solvers.map((solve) => solve()).sort((a, b) => a.depth - b.depth);
      if (depth > best.depth) best = { depth, point: Array.from(readDoubles(point, columns)) };
      kernels().stepDeeper(rows, spreads, direction, rate * (0.5 - depth), point);
    }
    return best.point;
  });
}
