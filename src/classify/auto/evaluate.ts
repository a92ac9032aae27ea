// How well a candidate does on rows that it has not seen: in every fold of small data, or on one part of large data.
import { withScratch } from "../../engine/memory.js";
import { takeTraining, type Training } from "../../input/labels.js";
import { takeRows } from "../../input/points.js";
import { effectiveRows, FOLDS, type Group, holdOut, joinRows, type Part } from "../folds.js";
import { predictAll, shapeOf } from "../method.js";
import { rowLimits } from "./candidates.js";
import {
  type CommonOptions,
  loadMember,
  type Member,
  type MemberChoices,
  memberOf,
  priorCorrectionFor,
} from "./members.js";

/**
 * Up to so many rows are cross-validated. Of more, one held-out part ranks the candidates about as well, in a fifth of
 * the time.
 */
export const MOST_FOLDED_ROWS = 1500;
const HELD_SHARE = 0.25;
/** So many held-out rows measure an error to within one point. */
const MOST_HELD_ROWS = 3000;
/** A refit is checked on the fewest rows that are ever held out: enough to show that it is spoilt. */
const CHECKED_ROWS = HELD_SHARE * MOST_FOLDED_ROWS;
/** A subsample takes so many rows of a rare class, if it has them, so that the class still has a shape. */
const FEWEST_ROWS = 30;
/** A candidate that has seen this share of the rows that it can take would gain next to nothing from a refit. */
const NEARLY_ALL = 0.9;

/** What all the candidates are fitted on. */
export interface Context {
  training: Training;
  groups: readonly Group[];
  common: CommonOptions;
}

export interface Fitted {
  choices: MemberChoices;
  member: Member;
  /** How many rows it has seen. */
  rows: number;
}

export type Evaluated = Fitted & Assessment;

interface Assessment {
  /** The share of the held-out rows that were misclassified, weighted by the priors. */
  error: number;
  /** The same as a count of rows. */
  misses: number;
  /**
   * Brier's loss, the squared error of the probabilities, summed over the held-out rows. It is steadier than `error`.
   */
  loss: number;
}

/** Fits a candidate, and measures it on rows that it has not seen. */
export function evaluateCandidate(context: Context, choices: MemberChoices): Evaluated {
  const { training, groups, common } = context;
  const all = groups.map(({ shuffled }) => shuffled);
  if (training.sample.rows > MOST_FOLDED_ROWS) {
    const wanted = subsampleOf(all, Math.min(HELD_SHARE * training.sample.rows, MOST_HELD_ROWS));
    const held = wanted.map((rows, k) => rows.subarray(0, all[k].length >> 1));
    const rest = all.map((rows, k) => rows.subarray(held[k].length));
    const fitted = fitOn(context, subsampleOf(rest, rowLimits(choices, shapeOf(training)).trial), choices);
    return { ...fitted, ...assess(context, [{ ...fitted, held }]) };
  }

  const withFolds = memberOf(choices).fitWithFolds?.(training, choices);
  const asFitted = (state: unknown): Fitted => ({
    choices,
    member: { state, priorCorrection: priorCorrectionFor(choices, training, common) },
    rows: training.sample.rows,
  });
  const tests = Array.from({ length: FOLDS }, (_, fold) => {
    const { rest, held } = holdOut(all, fold);
    return { ...(withFolds ? asFitted(withFolds.folds[fold]) : fitOn(context, rest, choices)), held };
  });
  return { ...(withFolds ? asFitted(withFolds.state) : fitOn(context, all, choices)), ...assess(context, tests) };
}

/** Refits a candidate that was tried on much fewer rows than it can take. */
export function finalFit(context: Context, tried: Fitted): Fitted {
  const rows = Math.min(rowLimits(tried.choices, shapeOf(context.training)).final, context.training.sample.rows);
  if (tried.rows >= NEARLY_ALL * rows) return tried;
  const all = context.groups.map(({ shuffled }) => shuffled);
  const refitted = fitOn(context, subsampleOf(all, rows), tried.choices);
  // One wild row that the first fit did not see is enough to spoil a covariance.
  const held = subsampleOf(all, CHECKED_ROWS);
  const [before, after] = [tried, refitted].map((fitted) => assess(context, [{ ...fitted, held }]).misses);
  return after > before + Math.sqrt(before) ? tried : refitted;
}

/** The first of each class's rows, in proportion, for about `total` in all. */
function subsampleOf(part: Part, total: number): Part {
  const share = total / part.reduce((sum, rows) => sum + rows.length, 0);
  return share >= 1
    ? part
    : part.map((rows) => rows.subarray(0, Math.max(Math.round(share * rows.length), FEWEST_ROWS)));
}

/** Fits a candidate on some rows of each class. */
function fitOn({ training, common }: Context, part: Part, choices: MemberChoices): Fitted {
  const rows = joinRows(part);
  const seen = rows.length === training.sample.rows ? training : takeTraining(training, rows.sort());
  const { state, chosen } = memberOf(choices).fit(seen, choices);
  return {
    choices: { ...choices, ...chosen },
    member: { state, priorCorrection: priorCorrectionFor(choices, seen, common) },
    rows: rows.length,
  };
}

/** Pools the results of some fits, each on its own held-out rows. */
function assess({ training, groups }: Context, tests: readonly (Fitted & { held: Part })[]): Assessment {
  const shape = shapeOf(training);
  const tallies = groups.map(({ prior }) => ({ prior, rows: 0, missed: 0, squares: 0 }));
  for (const { member, choices, held } of tests) {
    withScratch(() => {
      const predict = loadMember(member, shape, choices);
      tallies.forEach((tally, k) => {
        const scores = new Float64Array(held[k].length * shape.classes);
        tally.rows += held[k].length;
        tally.missed += predictAll(takeRows(training.sample, held[k]), predict, shape.classes, scores).filter(
          (winner) => winner !== k,
        ).length;
        scores.forEach((score, cell) => {
          const miss = score - Number(cell % shape.classes === k);
          tally.squares += miss * miss;
        });
      });
    });
  }
  const tested = tallies.filter(({ rows }) => rows > 0);
  if (tested.length === 0) return { error: 0, misses: 0, loss: 0 };
  const mean = (key: "missed" | "squares"): number =>
    tested.reduce((sum, tally) => sum + (tally.prior * tally[key]) / tally.rows, 0);
  const rows = effectiveRows(
    tested.map(({ prior }) => prior),
    tested.map(({ rows }) => rows),
  );
  return { error: mean("missed"), misses: rows * mean("missed"), loss: rows * mean("squares") };
}
