// Dealing rows to folds, class by class, and weighing what the folds show.
import { kernels } from "../engine/instance.js";
import { doubles, viewDoubles } from "../engine/memory.js";
import type { Doubles } from "../engine/pointers.js";
import { shuffledOrder } from "../engine/random.js";
import { rowsByClass, type Training } from "../input/labels.js";
import { joined } from "../input/lists.js";
import { type Sample, takeRows } from "../input/points.js";
import type { SettledPriors } from "./priors.js";

/** Folds inside a fit. More would cost time in proportion, and change few choices. */
export const FOLDS = 5;

/** One class of the training data. */
export interface Group {
  rows: Int32Array;
  /** The same rows in random order, so that any first few are a random sample. */
  shuffled: Int32Array;
  prior: number;
}

export function readGroups(training: Training, priors: SettledPriors, seed: number): Group[] {
  return rowsByClass(training).map((rows, k) => ({
    rows,
    shuffled: shuffledOrder(rows.length, seed, k).map((i) => rows[i]),
    prior: priors[k][1],
  }));
}

export function classSizes(labels: Int32Array, classes: number): number[] {
  const sizes = new Array<number>(classes).fill(0);
  for (let i = 0; i < labels.length; i++) sizes[labels[i]]++;
  return sizes;
}

/** Some rows of each class. */
export type Part = Int32Array[];

/**
 * Deals each class's rows out to the folds like cards, from fold 0 or from its entry in `firstFolds`, and sets one fold's
 * aside. A class's only row always trains.
 */
export function holdOut(
  part: Part,
  fold: number,
  folds = FOLDS,
  firstFolds?: readonly number[],
): { rest: Part; held: Part } {
  const dealt = part.map((rows, k) => {
    const [rest, held] = [new Int32Array(rows.length), new Int32Array(Math.ceil(rows.length / folds))];
    let taken = 0;
    for (let i = 0, first = firstFolds?.[k] ?? 0; i < rows.length; i++) {
      if ((first + i) % folds === fold && rows.length > 1) held[taken++] = rows[i];
      else rest[i - taken] = rows[i];
    }
    return { rest: rest.subarray(0, rows.length - taken), held: held.subarray(0, taken) };
  });
  return { rest: dealt.map(({ rest }) => rest), held: dealt.map(({ held }) => held) };
}

/** A subsample takes so many rows of a rare class, if it has them and there is room, so that the class still has a shape. */
const FEWEST_ROWS = 30;

/** The first of each class's rows, in proportion, for about `total` in all. */
export function subsampleOf(part: Part, total: number): Part {
  const share = total / part.reduce((sum, rows) => sum + rows.length, 0);
  const fewest = Math.min(FEWEST_ROWS, Math.ceil(total / part.length / 2));
  return share >= 1 ? part : part.map((rows) => rows.subarray(0, Math.max(Math.round(share * rows.length), fewest)));
}

/** So many held-out rows measure an error to within about one point. */
const CHECKED_ROWS = 1500;

/** The rows on which a fit is checked. All the candidates of "auto" take the same, so that they compare fairly. */
export const checkedRows = (shuffled: Part): Part => subsampleOf(shuffled, CHECKED_ROWS);

/** One class's rows after another's. */
export function joinRows(part: Part): Int32Array {
  return joined(part, Int32Array);
}

/** Copies the chosen rows straight into the kernels' memory. */
export function copyRows(sample: Sample, rows: Int32Array): Doubles {
  const cells = doubles(rows.length * sample.columns);
  takeRows(sample, rows, viewDoubles(cells, rows.length * sample.columns));
  return cells;
}

/** Where each class's rows are after `joinRows`, given their numbers. */
export function joinedPlaces(sizes: readonly number[]): Part {
  let next = 0;
  return sizes.map((size) => new Int32Array(size).map(() => next++));
}

/** How many rows to take of each class for `total` in all: as nearly the same number of each as their sizes allow. */
export function evenShares(sizes: readonly number[], total: number): number[] {
  let left = total;
  let cap = Infinity;
  for (const [k, size] of [...sizes].sort((a, b) => a - b).entries()) {
    const share = Math.max(Math.floor(left / (sizes.length - k)), 1);
    if (size > share) cap = Math.min(cap, share);
    left -= Math.min(size, cap);
  }
  return sizes.map((size) => Math.min(size, cap));
}

/** The number of equally weighted rows whose mean is as precise as the prior-weighted mean of these (Kish 1965). */
export function effectiveRows(priors: readonly number[], sizes: readonly number[]): number {
  return 1 / priors.reduce((sum, prior, k) => sum + (prior * prior) / sizes[k], 0);
}

/** Shares of 1 that fall by a factor of e for each unit of cost. */
export function weighByCost(costs: readonly number[]): number[] {
  const least = Math.min(...costs);
  const weights = costs.map((cost) => kernels().exp(least - cost));
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}
