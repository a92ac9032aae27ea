// The depth of a point in each class: what the maximum depth and DD classifiers go by.
import * as v from "valibot";
import { type DepthChoices, type DepthOptions, notionOf, readDepthOptions } from "../depth/notions.js";
import { kernels } from "../engine/instance.js";
import { copyInts, copyPointers, doubles, withScratch } from "../engine/memory.js";
import type { Doubles } from "../engine/pointers.js";
import { splitByClass, type Training } from "../input/labels.js";
import { nested } from "../input/options.js";
import { loadPanels } from "../linear/panels.js";
import { loadScaling, type ScalingKind } from "../linear/scaling.js";
import { savedList } from "../model/format.js";
import type { BlockPredictor, Shape } from "./method.js";
import { fitScaledRows, savedScaledRows, type ScaledRows } from "./scaled-rows.js";

export const depth = v.optional(nested<DepthOptions>('an object such as { notion: "halfspace" }'), {
  notion: "spatial",
});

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

/**
 * Fits a depth to each class. `choices` are its options, with a solver that the classes' size allows if none was given.
 */
export function fitClassDepths(
  training: Training,
  options: DepthOptions,
  prescale: ScalingKind,
  seed?: number,
): { state: ClassDepths; choices: DepthChoices } {
  const groups = splitByClass(training);
  const asGiven = readDepthOptions(options, "depth");
  const notion = notionOf(asGiven);
  const solver = notion.affordableSolver?.(Math.max(...groups.map(({ rows }) => rows)), training.sample.columns);
  const choices = readDepthOptions(
    { ...notion.classDefaults?.(asGiven), ...options, solver: (options as { solver?: string }).solver ?? solver },
    "depth",
  );
  const rows = fitScaledRows(training, groups, prescale, seed);
  const depths = groups.map((group, k) =>
    notion.measuresDistances
      ? notion.fit({ ...group, data: rows.groups[k] }, choices, true)
      : notion.fit(group, choices),
  );
  return { state: { rows, depths }, choices };
}

/**
 * Predicts from a point's depths, or from the scores that `rescore` writes over them. Where those tie, the nearest
 * training row decides.
 */
export function predictorFromDepths(
  { rows, depths }: ClassDepths,
  { columns, classes }: Shape,
  options: DepthOptions,
  rescore?: (depths: Doubles, count: number) => void,
): BlockPredictor {
  const choices = readDepthOptions(options);
  const notion = notionOf(choices);
  const scorers = depths.map((state) => notion.load(state, columns, choices));
  const scaling = loadScaling(rows.scaling);
  const panels = copyPointers(rows.groups.map((group) => loadPanels(group, columns)));
  const sizes = copyInts(rows.groups.map((group) => group.length / columns));
  const classRows = kernels().createClassRows(panels, sizes, classes, columns);
  return (points, count, scores, winners) =>
    withScratch(() => {
      const scaled = doubles(count * columns);
      const column = doubles(count);
      kernels().scalePoints(scaling, points, count, scaled);
      scorers.forEach((score, k) => {
        score(notion.measuresDistances ? scaled : points, count, column);
        kernels().setColumn(scores, count, classes, k, 1, column);
      });
      rescore?.(scores, count);
      kernels().highestScores(scores, count, classes, winners);
      kernels().breakTiesByDistance(classRows, scaled, count, scores, winners);
    });
}
