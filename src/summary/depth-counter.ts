import { type HalfspaceChoices, loadDetails } from "../depth/halfspace/index.js";
import { doubles, readDoubles, writeDoubles } from "../engine/memory.js";
import type { Doubles } from "../engine/pointers.js";
import { seed } from "../input/options.js";
import type { Sample } from "../input/points.js";

export interface DeepPoint {
  point: number[];
  /** Its depth, in rows. */
  count: number;
}

/** Gives a point's depth in rows, and writes the direction that has it. It may stop at any depth below `wanted`. */
export type DepthCounter = (point: Doubles, direction: Doubles, wanted: number) => number;

/** Fixed directions cost their number times the cells to prepare. Within these bounds, that is kept to a tenth of a second. */
const DIRECTION_CELLS = 1e8;
const FEWEST_DIRECTIONS = 500;
const MOST_DIRECTIONS = 4000;
const DIRECTIONS_PER_ROW = 10;

/** Upper bounds on the depth. On skewed data the smoothed search can stop at a local minimum, so fixed directions are tried too. */
export function loadQuickCounter(sample: Sample): DepthCounter {
  const affordable = Math.round(DIRECTION_CELLS / sample.data.length);
  const most = Math.max(FEWEST_DIRECTIONS, Math.min(affordable, MOST_DIRECTIONS));
  // A few rows can be parted in only a few ways.
  const directions = Math.min(most, DIRECTIONS_PER_ROW * sample.rows);
  return leastOf(
    sample,
    loadCounter(sample, { solver: "directions", directions, seed: seed.default }),
    loadCounter(sample, { solver: "smoothed", seed: seed.default }),
  );
}

/** Like the others here, it is valid until the scratch frame ends. */
export function loadCounter(sample: Sample, solver: HalfspaceChoices): DepthCounter {
  const findDetails = loadDetails(sample, sample.columns, solver);
  const depth = doubles(1);
  return (point, direction) => {
    findDetails(point, 1, depth, direction);
    return Math.round(sample.rows * readDoubles(depth, 1)[0]);
  };
}

/** Asks `second` only about the points that `first` finds deep enough. */
export function leastOf({ columns }: Sample, first: DepthCounter, second: DepthCounter): DepthCounter {
  const other = doubles(columns);
  return (point, direction, wanted) => {
    const count = first(point, direction, wanted);
    const otherCount = count < wanted ? Infinity : second(point, other, wanted);
    if (otherCount <= count) writeDoubles(direction, readDoubles(other, columns));
    return Math.min(count, otherCount);
  };
}
