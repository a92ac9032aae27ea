// The surfaces that the smoothed solver tries for a pair of classes, and what cross-validation makes of each.
import { kernels } from "../../engine/instance.js";
import { withScratch } from "../../engine/memory.js";
import type { Scaling } from "../../linear/scaling.js";
import { holdOut } from "../folds.js";
import { fitFrame, type FrameKind, keepsDigits } from "./frames.js";
import { effectiveRowsOf, loadPair, loadForDescent, type Pair, priorsOf, weighPair } from "./pair.js";
import { type Criterion, PenaltyPath, PENALTIES } from "./path.js";
import type { Terms } from "./polynomial.js";

/** A path ends once the penalty is less than this share of its objective: a lower one would only fit noise. */
const LEAST_PENALTY_SHARE = 0.02;

/** The rows that one fit sees, and those that it is tested on. */
export interface Split {
  train: Pair;
  test: Pair;
}

/** One choice of frame, degree scale and penalty, fitted in one split. */
export interface SplitFit {
  frame: Scaling;
  /** In the frame's coordinates, and scaled to a typical height of 1. */
  coefficients: Float64Array;
  /** U's optimum as it was found, for a fit on more rows to start from. */
  warmStart: Float64Array;
  /** Whether it makes no error on the rows that it was fitted on. */
  separates: boolean;
  /** The held-out rows that it misclassifies, weighted by the priors. */
  misses: number;
}

/** One setting of the solver. */
export interface Candidate {
  degreeScale: number;
  penalty: number;
  /** One for each split. */
  fits: SplitFit[];
}

/** A split that trains on all of a pair's rows, and then one that holds out each of the first so many folds. */
export function foldSplits(pair: Pair, folds: number): Split[] {
  return Array.from({ length: folds + 1 }, (_, split) => {
    const { rest, held } = holdOut(pair.classRows, split - 1);
    return { train: weighPair(pair.sample, rest, priorsOf(pair)), test: { ...weighedAsCounts(pair), classRows: held } };
  });
}

/**
 * One split that trains on the first `trained` rows of each class, and tests on the rest, or on the same if none are
 * left.
 */
export function singleSplit(pair: Pair, trained: readonly number[]): Split {
  const first = pair.classRows.map((rows, k) => rows.subarray(0, trained[k]));
  const rest = pair.classRows.map((rows, k) => (rows.length > trained[k] ? rows.subarray(trained[k]) : rows));
  const [train, test] = [first, rest].map((rows) => weighPair(pair.sample, rows, priorsOf(pair)));
  return { train, test: weighedAsCounts(test) };
}

/** Weights that add up to the number of rows that they are worth, so that an error reads as a count of misses. */
function weighedAsCounts(pair: Pair): Pair {
  const rows = effectiveRowsOf(pair);
  return { ...pair, weights: pair.weights.map((weight) => weight * rows) };
}

/** No curved surface can improve on such a one. */
function isFlatAndFaultless({ degreeScale, fits }: Candidate): boolean {
  return degreeScale === 0 && fits.every(({ separates, misses }) => separates && misses === 0);
}

/** Follows a path of falling penalties for each degree scale, in all the splits side by side. */
export function fitCandidates(
  splits: readonly Split[],
  terms: Terms,
  criterion: Criterion,
  kind: FrameKind,
  degreeScales: readonly number[],
): Candidate[] {
  return withScratch(() => {
    const prepared = splits.map(({ train, test }) => {
      const frame = fitFrame(train, kind);
      return { train, frame, seen: loadForDescent(train, terms, [frame]), unseen: loadPair(test, terms, [frame]) };
    });
    const candidates: Candidate[] = [];
    const canCurve = kind !== "unshrunk" || prepared.every(({ frame }) => keepsDigits(frame, terms));
    for (const degreeScale of canCurve ? degreeScales : [0]) {
      if (candidates.some(isFlatAndFaultless)) break;
      const paths = prepared.map(({ seen, train }) => new PenaltyPath(seen, train, terms, criterion, degreeScale));
      for (const penalty of PENALTIES) {
        const [share] = paths.map((path) => path.lowerPenalty(penalty));
        const fits = paths.map((path, split) => {
          const size = kernels().typicalHeight(path.loaded, path.surface) || 1;
          return {
            frame: prepared[split].frame,
            coefficients: path.read(path.surface).map((value) => value / size),
            warmStart: path.read(path.rankOptimum),
            separates: kernels().weightedError(path.loaded, path.surface, 0) === 0,
            misses: kernels().weightedError(prepared[split].unseen, path.surface, 0),
          };
        });
        candidates.push({ degreeScale, penalty, fits });
        if (share < LEAST_PENALTY_SHARE) break;
      }
    }
    return candidates;
  });
}
