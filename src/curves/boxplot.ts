import * as v from "valibot";
import { grid } from "../depth/curves/grid.js";
import { curveNotions, notionOf, readNotionOptions } from "../depth/notions.js";
import { forEachBlock } from "../engine/blocks.js";
import { kernels } from "../engine/instance.js";
import { copyDoubles, ints, readDoubles, readInts, withScratch } from "../engine/memory.js";
import { type Doubles, type Ints, skipInts } from "../engine/pointers.js";
import { type Data, splitFrameOptions } from "../input/data.js";
import type { FrameOptions } from "../input/frame/features.js";
import { choice, numberThat, readOptions } from "../input/options.js";
import type { Sample } from "../input/points.js";
import { inFrameRows, readCurves } from "./curves.js";

/** Two curves, one below the other. */
export interface Envelope {
  /** The lower curve's value at each grid point. */
  lower: Float64Array;
  /** The upper curve's value at each grid point. */
  upper: Float64Array;
}

/** The parts of a functional boxplot. Curves are named by their rows, from 0. */
export interface FunctionalBoxplot {
  /** The deepest curve; the first, on a tie. */
  median: number;
  /** The envelope of the deeper half of the curves. */
  band: Envelope;
  /** The band, widened on either side by `factor` times its height. */
  fence: Envelope;
  /** The envelope of the curves that are not outliers. */
  whiskers: Envelope;
  /** The curves that pass the fence anywhere. */
  outliers: number[];
  /** The envelope for each of the `shares`. */
  bands: (Envelope & {
    /** The share of the curves that it holds. */
    share: number;
  })[];
  /** Each curve's depth; NaN for a row of a frame that has a gap, and so takes no part. */
  depths: Float64Array;
}

type CurveNotionName = keyof typeof curveNotions;

const SHARES = "a list of numbers above 0 and up to 1";
/** More bands than a figure can show. */
const MOST_SHARES = 100;

export const boxplotOptions = v.strictObject({
  /** The depth that orders the curves: "modified-band" (the default), "band", "extremal" or "integrated". */
  notion: choice(...(Object.keys(curveNotions) as [CurveNotionName, ...CurveNotionName[]])),
  /** How many heights of the band the fence stands from it; 1.5 by default. */
  factor: v.optional(
    numberThat((factor) => factor >= 0 && factor < Infinity, "a number from 0 up"),
    1.5,
  ),
  /** The shares of the deepest curves whose envelopes to give as `bands`, such as [0.25, 0.5, 0.9] for a fan chart. */
  shares: v.optional(
    v.pipe(
      v.array(
        numberThat((share) => share > 0 && share <= 1, SHARES),
        SHARES,
      ),
      v.maxLength(MOST_SHARES, `a list of at most ${MOST_SHARES} shares`),
    ),
    [],
  ),
  /** The position of each column, if they are unevenly spaced. */
  grid,
});

/** The options of `functionalBoxplot`. */
export type FunctionalBoxplotOptions = FrameOptions & v.InferInput<typeof boxplotOptions>;

/**
 * The boxplot of some curves, one a row (Sun and Genton 2011).
 *
 * @example functionalBoxplot([[0, 1], [1, 2], [2, 3], [1, 9]]).outliers // [3]
 */
export function functionalBoxplot(curves: Data, options?: FunctionalBoxplotOptions): FunctionalBoxplot {
  const { chosen, own } = splitFrameOptions(options);
  const { notion, factor, shares, grid } = readOptions(boxplotOptions, own);
  const sample = readCurves(curves, chosen, grid);
  const depths = ownDepths(sample, notion, grid);
  const rowOf = (i: number): number => sample.frame?.keptRows?.[i] ?? i;
  return withScratch(() => {
    const places = ints(sample.rows);
    const median = kernels().placesByDepth(copyDoubles(depths), sample.rows, places);
    const deepest = (share: number): Envelope => envelope(sample, places, countOf(share, sample.rows));
    const band = deepest(0.5);
    const fence = widened(band, factor);
    const passes = markPassing(sample, withRounding(fence, band, factor));
    const outliers: number[] = [];
    readInts(passes, sample.rows).forEach((isOutlier, i) => isOutlier && outliers.push(rowOf(i)));
    const bands = shares.map((share) => ({ share, ...deepest(share) }));
    const whiskers = envelope(sample, passes, 1);
    return { median: rowOf(median), band, fence, whiskers, outliers, bands, depths: inFrameRows(depths, sample) };
  });
}

function ownDepths(sample: Sample, name: CurveNotionName, grid?: number[]): Float64Array {
  if (sample.rows === 1) return Float64Array.of(1);
  const choices = readNotionOptions(name, { grid });
  const notion = notionOf(choices);
  return notion.scoreBatch!(notion.fit(sample, choices), sample, choices)!;
}

/** ⌈share · rows⌉, where 0.07 · 100 is 7 although its double is a little more. */
function countOf(share: number, rows: number): number {
  return Math.ceil(share * rows * (1 - 2 * Number.EPSILON));
}

function loadEnvelope({ lower, upper }: Envelope): [Doubles, Doubles] {
  return [copyDoubles(lower), copyDoubles(upper)];
}

/** The envelope of the curves whose place is less than `count`. */
function envelope(sample: Sample, places: Ints, count: number): Envelope {
  const { columns } = sample;
  const constant = (value: number): Float64Array => new Float64Array(columns).fill(value);
  return withScratch(() => {
    const [lower, upper] = loadEnvelope({ lower: constant(Infinity), upper: constant(-Infinity) });
    forEachBlock(sample, (block, size, first) =>
      kernels().widenEnvelope(block, size, columns, skipInts(places, first), count, lower, upper),
    );
    return { lower: readDoubles(lower, columns), upper: readDoubles(upper, columns) };
  });
}

function widened({ lower, upper }: Envelope, factor: number): Envelope {
  const reach = upper.map((top, t) => factor * (top - lower[t]));
  return { lower: lower.map((value, t) => value - reach[t]), upper: upper.map((value, t) => value + reach[t]) };
}

/** The fence, moved out by the rounding of its terms, so that a decimal that touches it does not pass it. */
function withRounding(fence: Envelope, { lower, upper }: Envelope, factor: number): Envelope {
  const error = upper.map((top, t) => 2 * Number.EPSILON * (1 + factor) * (Math.abs(top) + Math.abs(lower[t])));
  return {
    lower: fence.lower.map((value, t) => value - error[t]),
    upper: fence.upper.map((value, t) => value + error[t]),
  };
}

function markPassing(sample: Sample, fence: Envelope): Ints {
  const passes = ints(sample.rows);
  const [lower, upper] = loadEnvelope(fence);
  forEachBlock(sample, (block, count, first) =>
    kernels().markPassing(block, count, sample.columns, lower, upper, skipInts(passes, first)),
  );
  return passes;
}
