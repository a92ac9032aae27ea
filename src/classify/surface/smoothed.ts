// The smoothed solver. No one steepness or shrinkage suits all data, and on few rows cross-validation is too noisy to
// pick one. So it averages the candidates, each weighted by e^−(its held-out misses): an average of polynomials is one.
// On many rows it picks the best candidate for a subsample, and carries that one over to all of them.
import { kernels } from "../../engine/instance.js";
import { copyDoubles, withScratch } from "../../engine/memory.js";
import type { Doubles, Pointer } from "../../engine/pointers.js";
import type { Sample } from "../../input/points.js";
import { locateColumns } from "../../linear/columns.js";
import type { Scaling } from "../../linear/scaling.js";
import { FOLDS, type Group, weighByCost } from "../folds.js";
import { type Candidate, foldViews, splitView, tryFrame } from "./candidates.js";
import { type FrameKind, thinFrames, usualFrame } from "./frames.js";
import { asLogOdds, fitPairScaling, loadContest, loadForDescent, type Pair, scalePair, subsample } from "./pair.js";
import { type Criterion, Path } from "./path.js";
import { type Surface, type Terms, unscale } from "./polynomial.js";

const BENDS = [0.25, 1.5];
/** A bent surface must earn its extra terms, and one that separates the training rows has proved something: in misses. */
const BEND_HANDICAP = 3;
const SEPARATION_BONUS = 3;
/** With so many rows a term, shrinkage no longer matters and the whitened frame converges fastest. */
const PLENTY = 100;
/** Each step from the subsample to all the rows takes so many times more of them. */
const GROWTH = 10;

/** About so many rows are held out: by every fold of a small pair, and by fewer folds of a larger one. */
function trialRows(terms: Terms): number {
  return Math.max(1000, 4 * terms.count);
}

/** Two classes, and the kind of surface that is wanted between them. */
export interface Task {
  sample: Sample;
  groups: readonly Group[];
  terms: Terms;
  criterion: Criterion;
}

export function fitSmoothed(task: Task): Surface {
  const rows = rowsOf(task);
  if (rows > FOLDS * trialRows(task.terms)) return fitLarge(task);
  const folds = Math.min(Math.round((FOLDS * trialRows(task.terms)) / rows), FOLDS);
  return crossValidated(task, folds)(0);
}

/** The surface from all the rows, and then the one that each fold gives without its held-out rows. */
export function rehearseSmoothed(task: Task): Surface[] {
  const surfaceIn = crossValidated(task, FOLDS);
  return Array.from({ length: FOLDS + 1 }, (_, view) => surfaceIn(view));
}

/** For a few terms, where there is little to overfit: the training rows themselves judge the candidates. */
export function fitUntested(task: Task): Surface {
  const { pair, scaling } = prepare(task, Infinity);
  const view = splitView(
    pair,
    pair.sides.map((rows) => rows.length),
  );
  const bends = task.terms.degree === 1 ? [0] : [0, BENDS[1]];
  const candidates = tryFrame([view], task.terms, task.criterion, usualFrame(task.terms), bends);
  return { ...scaling, coefficients: average(task, candidates, 0, pair) };
}

function rowsOf({ groups: [first, second] }: Task): number {
  return first.rows.length + second.rows.length;
}

/** A scaled copy of at most `rows` rows, in random order within each class. */
function prepare(task: Task, rows: number): { pair: Pair; scaling: Scaling } {
  const pair = subsample(task.sample, task.groups, rows, true);
  const scaling = rows < rowsOf(task) ? coverRareColumns(fitPairScaling(pair), task.sample) : fitPairScaling(pair);
  return { pair: scalePair(pair, scaling), scaling };
}

/** Tries every candidate, and returns what makes a view's surface of them. */
function crossValidated(task: Task, folds: number): (view: number) => Surface {
  const { terms, criterion } = task;
  const { pair, scaling } = prepare(task, Infinity);
  const views = foldViews(pair, folds);
  const bends = terms.degree === 1 ? [0] : [0, ...BENDS];
  const candidates = framesFor(task, pair).flatMap((kind) => tryFrame(views, terms, criterion, kind, bends));
  return (view) => ({ ...scaling, coefficients: average(task, candidates, view, views[view].train) });
}

function fitLarge(task: Task): Surface {
  const { terms, criterion } = task;
  const { pair, scaling } = prepare(task, 3 * trialRows(terms));
  const view = splitView(
    pair,
    pair.sides.map((rows) => Math.ceil(rows.length / 3)),
  );
  // A flat surface that wins on a subsample may lose on all the rows, and a bent one can always flatten.
  const bends = terms.degree === 1 ? [0] : BENDS;
  const candidates = framesFor(task, view.train).flatMap((kind) => tryFrame([view], terms, criterion, kind, bends));
  const costs = costsIn(0, candidates);
  return carryOver(task, candidates[costs.indexOf(Math.min(...costs))], scaling);
}

/** The frames to try on `pair`, which holds some or all of the task's rows. */
function framesFor(task: Task, pair: Pair): FrameKind[] {
  const { terms } = task;
  if (usualFrame(terms) === "columns") return ["columns"];
  const hasPlenty = rowsOf(task) >= Math.max(PLENTY * terms.count, trialRows(terms));
  return [...(hasPlenty ? [] : ["columns" as const]), "shrunk", ...thinFrames(pair, terms)];
}

/** A column that is constant in a subsample may yet vary in the rest. */
function coverRareColumns({ center, factors }: Scaling, sample: Sample): Scaling {
  if (!factors.includes(0)) return { center, factors };
  const { spreads } = locateColumns(sample);
  return { center, factors: factors.map((factor, j) => factor || (spreads[j] > 0 ? 1 / spreads[j] : 0)) };
}

/** Among several views, one's own held-out rows have no say in it, so that they remain a fair test of its surface. */
function costsIn(view: number, candidates: readonly Candidate[]): number[] {
  return candidates.map(({ bend, trials }) => {
    const judges = trials.filter((_, other) => other !== view || trials.length === 1);
    const misses = judges.reduce((sum, trial) => sum + trial.misses, 0);
    return misses + (bend > 0 ? BEND_HANDICAP : 0) - (trials[view].separates ? SEPARATION_BONUS : 0);
  });
}

function average({ terms, criterion }: Task, candidates: readonly Candidate[], view: number, rows: Pair): Float64Array {
  const sums = new Map<Scaling, Float64Array>();
  weighByCost(costsIn(view, candidates)).forEach((weight, c) => {
    const { frame, coefficients } = candidates[c].trials[view];
    const sum = sums.get(frame) ?? new Float64Array(terms.count);
    for (let t = 0; t < terms.count; t++) sum[t] += weight * coefficients[t];
    sums.set(frame, sum);
  });
  const parts = Array.from(sums, ([frame, sum]) => unscale(terms, sum, frame));
  return withScratch(() => {
    const contest = loadContest(rows, terms, []);
    const surface = copyDoubles(parts.reduce((total, part) => total.map((value, t) => value + part[t])));
    if (criterion === "hdepth" || touchesRow(contest, surface)) kernels().placeSurface(contest, surface);
    return asLogOdds(contest, surface, terms);
  });
}

/** Refits a candidate on ever more of the rows, each time from where the last fit ended. */
function carryOver(task: Task, { bend, penalty, trials }: Candidate, scaling: Scaling): Surface {
  const { sample, groups, terms, criterion } = task;
  const [{ frame }] = trials;
  let [{ guide }] = trials;
  let seen = trialRows(terms);
  function refit(rows: number, aim: Criterion): Path {
    const pair = subsample(sample, groups, rows);
    // Where the classes overlap, the best steepness at one penalty grows with the fourth root of the rows.
    const steeper = Math.sqrt(Math.sqrt(rows / seen));
    const start = guide.map((value) => value * steeper);
    const path = new Path(loadForDescent(pair, terms, [scaling, frame]), pair, terms, aim, bend, start);
    seen = rows;
    path.steepen(penalty);
    guide = path.read(path.guide);
    return path;
  }
  const steps = [];
  for (let rows = rowsOf(task) / GROWTH; rows > 2 * trialRows(terms); rows /= GROWTH) steps.unshift(rows);
  for (const rows of steps) withScratch(() => refit(rows, "hdepth"));
  return withScratch(() => {
    const { contest, surface } = refit(rowsOf(task), criterion);
    if (criterion === "rdepth" && touchesRow(contest, surface)) kernels().placeSurface(contest, surface);
    const few = loadContest(subsample(sample, groups, trialRows(terms)), terms, [scaling, frame]);
    return { ...scaling, coefficients: unscale(terms, asLogOdds(few, surface, terms), frame) };
  });
}

function touchesRow(contest: Pointer<"Contest">, surface: Doubles): boolean {
  const margin = 1e-9 * kernels().typicalHeight(contest, surface) + Number.MIN_VALUE;
  return kernels().weightedError(contest, surface, margin) !== kernels().weightedError(contest, surface, -margin);
}
