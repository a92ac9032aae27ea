// The DD classifier (Li, Cuesta-Albertos and Liu 2012): a point becomes its depths in the classes, and R-depth surfaces
// separate those. Unlike maximum depth, the surfaces can allow for unequal priors and unequal scatter.
import * as v from "valibot";
import { type DepthChoices, notionOf } from "../depth/notions.js";
import { scoreAll } from "../engine/blocks.js";
import { kernels } from "../engine/instance.js";
import { copyDoubles, doubles, readDoubles, withScratch } from "../engine/memory.js";
import { show } from "../input/errors.js";
import type { Training } from "../input/labels.js";
import { seed } from "../input/options.js";
import { type Sample, takeRows } from "../input/points.js";
import { scaleSample, scalingKind } from "../linear/scaling.js";
import {
  type ClassDepths,
  depth,
  fitClassDepths,
  judgeTiesByDistance,
  loadClassDepths,
  savedClassDepths,
} from "./class-depths.js";
import { evenShares, type Group, joinedPlaces, joinRows, readGroups } from "./folds.js";
import { defineMethod } from "./method.js";
import { priors, settlePriors } from "./priors.js";
import { checkSurfaceLimits, combine, degree, fitPairs, loadSurfaces, savedSurfaces } from "./surface/pairwise.js";
import { fitUntested } from "./surface/smoothed.js";

/** The surfaces have few terms, so this many rows settle them. Their depths still come from all the rows. */
const MOST_PLOTTED_ROWS = 5000;
/** Where no formula takes one row out of a depth, the class is refitted without each of so many parts. */
const PARTS = 10;
/** Beyond this, quadratic surfaces have too many terms to be the default. */
const MOST_QUADRATIC_CLASSES = 12;

export const dd = defineMethod({
  options: v.strictObject({ depth, prescale: scalingKind, degree: v.optional(degree), combine, priors, seed }),

  saved: (shape, options) =>
    v.pipe(
      v.strictObject({
        classes: savedClassDepths(shape, options.depth),
        surfaces: savedSurfaces({ ...shape, columns: shape.classes }, options.degree ?? 1),
      }),
      v.check(() => options.degree !== undefined, "expected degree among the options"),
    ),

  fit(training, options) {
    const classes = training.classes.length;
    const degree = options.degree ?? (classes <= MOST_QUADRATIC_CLASSES ? 2 : 1);
    checkSurfaceLimits({ columns: classes, classes }, degree);
    const priors = settlePriors(options.priors, training);
    const { state, choices } = fitClassDepths(training, options.depth, options.prescale);
    const { plot, groups } = plotTraining(training, readGroups(training, priors, options.seed), state, choices);
    const surfaces = fitPairs(plot, groups, degree, "rdepth", fitUntested);
    return { state: { classes: state, surfaces }, chosen: { depth: choices, degree, priors } };
  },

  load(state, shape, options) {
    const { classes } = shape;
    const findDepths = loadClassDepths(state.classes, shape, options.depth);
    const score = loadSurfaces(state.surfaces, { classes, columns: classes }, options.degree!, options.combine);
    const floor = depthFloor(state.classes, shape.columns);
    return judgeTiesByDistance(
      (points, count, scores) =>
        withScratch(() => {
          const depths = doubles(count * classes);
          const places = doubles(count * classes);
          findDepths(points, count, depths);
          kernels().plotDepths(depths, count * classes, floor, places);
          score(places, count, scores);
          kernels().tieOutsiders(depths, count, classes, scores);
        }),
      state.classes.rows,
      shape,
    );
  },
});

/** One over the number of rows: smaller depths say little. */
function depthFloor({ rows }: ClassDepths, columns: number): number {
  return columns / rows.groups.reduce((cells, group) => cells + group.length, 0);
}

/** Training rows at their places in the DD plot. Those with no depth in any class are left out, as no surface judges them. */
function plotTraining(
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
  const share = ownShare(group, choices);
  if (share < 1) {
    depths.forEach((value, i) => (depths[i] = value - share > 1e-12 ? (value - share) / (1 - share) : 0));
    return;
  }
  const notion = notionOf(choices);
  const [all] = joinedPlaces([group.rows]);
  for (let part = 0; part < Math.min(PARTS, depths.length); part++) {
    const rest = notion.fit(
      takeRows(
        group,
        all.filter((i) => i % PARTS !== part),
      ),
      choices,
      notion.measuresDistances,
    );
    const left = all.filter((i) => i % PARTS === part && i < depths.length);
    const found = withScratch(() => scoreAll(takeRows(group, left), notion.load(rest, group.columns, choices)));
    left.forEach((row, i) => (depths[row] = found[i]));
  }
}

/** For depths that are means, the share of the terms that a row takes part in, each of which is 1 for it; otherwise 1. */
function ownShare({ rows, columns }: Sample, choices: DepthChoices): number {
  if (choices.notion === "simplicial") return (columns + 1) / rows;
  if (choices.notion === "halfspace") return 1 / rows;
  return choices.notion === "spatial" && ["iqr", "none"].includes(choices.standardize) ? 1 / rows : 1;
}
