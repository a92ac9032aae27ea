// The depth of a point in each class: what the maximum depth and DD classifiers go by.
import * as v from "valibot";
import { type DepthChoices, type DepthOptions, notionOf, readDepthOptions } from "../depth/notions.js";
import type { Scorer } from "../engine/blocks.js";
import { kernels } from "../engine/instance.js";
import { copyInts, doubles, withScratch } from "../engine/memory.js";
import { splitByClass, type Training } from "../input/labels.js";
import { loadPanels } from "../linear/panels.js";
import { loadScaling, type ScalingKind } from "../linear/scaling.js";
import { savedList } from "../model/format.js";
import type { Judge, Shape } from "./method.js";
import { fitScaledRows, savedScaledRows, type ScaledRows } from "./scaled-rows.js";

export const depth = v.optional(
  v.custom<DepthOptions>(
    (value) => typeof value === "object" && value !== null,
    'an object such as { notion: "halfspace" }',
  ),
  { notion: "spatial" },
);

export interface ClassDepths {
  rows: ScaledRows;
  /** The notion's state for each class. */
  depths: unknown[];
}

export function savedClassDepths(shape: Shape, options: DepthOptions): v.GenericSchema<unknown, ClassDepths> {
  const choices = readDepthOptions(options, "model's depth");
  return v.strictObject({
    rows: savedScaledRows(shape),
    depths: savedList(notionOf(choices).saved(shape.columns, choices), shape.classes),
  });
}

/** `choices` are the depth's options, with a solver that the classes' size allows if none was given. */
export function fitClassDepths(
  training: Training,
  options: DepthOptions,
  prescale: ScalingKind,
): { state: ClassDepths; choices: DepthChoices } {
  const groups = splitByClass(training);
  const notion = notionOf(readDepthOptions(options, "depth"));
  const solver = notion.affordableSolver?.(Math.max(...groups.map(({ rows }) => rows)), training.sample.columns);
  const choices = readDepthOptions({ ...options, solver: (options as { solver?: string }).solver ?? solver }, "depth");
  const rows = fitScaledRows(training, groups, prescale);
  const depths = groups.map((group, k) =>
    notion.measuresDistances
      ? notion.fit({ ...group, data: rows.groups[k] }, choices, true)
      : notion.fit(group, choices),
  );
  return { state: { rows, depths }, choices };
}

/** The scorer writes a row of depths for each point. */
export function loadClassDepths(
  { rows, depths }: ClassDepths,
  { columns, classes }: Shape,
  options: DepthOptions,
): Scorer {
  const choices = readDepthOptions(options);
  const notion = notionOf(choices);
  const scorers = depths.map((state) => notion.load(state, columns, choices));
  const scale = notion.measuresDistances ? loadScaling(rows.scaling) : undefined;
  return (points, count, out) =>
    withScratch(() => {
      const measured = scale ? doubles(count * columns) : points;
      const column = doubles(count);
      scale?.(points, count, measured);
      scorers.forEach((score, k) => {
        score(measured, count, column);
        kernels().setColumn(out, count, classes, k, column);
      });
    });
}

/** A judge that goes by the scores, and where they tie, by the nearest training row. */
export function judgeTiesByDistance(score: Scorer, rows: ScaledRows, { columns, classes }: Shape): Judge {
  const scale = loadScaling(rows.scaling);
  const panels = copyInts(rows.groups.map((group) => loadPanels(group, columns)));
  const sizes = copyInts(rows.groups.map((group) => group.length / columns));
  return (points, count, scores, winners) =>
    withScratch(() => {
      const scaled = doubles(count * columns);
      scale(points, count, scaled);
      score(points, count, scores);
      kernels().highestScores(scores, count, classes, winners);
      kernels().breakTiesByDistance(panels, sizes, classes, columns, scaled, count, scores, winners);
    });
}
