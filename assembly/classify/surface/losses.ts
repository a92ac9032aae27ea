// The two smoothed losses of a surface, with their gradients in its coefficients. Each takes two passes over the rows.
import { laneSum } from "../../core/math";
import { Doubles } from "../../core/span";
import { sumPairs } from "./pairs";
import { sigmoids, slopesAt } from "./sigmoid";
import { TwoClassSample, ClassPanels } from "./two-class-sample";

/** 1 − U: the smoothed share of pairs in which the second class's row is the higher. */
export function smoothedRankLoss(pair: TwoClassSample, coefficients: Doubles, gradient: Doubles): f64 {
  const first = pair.first;
  const second = pair.second;
  const pairs = f64(first.rows) * f64(second.rows);
  pair.measure(coefficients);
  const sum = sumPairs(second.heights, second.rows, first.heights, first.rows);
  pair.sumTerms(-1 / pairs, 1 / pairs, gradient);
  gradient[0] = 0;
  return sum / pairs;
}

/** Δ: the smoothed, prior-weighted share of rows on the wrong side. */
export function smoothedError(pair: TwoClassSample, coefficients: Doubles, gradient: Doubles): f64 {
  const firstWeight = pair.first.weight;
  const secondWeight = pair.second.weight;
  pair.measure(coefficients);
  const error = firstWeight * sumSigmoids(pair.first, -1) + secondWeight * sumSigmoids(pair.second, 1);
  pair.sumTerms(-firstWeight, secondWeight, gradient);
  return error;
}

/** Returns Σ σ(sign · height), and replaces each height by σ′. */
function sumSigmoids(group: ClassPanels, sign: f64): f64 {
  const heights = group.heights;
  const rows = group.rows;
  if (rows % 2 == 1) heights[rows] = -sign * Infinity;
  sigmoids(heights, rows, sign, heights);
  let sum = f64x2.splat(0);
  for (let i = 0; i < rows; i += 2) {
    const errors = heights.lanes(i);
    sum = f64x2.add(sum, errors);
    heights.setLanes(i, slopesAt(errors));
  }
  return laneSum(sum);
}
