// The deepest point in a few columns, by cutting planes. Ask for the depth of a central point of what is left. The direction
// that gives it that depth cuts it off, with much else that can be no deeper. The level is always one row more than the
// best depth so far, so when nothing is left, that depth is the greatest.
import { loadCloud } from "../depth/cloud.js";
import { kernels } from "../engine/instance.js";
import { doubles, readDoubles, withScratch, writeDoubles } from "../engine/memory.js";
import type { Sample } from "../input/points.js";
import { type DeepPoint, type DepthCounter, leastOf, loadCounter, loadQuickCounter } from "./depth-counter.js";

/** Cuts for each column that the search may make. It needs about ten. */
const SEARCH_CUTS = 40;
/** The same for a proof. Only rounding could need them all. */
const PROOF_CUTS = 400;

/** The rows must not lie in one hyperplane. Without `prove`, depths are the quick solvers', which can be too high. */
export function deepestPoint(sample: Sample, start: ArrayLike<number>, prove: boolean): DeepPoint {
  const { rows, columns } = sample;
  // By the centerpoint theorem, some point is this deep.
  const leastLevel = Math.ceil(rows / (columns + 1));
  return withScratch(() => {
    const remainder = kernels().prepareRemainder(loadCloud(sample.data, columns), (SEARCH_CUTS + PROOF_CUTS) * columns);
    const [point, direction] = [doubles(columns), doubles(columns)];

    function cutAway(countAt: DepthCounter, first: ArrayLike<number>, cuts: number): DeepPoint {
      let best: DeepPoint = { point: [], count: -1 };
      let level = leastLevel;
      writeDoubles(point, first);
      for (let cut = 0; cut < cuts; cut++) {
        const count = countAt(point, direction, level);
        if (count > best.count) best = { point: Array.from(readDoubles(point, columns)), count };
        level = Math.max(level, count + 1);
        if (level > rows) break;
        // A centre that its own cut leaves in place would come up again.
        if (!kernels().cutRemainder(remainder, level, point, direction) && cut > 0) break;
        if (!kernels().centreOfRemainder(remainder, level, point)) break;
      }
      return best;
    }

    const quick = loadQuickCounter(sample);
    const found = cutAway(quick, start, SEARCH_CUTS * columns);
    if (!prove) return found;
    return cutAway(leastOf(sample, quick, loadCounter(sample, { solver: "exact" })), found.point, PROOF_CUTS * columns);
  });
}
