// The surfaces that the smoothed solver tries for a pair of classes, and what cross-validation makes of each.
import { kernels } from "../../engine/instance.js";
import { withScratch } from "../../engine/memory.js";
import type { Scaling } from "../../linear/scaling.js";
import { effectiveRows, holdOut } from "../folds.js";
import { fitFrame, type FrameKind, keepsDigits } from "./frames.js";
import { loadContest, loadForDescent, type Pair, weighPair } from "./pair.js";
import { type Criterion, Path, PENALTIES } from "./path.js";
import type { Terms } from "./polynomial.js";

/** A path ends once the penalty is less than this share of its objective: more steepness would only fit noise. */
const SPENT = 0.02;

/** The rows that one fit sees, and those that it is tested on. */
export interface View {
  train: Pair;
  test: Pair;
}

/** One choice of frame, bend and penalty, fitted in one view. */
export interface Trial {
  frame: Scaling;
  /** In the frame's coordinates, and scaled to a typical height of 1. */
  coefficients: Float64Array;
  /** U's optimum as it was found, for a fit on more rows to start from. */
  guide: Float64Array;
  separates: boolean;
  /** The held-out rows that it misclassifies, weighted by the priors. */
  misses: number;
}

export interface Candidate {
  bend: number;
  penalty: number;
  /** One for each view. */
  trials: Trial[];
}

/** The view of all of a pair's rows, and then those of the first so many folds. */
export function foldViews(pair: Pair, folds: number): View[] {
  const priors = pair.sides.map((rows, k) => pair.weights[k] * rows.length);
  return Array.from({ length: folds + 1 }, (_, view) => {
    const { rest, held } = holdOut(pair.sides, view - 1);
    return { train: weighPair(pair.sample, rest, priors), test: { ...inRows(pair), sides: held } };
  });
}

/** One view that trains on the first `trained` rows of each side, and tests on the rest, or on the same if none are left. */
export function splitView(pair: Pair, trained: readonly number[]): View {
  const priors = pair.sides.map((rows, k) => pair.weights[k] * rows.length);
  const rest = pair.sides.map((rows, k) => (rows.length > trained[k] ? rows.subarray(trained[k]) : rows));
  return {
    train: weighPair(
      pair.sample,
      pair.sides.map((rows, k) => rows.subarray(0, trained[k])),
      priors,
    ),
    test: inRows(weighPair(pair.sample, rest, priors)),
  };
}

/** Weights that add up to the number of rows that they are worth, so that an error reads as a count of misses. */
function inRows(pair: Pair): Pair {
  const sizes = pair.sides.map((rows) => rows.length);
  const rows = effectiveRows(
    sizes.map((size, k) => pair.weights[k] * size),
    sizes,
  );
  return { ...pair, weights: pair.weights.map((weight) => weight * rows) };
}

/** Follows a path for each bend, in all the views side by side. */
export function tryFrame(
  views: readonly View[],
  terms: Terms,
  criterion: Criterion,
  kind: FrameKind,
  bends: readonly number[],
): Candidate[] {
  return withScratch(() => {
    const loaded = views.map(({ train, test }) => {
      const frame = fitFrame(train, kind);
      return { train, frame, seen: loadForDescent(train, terms, [frame]), unseen: loadContest(test, terms, [frame]) };
    });
    const candidates: Candidate[] = [];
    const canCurve = kind !== "unshrunk" || loaded.every(({ frame }) => keepsDigits(frame, terms));
    for (const bend of canCurve ? bends : [0]) {
      const paths = loaded.map(({ seen, train }) => new Path(seen, train, terms, criterion, bend));
      for (const penalty of PENALTIES) {
        const [share] = paths.map((path) => path.steepen(penalty));
        const trials = paths.map((path, view) => {
          const size = kernels().typicalHeight(path.contest, path.surface) || 1;
          return {
            frame: loaded[view].frame,
            coefficients: path.read(path.surface).map((value) => value / size),
            guide: path.read(path.guide),
            separates: kernels().weightedError(path.contest, path.surface, 0) === 0,
            misses: kernels().weightedError(loaded[view].unseen, path.surface, 0),
          };
        });
        candidates.push({ bend, penalty, trials });
        if (share < SPENT) break;
      }
    }
    return candidates;
  });
}
