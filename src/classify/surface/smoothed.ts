// The smoothed solver. No one steepness or shrinkage suits all data, and on few rows cross-validation is too noisy to
// pick one. So it averages the candidates, each weighted by e^−(its held-out misses): an average of polynomials is one.
// On many rows it picks the best candidate for a subsample, and refits that one on all of them.
import { kernels } from "../../engine/instance.js";
import { copyDoubles, readDoubles, withScratch } from "../../engine/memory.js";
import type { Doubles, Pointer } from "../../engine/pointers.js";
import type { Sample } from "../../input/points.js";
import { locateColumns } from "../../linear/columns.js";
import type { Scaling } from "../../linear/scaling.js";
import { FOLDS, type Group, weighByCost } from "../folds.js";
import { type Candidate, foldSplits, singleSplit, fitCandidates } from "./candidates.js";
import { type FrameKind, thinFrames, usualFrame } from "./frames.js";
import {
  asLogOdds,
  classSizesOf,
  effectiveRowsOf,
  fitPairScaling,
  loadPair,
  loadForDescent,
  type Pair,
  scalePair,
  subsample,
} from "./pair.js";
import { type Criterion, PenaltyPath } from "./path.js";
import { type Surface, type Terms, unscale } from "./polynomial.js";

/** The degree scales that are tried beside 0, a flat surface: higher terms shrunk hard, and shrunk lightly. */
const DEGREE_SCALES = [0.25, 1.5];
/**
 * Added to a curved candidate's held-out misses. There are more curved candidates than flat ones, so one often wins by
 * chance.
 */
const CURVATURE_PENALTY = 3;
/**
 * Taken from the held-out misses of a candidate that makes no training error. Near a wide gap, held-out rows cannot
 * tell it from one that is shrunk until it cuts into a class.
 */
const SEPARATION_BONUS = 3;
/** With so many rows a term, shrinkage no longer matters and the whitened frame converges fastest. */
const AMPLE_ROWS_PER_TERM = 100;
/**
 * Each step from the subsample to all the rows takes so many times more of them, so the earlier steps add a ninth to
 * the time.
 */
const GROWTH = 10;
/** A row lies on a surface if its height is under this share of the typical one, which leaves room for rounding. */
const ON_SURFACE = 1e-9;

/**
 * About so many rows are held out: by every fold of a small pair, and by fewer folds of a larger one. A thousand rank
 * the candidates to about a point of error, and a fit on as many needs a few for each term.
 */
function heldOutRows(terms: Terms): number {
  return Math.max(1000, 4 * terms.count);
}

/** Two classes, and the kind of surface that is wanted between them. */
export interface Task {
  sample: Sample;
  groups: readonly Group[];
  terms: Terms;
  criterion: Criterion;
}

/** The surface between two classes. */
export function fitSmoothed(task: Task): Surface {
  const rows = rowsOf(task);
  if (rows > FOLDS * heldOutRows(task.terms)) return fitLarge(task);
  const folds = Math.min(Math.round((FOLDS * heldOutRows(task.terms)) / rows), FOLDS);
  return crossValidated(task, folds)(0);
}

/** The surface from all the rows, and then the one that each fold gives without its held-out rows. */
export function fitSmoothedWithFolds(task: Task): Surface[] {
  const surfaceIn = crossValidated(task, FOLDS);
  return Array.from({ length: FOLDS + 1 }, (_, split) => surfaceIn(split));
}

/** A quick surface without the first fold, whose rows alone weigh the candidates. */
export function fitSmoothedWithoutFirstFold(task: Task): Surface {
  return crossValidated(task, 1, true)(0);
}

/** For a few terms, where there is little to overfit: the candidates are weighed by their training errors. */
export function fitWithoutFolds(task: Task): Surface {
  const { pair, scaling } = prepare(task, Infinity);
  const split = singleSplit(pair, classSizesOf(pair));
  const degreeScales = task.terms.degree === 1 ? [0] : [0, DEGREE_SCALES[1]];
  const candidates = fitCandidates([split], task.terms, task.criterion, usualFrame(task.terms), degreeScales);
  return { ...scaling, coefficients: average(task, candidates, 0, pair) };
}

function rowsOf({ groups: [first, second] }: Task): number {
  return first.rows.length + second.rows.length;
}

/** A scaled copy of at most `rows` rows, in random order within each class. */
function prepare(task: Task, rows: number): { pair: Pair; scaling: Scaling } {
  const pair = subsample(task.sample, task.groups, rows, true);
  const own = fitPairScaling(pair);
  const scaling = rows < rowsOf(task) ? coverRareColumns(own, task.sample) : own;
  return { pair: scalePair(pair, scaling), scaling };
}

/**
 * Fits every candidate in each of `foldSplits`. The function that it returns averages them for one. If it `isQuick`, it
 * leaves out the split with all the rows, and tries the columns as they are only where it cannot whiten them.
 */
function crossValidated(task: Task, folds: number, isQuick = false): (split: number) => Surface {
  const { terms, criterion } = task;
  const { pair, scaling } = prepare(task, Infinity);
  const splits = foldSplits(pair, folds).slice(Number(isQuick));
  const degreeScales = terms.degree === 1 ? [0] : [0, ...DEGREE_SCALES];
  const candidates = framesFor(task, pair, isQuick).flatMap((kind) =>
    fitCandidates(splits, terms, criterion, kind, degreeScales),
  );
  return (split) => ({ ...scaling, coefficients: average(task, candidates, split, splits[split].train) });
}

/** Picks the best candidate on a subsample, a third of which trains, and refits that one on all the rows. */
function fitLarge(task: Task): Surface {
  const { terms, criterion } = task;
  const { pair, scaling } = prepare(task, 3 * heldOutRows(terms));
  const split = singleSplit(
    pair,
    pair.classRows.map((rows) => Math.ceil(rows.length / 3)),
  );
  // A flat surface that wins on a subsample may lose on all the rows, and a curved one can always flatten.
  const degreeScales = terms.degree === 1 ? [0] : DEGREE_SCALES;
  const candidates = framesFor(task, split.train).flatMap((kind) =>
    fitCandidates([split], terms, criterion, kind, degreeScales),
  );
  const costs = costsIn(0, candidates);
  return refitOnAllRows(task, candidates[costs.indexOf(Math.min(...costs))], scaling);
}

/** The frames to try on `pair`, which holds some or all of the task's rows. */
function framesFor(task: Task, pair: Pair, isQuick = false): FrameKind[] {
  const { terms } = task;
  if (usualFrame(terms) === "columns") return ["columns"];
  const hasPlenty = rowsOf(task) >= Math.max(AMPLE_ROWS_PER_TERM * terms.count, heldOutRows(terms));
  return [...(hasPlenty || isQuick ? [] : ["columns" as const]), "shrunk", ...thinFrames(pair, terms)];
}

/** Scales, by its spread in all the rows, any column that was constant in the subsample. */
function coverRareColumns({ center, factors }: Scaling, sample: Sample): Scaling {
  if (!factors.includes(0)) return { center, factors };
  const { spreads } = locateColumns(sample);
  return { center, factors: factors.map((factor, j) => factor || (spreads[j] > 0 ? 1 / spreads[j] : 0)) };
}

/**
 * Each candidate's held-out misses, as the fit in one split is to weigh them. That split's own held-out rows are left
 * out, unless there are no others, so that they remain a fair test of its surface.
 */
function costsIn(split: number, candidates: readonly Candidate[]): number[] {
  return candidates.map(({ degreeScale, fits }) => {
    const counted = fits.filter((_, other) => other !== split || fits.length === 1);
    const misses = counted.reduce((sum, fit) => sum + fit.misses, 0);
    return misses + (degreeScale > 0 ? CURVATURE_PENALTY : 0) - (fits[split].separates ? SEPARATION_BONUS : 0);
  });
}

/** The coefficients of the candidates' weighted average in one split, in the scaled columns and as log-odds. */
function average(
  { terms, criterion }: Task,
  candidates: readonly Candidate[],
  split: number,
  rows: Pair,
): Float64Array {
  const sums = new Map<Scaling, Float64Array>();
  weighByCost(costsIn(split, candidates)).forEach((weight, c) => {
    const { frame, coefficients } = candidates[c].fits[split];
    const sum = sums.get(frame) ?? new Float64Array(terms.count);
    for (let t = 0; t < terms.count; t++) sum[t] += weight * coefficients[t];
    sums.set(frame, sum);
  });
  const parts = Array.from(sums, ([frame, sum]) => unscale(terms, sum, frame));
  return withScratch(() => {
    const loaded = loadPair(rows, terms, []);
    const surface = copyDoubles(parts.reduce((total, part) => total.map((value, t) => value + part[t])));
    if (criterion === "hdepth" || touchesRow(loaded, surface) || isMisplaced(loaded, surface, rows, terms))
      kernels().fitIntercept(loaded, surface);
    return asLogOdds(loaded, surface, terms);
  });
}

/** Refits a candidate on ever more of the rows, each time from where the last fit ended. */
function refitOnAllRows(task: Task, { degreeScale, penalty, fits }: Candidate, scaling: Scaling): Surface {
  const { sample, groups, terms, criterion } = task;
  const [{ frame }] = fits;
  let [{ warmStart }] = fits;
  let seen = heldOutRows(terms);
  function refit(rows: number, aim: Criterion): PenaltyPath {
    const pair = subsample(sample, groups, rows);
    // Where the classes overlap, the best steepness at one penalty grows with the fourth root of the rows.
    const steeper = Math.sqrt(Math.sqrt(rows / seen));
    const start = warmStart.map((value) => value * steeper);
    const path = new PenaltyPath(loadForDescent(pair, terms, [scaling, frame]), pair, terms, aim, degreeScale, start);
    seen = rows;
    path.lowerPenalty(penalty);
    warmStart = path.read(path.rankOptimum);
    return path;
  }
  const steps = [];
  for (let rows = rowsOf(task) / GROWTH; rows > 2 * heldOutRows(terms); rows /= GROWTH) steps.unshift(rows);
  for (const rows of steps) withScratch(() => refit(rows, "hdepth"));
  return withScratch(() => {
    const { loaded, surface } = refit(rowsOf(task), criterion);
    if (criterion === "rdepth" && touchesRow(loaded, surface)) kernels().fitIntercept(loaded, surface);
    const few = loadPair(subsample(sample, groups, heldOutRows(terms)), terms, [scaling, frame]);
    return { ...scaling, coefficients: unscale(terms, asLogOdds(few, surface, terms), frame) };
  });
}

/**
 * Whether another constant term would lower the training error by over two standard deviations. Surfaces that each cut a
 * different clump of rows can have an average that cuts none.
 */
function isMisplaced(loaded: Pointer<"TwoClassSample">, surface: Doubles, pair: Pair, terms: Terms): boolean {
  const moved = copyDoubles(readDoubles(surface, terms.count));
  kernels().fitIntercept(loaded, moved);
  const [error, least] = [surface, moved].map((coefficients) => kernels().weightedError(loaded, coefficients, 0));
  return error - least > 2 * Math.sqrt(error / effectiveRowsOf(pair));
}

/** Whether a row lies on the surface, so that rounding would decide its class. */
function touchesRow(loaded: Pointer<"TwoClassSample">, surface: Doubles): boolean {
  const margin = ON_SURFACE * kernels().typicalHeight(loaded, surface) + Number.MIN_VALUE;
  return kernels().weightedError(loaded, surface, margin) !== kernels().weightedError(loaded, surface, -margin);
}
