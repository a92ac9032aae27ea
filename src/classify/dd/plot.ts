// The training rows in the DD plot. A row's depth in its own class is taken as if it were not there, as for a new
// point.
import { type DepthChoices, notionOf } from "../../depth/notions.js";
import { scoreAll } from "../../engine/blocks.js";
import { kernels } from "../../engine/instance.js";
import { copyDoubles, readDoubles, withScratch } from "../../engine/memory.js";
import { show } from "../../input/errors.js";
import type { Training } from "../../input/labels.js";
import { type Sample, takeRows } from "../../input/points.js";
import { scaleSample } from "../../linear/scaling.js";
import type { ClassDepths } from "../class-depths.js";
import { evenShares, type Group, joinedPlaces, joinRows } from "../folds.js";

/** The surfaces have few terms, so this many rows settle them. Their depths still come from all the rows. */
const MOST_PLOTTED_ROWS = 5000;
/** Where no formula takes one row out of a depth, the class is refitted without each of so many parts. */
const PARTS = 10;
/** A depth this close to the row's own share is that share, and nothing more. */
const ROUNDING = 1e-12;

/**
 * What is added to a depth before its logarithm is taken: one over the number of rows, as smaller depths say little.
 */
export function depthFloor({ rows }: ClassDepths, columns: number): number {
  return columns / rows.groups.reduce((cells, group) => cells + group.length, 0);
}

/**
 * Training rows at their places in the DD plot. Those with no depth in any class are left out, as the surfaces never
 * see such a point.
 */
export function plotTraining(
  training: Training,
  groups: readonly Group[],
  state: ClassDepths,
  choices: DepthChoices,
): { plot: Sample; groups: Group[] } {
  const { sample } = training;
  const classes = groups.length;
  const shares = evenShares(
    groups.map(({ rows }) => rows.length),
    MOST_PLOTTED_ROWS,
  );
  const notion = notionOf(choices);
  const measured = notion.measuresDistances ? scaleSample(sample, state.rows.scaling) : sample;
  const plotted = takeRows(measured, joinRows(groups.map(({ shuffled }, k) => shuffled.subarray(0, shares[k]))));
  const places = joinedPlaces(shares);

  const depths = new Float64Array(plotted.rows * classes);
  groups.forEach(({ shuffled }, k) => {
    const column = withScratch(() => scoreAll(plotted, notion.load(state.depths[k], sample.columns, choices)));
    const own = column.subarray(places[k][0], places[k][0] + shares[k]);
    if (shuffled.length > 1)
      leaveOut(own, { ...takeRows(measured, shuffled), subject: `class ${show(training.classes[k])}` }, choices);
    column.forEach((value, i) => (depths[i * classes + k] = value));
  });

  const data = withScratch(() => {
    const cells = copyDoubles(depths);
    kernels().plotDepths(cells, depths.length, depthFloor(state, sample.columns), cells);
    return readDoubles(cells, depths.length);
  });
  const hasDepth = (i: number): boolean => depths.subarray(i * classes, (i + 1) * classes).some((value) => value > 0);
  return {
    plot: { data, rows: plotted.rows, columns: classes, subject: "depths" },
    groups: groups.map(({ prior }, k) => {
      const all = places[k];
      const rows = all.some(hasDepth) ? all.filter(hasDepth) : all;
      return { rows, shuffled: rows, prior: (prior * rows.length) / all.length };
    }),
  };
}

/** Changes the depths of a class's first rows to what they would be if each had not been in the class. */
function leaveOut(depths: Float64Array, group: Sample, choices: DepthChoices): void {
  const notion = notionOf(choices);
  const share = notion.ownShare?.(group.rows, group.columns, choices) ?? 1;
  if (share < 1) {
    depths.forEach((value, i) => (depths[i] = value - share > ROUNDING ? (value - share) / (1 - share) : 0));
    return;
  }
  const [all] = joinedPlaces([group.rows]);
  for (let part = 0; part < Math.min(PARTS, depths.length); part++) {
    const others = all.filter((i) => i % PARTS !== part);
    const rest = notion.fit(takeRows(group, others), choices, notion.measuresDistances);
    const left = all.filter((i) => i % PARTS === part && i < depths.length);
    const found = withScratch(() => scoreAll(takeRows(group, left), notion.load(rest, group.columns, choices)));
    left.forEach((row, i) => (depths[row] = found[i]));
  }
}
