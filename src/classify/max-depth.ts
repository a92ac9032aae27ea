// The maximum depth classifier (Ghosh and Chaudhuri 2005): a point goes to the class in which it lies deepest.
import * as v from "valibot";
import { type DepthOptions, notionOf, readDepthOptions } from "../depth/notions.js";
import { kernels } from "../engine/instance.js";
import { copyInts, doubles, withScratch } from "../engine/memory.js";
import { splitByClass } from "../input/labels.js";
import { loadPanels } from "../linear/panels.js";
import { loadScaling, scalingKind } from "../linear/scaling.js";
import { savedList } from "../model/format.js";
import { defineMethod } from "./method.js";
import { fitScaledRows, savedScaledRows } from "./scaled-rows.js";

const depth = v.optional(
  v.custom<DepthOptions>(
    (value) => typeof value === "object" && value !== null,
    'an object such as { notion: "halfspace" }',
  ),
  { notion: "spatial" },
);

export const maxDepth = defineMethod({
  options: v.strictObject({ depth, prescale: scalingKind }),

  saved(shape, options) {
    const choices = readDepthOptions(options.depth, "model's depth");
    return v.strictObject({
      rows: savedScaledRows(shape),
      depths: savedList(notionOf(choices).saved(shape.columns, choices), shape.classes),
    });
  },

  fit(training, options) {
    const groups = splitByClass(training);
    const notion = notionOf(readDepthOptions(options.depth, "depth"));
    const solver = notion.affordableSolver?.(Math.max(...groups.map(({ rows }) => rows)), training.sample.columns);
    const choices = readDepthOptions(
      { ...options.depth, solver: (options.depth as { solver?: string }).solver ?? solver },
      "depth",
    );
    const rows = fitScaledRows(training, groups, options.prescale);
    const depths = groups.map((group, k) =>
      notion.measuresDistances
        ? notion.fit({ ...group, data: rows.groups[k] }, choices, true)
        : notion.fit(group, choices),
    );
    return { state: { rows, depths }, chosen: { depth: choices } };
  },

  load({ rows, depths }, { columns, classes }, options) {
    const choices = readDepthOptions(options.depth);
    const notion = notionOf(choices);
    const scorers = depths.map((state) => notion.load(state, columns, choices));
    const scale = loadScaling(rows.scaling);
    const panels = copyInts(rows.groups.map((group) => loadPanels(group, columns)));
    const sizes = copyInts(rows.groups.map((group) => group.length / columns));
    return (points, count, scores, winners) =>
      withScratch(() => {
        const scaled = doubles(count * columns);
        const column = doubles(count);
        scale(points, count, scaled);
        scorers.forEach((score, k) => {
          score(notion.measuresDistances ? scaled : points, count, column);
          kernels().setColumn(scores, count, classes, k, column);
        });
        kernels().highestScores(scores, count, classes, winners);
        kernels().breakTiesByDistance(panels, sizes, classes, columns, scaled, count, scores, winners);
      });
  },
});
