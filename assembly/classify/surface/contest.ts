// Two classes that a surface is to separate, and the two smoothed losses that judge a surface. The first class belongs
// where the polynomial's height is positive. Either loss and its gradient take two passes over the rows.
import { allocate, create } from "../../core/arena";
import { clamp, laneSum, roundUp } from "../../core/math";
import { sortDoubles } from "../../core/sort";
import { Doubles } from "../../core/span";
import { centerPanels, PANEL } from "../../linear/panels";
import { addTermSums, Monomials, polynomialHeights } from "./monomials";
import { sumPairs } from "./pairs";
import { sigmoids, slopesAt } from "./sigmoid";

@unmanaged
export class Side {
  rows: i32 = 0;
  /** What each row counts for: the class's prior within this pair, over the class's size. */
  weight: f64 = 0;
  panels: Doubles;
  /** A number for each row, with room for whole panels. */
  heights: Doubles;
}

/** Lays rows out for a side, less `center`, with every value brought within ±`limit` so that its powers are finite. */
export function boundedPanels(
  data: Doubles,
  rows: i32,
  columns: i32,
  center: Doubles,
  limit: f64,
  panels: Doubles,
): void {
  const limits = f64x2.splat(limit);
  centerPanels(data, rows, columns, center, panels);
  for (let i = 0, cells = roundUp(rows, PANEL) * columns; i < cells; i += 2)
    panels.setLanes(i, clamp(panels.lanes(i), limits));
}

export function createSide(panels: Doubles, rows: i32, weight: f64): Side {
  const side = create<Side>();
  side.rows = rows;
  side.weight = weight;
  side.panels = panels;
  side.heights = allocate<f64>(roundUp(rows, PANEL));
  return side;
}

@unmanaged
export class Contest {
  terms: Monomials;
  first: Side;
  second: Side;

  measure(coefficients: Doubles): void {
    polynomialHeights(this.terms, coefficients, this.first.panels, this.first.rows, this.first.heights);
    polynomialHeights(this.terms, coefficients, this.second.panels, this.second.rows, this.second.heights);
  }

  measureInOrder(coefficients: Doubles): void {
    this.measure(coefficients);
    sortDoubles(this.first.heights, this.first.rows);
    sortDoubles(this.second.heights, this.second.rows);
  }

  /** Each term's sum over the rows, weighted by what `heights` now holds and by a factor for each class. */
  sumTerms(firstFactor: f64, secondFactor: f64, totals: Doubles): void {
    totals.clear(this.terms.count);
    addTermSums(this.terms, this.first.panels, this.first.rows, this.first.heights, firstFactor, totals);
    addTermSums(this.terms, this.second.panels, this.second.rows, this.second.heights, secondFactor, totals);
  }
}

export function createContest(terms: Monomials, first: Side, second: Side): Contest {
  const contest = create<Contest>();
  contest.terms = terms;
  contest.first = first;
  contest.second = second;
  return contest;
}

/** 1 − U: the smoothed share of pairs in which the second class's row is the higher. */
export function smoothedDisorder(contest: Contest, coefficients: Doubles, gradient: Doubles): f64 {
  const first = contest.first;
  const second = contest.second;
  const pairs = f64(first.rows) * f64(second.rows);
  contest.measure(coefficients);
  const sum = sumPairs(second.heights, second.rows, first.heights, first.rows);
  contest.sumTerms(-1 / pairs, 1 / pairs, gradient);
  gradient[0] = 0;
  return sum / pairs;
}

/** Δ: the smoothed, prior-weighted share of rows on the wrong side. */
export function smoothedError(contest: Contest, coefficients: Doubles, gradient: Doubles): f64 {
  const firstWeight = contest.first.weight;
  const secondWeight = contest.second.weight;
  contest.measure(coefficients);
  const error = firstWeight * sumSigmoids(contest.first, -1) + secondWeight * sumSigmoids(contest.second, 1);
  contest.sumTerms(-firstWeight, secondWeight, gradient);
  return error;
}

/** Returns Σ σ(sign · height), and replaces each height by σ′. */
function sumSigmoids(side: Side, sign: f64): f64 {
  const heights = side.heights;
  const rows = side.rows;
  if (rows % 2 == 1) heights[rows] = -sign * Infinity;
  let sum = f64x2.splat(0);
  for (let i = 0; i < rows; i += 2) {
    const signed = f64x2.mul(f64x2.splat(sign), heights.lanes(i));
    const errors = inline.always(sigmoids(signed));
    sum = f64x2.add(sum, errors);
    heights.setLanes(i, slopesAt(errors));
  }
  return laneSum(sum);
}
