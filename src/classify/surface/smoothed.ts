// The smoothed solver. No one steepness or shrinkage suits all data, and on few rows cross-validation is too noisy to
// pick one. So it averages the candidates, each weighted by e^−(its held-out misses): an average of polynomials is one.
// On many rows it picks the best candidate for a subsample, and carries that one over to all of them.
import { kernels } from "../../engine/instance.js";
import { copyDoubles, type Pointer, withScratch } from "../../engine/memory.js";
import type { Sample } from "../../input/points.js";
import { locateColumns } from "../../linear/columns.js";
import type { Scaling } from "../../linear/scaling.js";
import { type Group, weighByCost } from "../folds.js";
import { type Candidate, tryFrame, viewsOf } from "./candidates.js";
import { asLogOdds, fitPairScaling, loadContest, scalePair, subsample } from "./pair.js";
import { type Criterion, MOST_WHITENED_COLUMNS, Path } from "./path.js";
import { type Surface, type Terms, unscale } from "./polynomial.js";

const BENDS = [0.25, 1.5];
/** A bent surface must earn its extra terms, and one that separates the training rows has proved something: in misses. */
const BEND_HANDICAP = 3;
const SEPARATION_BONUS = 3;
/** With so many rows a term, shrinkage no longer matters and the whitened frame converges fastest. */
const PLENTY = 100;
/** Each step from the subsample to all the rows takes so many times more of them. */
const GROWTH = 10;

/** The most rows of a pair that are cross-validated. */
export function trialRows(terms: number): number {
  return Math.max(1000, 10 * terms);
}

/**
 * The surface between two classes. With `rehearse`, which is for pairs within `trialRows`, it is followed by the surface
 * that each fold gives without its held-out rows.
 */
export function fitSmoothed(
  sample: Sample,
  groups: readonly Group[],
  terms: Terms,
  criterion: Criterion,
  rehearse = false,
): Surface[] {
  const rows = groups[0].rows.length + groups[1].rows.length;
  const tried = subsample(sample, groups, trialRows(terms.count), true);
  const isWhole = rows <= trialRows(terms.count);
  const scaling = isWhole ? fitPairScaling(tried) : coverRareColumns(fitPairScaling(tried), sample);
  const views = viewsOf(scalePair(tried, scaling));

  const frames =
    terms.columns === 1 || terms.columns > MOST_WHITENED_COLUMNS
      ? [false]
      : rows >= PLENTY * terms.count && !isWhole
        ? [true]
        : [false, true];
  const bends = terms.degree === 1 ? [0] : isWhole ? [0, ...BENDS] : BENDS;
  const candidates = frames.flatMap((whitened) => tryFrame(views, terms, criterion, whitened, bends));
  if (!isWhole) {
    const costs = costsIn(0, candidates);
    return [carryOver(candidates[costs.indexOf(Math.min(...costs))], sample, groups, terms, criterion, scaling)];
  }
  return views.slice(0, rehearse ? undefined : 1).map(({ train }, view) =>
    withScratch(() => {
      const contest = loadContest(train, terms, []);
      const surface = copyDoubles(average(candidates, view, terms));
      if (criterion === "hdepth" || touchesRow(contest, surface)) kernels().placeSurface(contest, surface);
      return { ...scaling, coefficients: asLogOdds(contest, surface, terms) };
    }),
  );
}

/** A column that is constant in a subsample may yet vary in the rest. */
function coverRareColumns({ center, factors }: Scaling, sample: Sample): Scaling {
  if (!factors.includes(0)) return { center, factors };
  const { spreads } = locateColumns(sample);
  return { center, factors: factors.map((factor, j) => factor || (spreads[j] > 0 ? 1 / spreads[j] : 0)) };
}

/** A view's own held-out rows have no say in it, so that they remain a fair test of its surface. */
function costsIn(view: number, candidates: readonly Candidate[]): number[] {
  return candidates.map(({ bend, trials }) => {
    const misses = trials.reduce((sum, trial, other) => (other === view ? sum : sum + trial.misses), 0);
    return misses + (bend > 0 ? BEND_HANDICAP : 0) - (trials[view].separates ? SEPARATION_BONUS : 0);
  });
}

function average(candidates: readonly Candidate[], view: number, terms: Terms): Float64Array {
  const sums = new Map<Scaling, Float64Array>();
  weighByCost(costsIn(view, candidates)).forEach((weight, c) => {
    const { frame, coefficients } = candidates[c].trials[view];
    const sum = sums.get(frame) ?? new Float64Array(terms.count);
    for (let t = 0; t < terms.count; t++) sum[t] += weight * coefficients[t];
    sums.set(frame, sum);
  });
  return Array.from(sums, ([frame, sum]) => unscale(terms, sum, frame)).reduce((total, part) =>
    total.map((value, t) => value + part[t]),
  );
}

/** Refits a candidate on ever more of the rows, each time from where the last fit ended. */
function carryOver(
  { bend, penalty, trials: [{ frame, guide }] }: Candidate,
  sample: Sample,
  groups: readonly Group[],
  terms: Terms,
  criterion: Criterion,
  scaling: Scaling,
): Surface {
  const rows = groups[0].rows.length + groups[1].rows.length;
  let total = rows;
  while (total > 2 * GROWTH * trialRows(terms.count)) total /= GROWTH;
  for (; total < rows / 2; total *= GROWTH) {
    withScratch(() => {
      const pair = subsample(sample, groups, total);
      const path = new Path(loadContest(pair, terms, [scaling, frame]), pair, terms, "hdepth", bend, guide);
      path.steepen(penalty);
      guide = path.read(path.guide);
    });
  }
  return withScratch(() => {
    const pair = subsample(sample, groups, Infinity);
    const path = new Path(loadContest(pair, terms, [scaling, frame]), pair, terms, criterion, bend, guide);
    path.steepen(penalty);
    if (criterion === "rdepth" && touchesRow(path.contest, path.surface))
      kernels().placeSurface(path.contest, path.surface);
    const few = loadContest(subsample(sample, groups, trialRows(terms.count)), terms, [scaling, frame]);
    return { ...scaling, coefficients: unscale(terms, asLogOdds(few, path.surface, terms), frame) };
  });
}

function touchesRow(contest: Pointer, surface: Pointer): boolean {
  const margin = 1e-12 * kernels().typicalHeight(contest, surface);
  return (
    kernels().weightedError(contest, surface, margin) !==
    kernels().weightedError(contest, surface, -margin - Number.MIN_VALUE)
  );
}
