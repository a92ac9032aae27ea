// The outlier method for curves. assembly/curves/screen.ts says how it scores one.
import * as v from "valibot";
import { gridPositions, gridWeights, isGrid } from "../depth/curves/grid.js";
import { forEachBlock } from "../engine/blocks.js";
import { kernels } from "../engine/instance.js";
import { copyDoubles, copySample, doubles, readDoubles, withScratch } from "../engine/memory.js";
import { type Doubles, type Pointer, skipDoubles } from "../engine/pointers.js";
import { shuffledOrder } from "../engine/random.js";
import { type Sample, takeRows } from "../input/points.js";
import { savedNumbers } from "../model/format.js";
import { putRows } from "../model/scoring.js";
import { type OutlierMethod, scoreWith } from "./method.js";

/** So many curves place a spread to within 3%. */
const MOST_LOCATED_CURVES = 1000;
/** Among more curves than this, one has too little say in the fit to lower its own score. */
const MOST_FOLDED_CURVES = 300;
const FOLDS = 10;
/** The numbers that assembly/curves/upper-tail.ts keeps for each measure. */
const TAIL_NUMBERS = 4;
/** The tails' spreads are about as steady as standard deviations from this share of the curves. */
const FREEDOM_PER_CURVE = 0.3;
/** The spread of the logarithms of good curves' scores. */
const LOG_SPREAD = 0.2;

export interface CurvesState {
  positions: Float64Array;
  /** For each value of a curve, and each of its bends: the median, and one over the spread. */
  centers: Float64Array;
  factors: Float64Array;
  /** How each measure of a curve is put on the normal scale. */
  tails: Float64Array;
}

interface Layout {
  resolutions: Pointer<"Resolutions">;
  weights: Doubles;
  /** The numbers in a curve's expansion, and its measures. */
  length: number;
  measures: number;
}

function layOut(positions: ArrayLike<number>): Layout {
  const resolutions = kernels().resolutionsOf(copyDoubles(positions), positions.length);
  return {
    resolutions,
    weights: copyDoubles(gridWeights(Array.from(positions), positions.length)),
    length: kernels().expandedLength(resolutions),
    measures: kernels().curveMeasureCount(resolutions),
  };
}

/** The score of a curve that has the chance `rate`, raised as Student's t is for tails that come from few curves. */
function cutoffAt(rate: number, curves: number): number {
  const freedom = FREEDOM_PER_CURVE * curves;
  const square = 2 * (kernels().log(1 + rate) - kernels().log(rate));
  return Math.min(Math.sqrt(freedom * (kernels().exp(square / freedom) - 1)), Number.MAX_VALUE);
}

function fitCurves(sample: Sample, seed: number, positions: number[]): { state: CurvesState; scores: Float64Array } {
  const { rows } = sample;
  const located =
    rows > MOST_LOCATED_CURVES
      ? takeRows(sample, shuffledOrder(rows, seed, 0).subarray(0, MOST_LOCATED_CURVES))
      : sample;
  return withScratch(() => {
    const { resolutions, weights, length, measures } = layOut(positions);
    const [centers, factors, tails] = [length, length, measures * TAIL_NUMBERS].map(doubles);
    const screen = kernels().curveScreenOf(resolutions, weights, centers, factors, tails);
    withScratch(() => kernels().locateCurves(screen, copySample(located)));
    const [measured, scores] = [rows * measures, rows].map(doubles);
    forEachBlock(sample, (block, count, first) =>
      kernels().measureCurves(screen, block, count, skipDoubles(measured, first * measures)),
    );
    kernels().fitCurveTails(screen, measured, rows);
    kernels().scoreMeasures(screen, measured, rows, scores);
    const state = {
      positions: Float64Array.from(positions),
      centers: readDoubles(centers, length),
      factors: readDoubles(factors, length),
      tails: readDoubles(tails, measures * TAIL_NUMBERS),
    };
    return { state, scores: readDoubles(scores, rows) };
  });
}

function scoresOutOfFold(sample: Sample, seed: number, positions: number[]): Float64Array {
  const order = shuffledOrder(sample.rows, seed, 1);
  const scores = new Float64Array(sample.rows);
  for (let fold = 0; fold < Math.min(FOLDS, sample.rows); fold++) {
    const [held, rest] = [true, false].map((isHeld) => order.filter((_, k) => (k % FOLDS === fold) === isHeld));
    const { state } = fitCurves(takeRows(sample, rest), seed, positions);
    putRows(scoreWith(curves, state, takeRows(sample, held)), held, 1, scores);
  }
  return scores;
}

export const curves: OutlierMethod<CurvesState> = {
  // A quartile on either side of the median.
  fewestRows: () => 5,

  fit(sample, seed, grid) {
    const positions = gridPositions(grid, sample.columns);
    return {
      ...fitCurves(sample, seed, positions),
      heldOut: sample.rows <= MOST_FOLDED_CURVES ? () => scoresOutOfFold(sample, seed, positions) : undefined,
      leastSpread: LOG_SPREAD,
      cutoff: (rate) => cutoffAt(rate, sample.rows),
    };
  },

  load(state, columns) {
    const { resolutions, weights, measures } = layOut(state.positions);
    const [centers, factors, tails] = [state.centers, state.factors, state.tails].map(copyDoubles);
    const screen = kernels().curveScreenOf(resolutions, weights, centers, factors, tails);
    const explain = (points: Doubles, count: number, shares: Doubles, deviations: Doubles, sides: Doubles): void =>
      kernels().explainCurves(screen, points, count, shares, deviations, sides);
    return {
      score: (points, count, out) =>
        withScratch(() => {
          const measured = doubles(count * measures);
          kernels().measureCurves(screen, points, count, measured);
          kernels().scoreMeasures(screen, measured, count, out);
        }),
      explain: (points, count, shares, deviations) =>
        withScratch(() => explain(points, count, shares, deviations, doubles(count))),
      sides: (points, count, out) =>
        withScratch(() => explain(points, count, doubles(count * columns), doubles(count * columns), out)),
    };
  },

  saved(columns) {
    const { length, measures } = withScratch(() => layOut(gridPositions(undefined, columns)));
    return v.strictObject({
      positions: v.pipe(
        savedNumbers(columns),
        v.check((positions) => isGrid([...positions]), "expected a grid"),
      ),
      centers: savedNumbers(length),
      factors: savedNumbers(length),
      tails: savedNumbers(measures * TAIL_NUMBERS),
    });
  },
};
