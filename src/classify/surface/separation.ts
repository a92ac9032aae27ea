// U(α), the share of pairs (x₁, x₂) from two samples with α·x₁ > α·x₂: how well a direction separates them.
import * as v from "valibot";
import { loadCloud } from "../../depth/cloud.js";
import { kernels } from "../../engine/instance.js";
import { copyDoubles, copySample, doubles, readDoubles, withScratch } from "../../engine/memory.js";
import { skipDoubles } from "../../engine/pointers.js";
import { counted, InputError, show } from "../../input/errors.js";
import { joined } from "../../input/lists.js";
import { choice, readOptions, refuseExtraArguments } from "../../input/options.js";
import { LARGEST_VALUE, type Points, readData, readQueries, type Sample, sliceRows } from "../../input/points.js";
import { locateColumns } from "../../linear/columns.js";
import { paddedRows } from "../../linear/panels.js";
import { joinedPlaces } from "../folds.js";
import { checkSeparationLimit } from "./exact.js";
import { fitFrame, thinFrames, usualFrame } from "./frames.js";
import { fitPairScaling, loadPair, type Pair, scalePair, weighPair } from "./pair.js";
import { PenaltyPath, PENALTIES } from "./path.js";
import { loadTerms, unscale } from "./polynomial.js";

/** The median of so few rows is near enough to the middle, and takes no time. */
const CENTERING_ROWS = 15;

const separationOptions = v.strictObject({
  /** "exact" (the default) finds the best direction; "smoothed" finds a good one, at any size. */
  solver: choice("exact", "smoothed"),
});
export type SeparationOptions = v.InferInput<typeof separationOptions>;

export interface SmoothedSeparation {
  /** U at the direction, with a sigmoid in place of the step. */
  value: number;
  /** The derivative of `value` in each entry of the direction. */
  gradient: number[];
}

export interface Separation {
  /** U at `direction`, unsmoothed: a tied pair does not count. */
  value: number;
  /** Of length 1, pointing towards the first sample. */
  direction: number[];
}

/**
 * The direction α that maximises U(α). The maximum is 1 less the halfspace depth of the origin among the differences
 * x₁ − x₂: about 0.5 for samples of one population, and 1 for samples that a hyperplane separates.
 *
 * @example linearSeparation([[2, 1], [3, 0]], [[0, 0], [1, 2]]).value // 1
 */
export function linearSeparation(first: Points, second: Points, options?: SeparationOptions): Separation {
  const { solver } = readOptions(separationOptions, options);
  const pair = stack(readSamples(first, second));
  const { value, direction } = withScratch(() => (solver === "exact" ? solveExactly(pair) : solveSmoothly(pair)));
  const largest = direction.reduce((most, entry) => Math.max(most, Math.abs(entry)), 0);
  const shrunk = Array.from(direction, (entry, j) => (largest > 0 ? entry / largest : Number(j === 0)));
  const length = Math.sqrt(shrunk.reduce((sum, entry) => sum + entry * entry, 0));
  return { value, direction: shrunk.map((entry) => entry / length) };
}

/**
 * The mean of 1 / (1 + exp(−steepness · α·(x₁ − x₂))) over all pairs, and its gradient in α, in time linear in the
 * rows. α is `direction` as given, whatever its length.
 *
 * @example smoothedSeparation([[2, 1], [3, 0]], [[0, 0], [1, 2]], [1, 0], 10).value
 */
export function smoothedSeparation(
  first: Points,
  second: Points,
  direction: ArrayLike<number>,
  steepness: number,
): SmoothedSeparation {
  refuseExtraArguments("smoothedSeparation", arguments, 4);
  const samples = readSamples(first, second);
  const [{ columns }] = samples;
  if (typeof steepness !== "number" || !(steepness > 0 && steepness <= LARGEST_VALUE)) {
    throw new InputError("steepness", `got ${show(steepness)}. Give a positive number, up to ${LARGEST_VALUE}.`);
  }
  if (typeof direction !== "object" || direction?.length !== columns) {
    throw new InputError("direction", `it must be a list of ${counted(columns, "number")}, one for each column.`);
  }
  const slopes = readData([direction], "direction").data.map((entry) => entry * steepness);
  return withScratch(() => {
    // U does not change with a shift, and one to the middle of the data keeps a large offset out of the sums.
    const center = copyDoubles(locateColumns(sliceRows(samples[0], CENTERING_ROWS)).medians);
    const [one, other] = samples.map((sample) => {
      const panels = doubles(paddedRows(sample.rows) * columns);
      withScratch(() => kernels().boundedPanels(copySample(sample), center, Infinity, panels));
      return kernels().createClassPanels(panels, sample.rows, 1);
    });
    const loaded = kernels().createTwoClassSample(loadTerms(columns, 1).list, one, other);
    const gradient = doubles(columns + 1);
    const value = 1 - kernels().smoothedRankLoss(loaded, copyDoubles([0, ...slopes]), gradient);
    return {
      value: Math.min(Math.max(value, 0), 1),
      gradient: Array.from(readDoubles(skipDoubles(gradient, 1), columns), (entry) => 0 - steepness * entry),
    };
  });
}

function readSamples(first: Points, second: Points): Sample[] {
  const samples = [readData(first, "first"), readData(second, "second")];
  // Only its columns are left to check, for which one row will do.
  readQueries(sliceRows(samples[1], 1), samples[0], "second");
  return samples;
}

/** The two samples as one pair of classes, of equal weight. */
function stack([first, second]: readonly Sample[]): Pair {
  const data = joined([first.data, second.data], Float64Array);
  const sample = { ...first, data, rows: first.rows + second.rows, subject: "first and second" };
  return weighPair(sample, joinedPlaces([first.rows, second.rows]), [1, 1]);
}

function solveExactly({ sample, classRows: [first, second] }: Pair): { value: number; direction: Float64Array } {
  const { data, columns, subject } = sample;
  checkSeparationLimit("hdepth", [first.length, second.length], columns, subject);
  const direction = doubles(columns);
  const pairs = kernels().mostOrderedPairs(loadCloud(data, columns), first.length, direction);
  return { value: pairs / (first.length * second.length), direction: readDoubles(direction, columns) };
}

/** The best direction along the paths of falling penalty. Nothing is held out: U itself is the aim. */
function solveSmoothly(pair: Pair): { value: number; direction: Float64Array } {
  const terms = loadTerms(pair.sample.columns, 1);
  const scaling = fitPairScaling(pair);
  const scaled = scalePair(pair, scaling);
  const optima = [usualFrame(terms), ...thinFrames(scaled, terms)].flatMap((kind) => {
    const frame = fitFrame(scaled, kind);
    const path = new PenaltyPath(loadPair(scaled, terms, [frame]), pair, terms, "hdepth", 0);
    return PENALTIES.map((penalty) => {
      path.lowerPenalty(penalty);
      return {
        value: kernels().orderedShare(path.loaded, path.rankOptimum),
        coefficients: path.read(path.rankOptimum),
        frame,
      };
    });
  });
  const { value, coefficients, frame } = optima.reduce((best, optimum) =>
    optimum.value >= best.value ? optimum : best,
  );
  return { value, direction: unscale(terms, unscale(terms, coefficients, frame), scaling).subarray(1) };
}
