// Integrated depth (Fraiman and Muniz 2001; for several channels, Claeskens and others 2014).
import * as v from "valibot";
import { type Scorer, scoreAll } from "../../engine/blocks.js";
import { kernels } from "../../engine/instance.js";
import { copyDoubles, doubles, readDoubles, withScratch } from "../../engine/memory.js";
import type { Doubles } from "../../engine/pointers.js";
import { counted, InputError } from "../../input/errors.js";
import { readKind, wholeNumber } from "../../input/options.js";
import { MOST_COLUMNS, type Sample } from "../../input/points.js";
import { savedList } from "../../model/format.js";
import { checkResults } from "../../model/results.js";
import { defineNotion, type Notion, settleOptions } from "../notion.js";
import { type PointDepthOptions, type PointNotionName, pointNotions } from "../point-notions.js";
import { checkGrid, grid, gridWeights } from "./grid.js";
import { meanOfCounts, writeMeans } from "./means.js";
import { rankNotion, suitsOnePass } from "./ranks.js";

const options = v.strictObject({
  /** The depth at each grid point: a notion's name, or the options of `fitDepth`. It is "halfspace" by default. */
  depth: v.optional(
    v.custom<PointNotionName | PointDepthOptions>(
      (value) => typeof value === "string" || (typeof value === "object" && value !== null),
      'a notion such as "projection", or an object such as { notion: "halfspace" }',
    ),
    "halfspace",
  ),
  /** The measurements at each grid point, which are consecutive columns; 1 by default. */
  channels: v.optional(wholeNumber(1, MOST_COLUMNS), 1),
  /** The position of each grid point, if they are unevenly spaced. It weighs the mean. */
  grid,
});

type Choices = v.InferOutput<typeof options>;
type Pointwise = { notion: PointNotionName } & Record<string, unknown>;

type State =
  | {
      /** The curves, row after row, if their ranks are all that is needed. */
      data: Float64Array;
    }
  | {
      /** The pointwise notion's state at each grid point. */
      pointwise: unknown[];
    };

/** Halfspace depth on the line follows from ranks. */
const byRanks = rankNotion({
  name: "integrated",
  fewestCurves: 1,
  prepare: (data, { grid }) => meanOfCounts(data, grid, kernels().addHalfLineCounts, data.curves),
});

function pointwiseOf({ depth }: Choices): [Notion, Pointwise] {
  return [pointNotions[(depth as Pointwise).notion], depth as Pointwise];
}

function needsOnlyRanks({ depth, channels }: Choices): boolean {
  return channels === 1 && (depth as Pointwise).notion === "halfspace";
}

function atGridPoint({ data, rows, columns, names, subject }: Sample, t: number, channels: number): Sample {
  const first = t * channels;
  const values = new Float64Array(rows * channels);
  for (let from = first, to = 0; to < values.length; from += columns)
    for (let c = 0; c < channels; c++) values[to++] = data[from + c];
  const place = `${subject}, at grid point ${t}`;
  return { data: values, rows, columns: channels, names: names?.slice(first, first + channels), subject: place };
}

/** `depthsAt` gives the curves' depths at one grid point. */
function integrate(count: number, weights: Float64Array, depthsAt: (t: number) => Doubles, out: Doubles): void {
  const addTerms = (sums: Doubles): void =>
    weights.forEach((weight, t) => withScratch(() => kernels().addWeighted(depthsAt(t), count, weight, sums)));
  writeMeans(count, weights, 1, addTerms, out);
}

export const integrated: Notion<typeof options, State> = defineNotion<typeof options, State>({
  options,
  takesCurves: true,

  settle({ depth, ...others }, subject) {
    const given = typeof depth === "string" ? { notion: depth } : { ...depth, notion: depth.notion ?? "halfspace" };
    const name = readKind(pointNotions, "notion", given, `${subject}, in depth`);
    const own = settleOptions(pointNotions[name], { ...given, notion: undefined }, `${subject}, in depth`);
    return { ...others, depth: { notion: name, ...own } };
  },

  ownShare(rows, _, choices) {
    const [notion, own] = pointwiseOf(choices);
    return notion.ownShare?.(rows, choices.channels, own);
  },

  saved(columns, choices) {
    if (needsOnlyRanks(choices)) return byRanks.saved(columns, choices);
    const [notion, own] = pointwiseOf(choices);
    const points = columns / choices.channels;
    return v.pipe(
      v.strictObject({ pointwise: savedList(notion.saved(choices.channels, own), points) }),
      v.check(() => (choices.grid?.length ?? points) === points, "the grid does not match the curves"),
    );
  },

  fit(sample, choices) {
    if (needsOnlyRanks(choices)) return byRanks.fit(sample, choices);
    const { channels } = choices;
    const points = sample.columns / channels;
    if (!Number.isInteger(points)) {
      throw new InputError(
        sample.subject,
        `${counted(sample.columns, "column")} do not divide into grid points of ${channels} channels. Check channels.`,
      );
    }
    checkGrid(choices.grid, points);
    const [notion, own] = pointwiseOf(choices);
    return { pointwise: Array.from({ length: points }, (_, t) => notion.fit(atGridPoint(sample, t, channels), own)) };
  },

  load(state, columns, choices): Scorer {
    if ("data" in state) return byRanks.load(state, columns, choices);
    const { channels } = choices;
    const [notion, own] = pointwiseOf(choices);
    const scorers = state.pointwise.map((fitted) => notion.load(fitted, channels, own));
    const weights = gridWeights(choices.grid, scorers.length);
    return (block, count, out) =>
      withScratch(() => {
        const [points, depths] = [doubles(count * channels), doubles(count)];
        function depthsAt(t: number): Doubles {
          kernels().copyGridPoint(block, count, columns, t * channels, channels, points);
          scorers[t](points, count, depths);
          return depths;
        }
        integrate(count, weights, depthsAt, out);
      });
  },

  scoreBatch(state, queries, choices) {
    if ("data" in state) return byRanks.scoreBatch!(state, queries, choices);
    const { channels } = choices;
    const [notion, own] = pointwiseOf(choices);
    // A notion that does not keep its rows is small enough to stay resident at every grid point.
    const { data } = state.pointwise[0] as { data?: Float64Array };
    if (!data || !suitsOnePass(state, queries.rows, data.length / channels)) return undefined;
    const depthsAt = (t: number): Doubles =>
      copyDoubles(scoreAll(atGridPoint(queries, t, channels), notion.load(state.pointwise[t], channels, own)));
    return withScratch(() => {
      const out = doubles(queries.rows);
      integrate(queries.rows, gridWeights(choices.grid, state.pointwise.length), depthsAt, out);
      checkResults(out, queries.rows);
      return readDoubles(out, queries.rows);
    });
  },
});
