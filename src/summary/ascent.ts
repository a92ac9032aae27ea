// A deep point in more columns than cutting planes can search.
import { kernels } from "../engine/instance.js";
import { copyDoubles, copySample, doubles, readDoubles, withScratch, writeDoubles } from "../engine/memory.js";
import type { Sample } from "../input/points.js";
import { locateColumns } from "../linear/columns.js";
import { type DeepPoint, loadQuickCounter } from "./depth-counter.js";
import { spatialMedian } from "./quantile.js";

/** By the last step, the steps have shrunk to under a hundredth of the first. */
const ASCENT_STEPS = 120;
/** In standard deviations for each unit of depth that is missing. Near the centre of normal data this is √(2π). */
const FIRST_RATE = 2.5;
/** Each step's rate over the last one's: the point settles, yet can travel 25 times its first step. */
const RATE_DECAY = 0.96;

/** Steps away from the direction that gives the point its depth, ever more slowly. */
export function ascend(sample: Sample): DeepPoint {
  const { data, rows, columns } = sample;
  const { medians, ranges, spreads } = locateColumns(sample);
  const start = spatialMedian({ data, columns });
  return withScratch(() => {
    const countAt = loadQuickCounter(sample);
    const cells = copySample(sample);
    const [scales, point, direction] = [copyDoubles(spreads), copyDoubles(start), doubles(columns)];
    let best: DeepPoint = { point: start, count: -1 };
    const visit = (): number => {
      const count = countAt(point, direction, 0);
      if (count > best.count) best = { point: Array.from(readDoubles(point, columns)), count };
      return count / rows;
    };
    for (let step = 0, rate = FIRST_RATE; step < ASCENT_STEPS && 2 * best.count < rows; step++, rate *= RATE_DECAY) {
      kernels().stepDeeper(cells, scales, direction, rate * (0.5 - visit()), point);
    }

    // On tied data the depth jumps at the tied values, which no step would land on.
    const commonest = kernels().commonestRow(cells) * columns;
    const onTies = best.point.map((value, j) => (ranges[j] === 0 ? medians[j] : value));
    for (const guess of [onTies, medians, data.subarray(commonest, commonest + columns)]) {
      writeDoubles(point, guess);
      visit();
    }
    return best;
  });
}
