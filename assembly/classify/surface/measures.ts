// Unsmoothed measures of a surface on the rows of two classes.
import { allocate, mark, release } from "../../core/arena";
import { median } from "../../core/select";
import { Doubles } from "../../core/span";
import { dot } from "../../linear/vector";
import { TwoClassSample, ClassPanels } from "./two-class-sample";
import { sigmoids } from "./sigmoid";

/** The weight of the rows that are not on their own side of the surface by more than `margin`. */
export function weightedError(pair: TwoClassSample, coefficients: Doubles, margin: f64): f64 {
  pair.measure(coefficients);
  return weighWrong(pair.first, 1, margin) + weighWrong(pair.second, -1, margin);
}

function weighWrong(group: ClassPanels, sign: f64, margin: f64): f64 {
  const heights = group.heights;
  let wrong = 0;
  for (let i = 0; i < group.rows; i++) wrong += i32(sign * heights[i] <= margin);
  return group.weight * f64(wrong);
}

/** U: the share of pairs in which the first class's row is strictly the higher. */
export function orderedShare(pair: TwoClassSample, coefficients: Doubles): f64 {
  const first = pair.first;
  const second = pair.second;
  pair.measureInOrder(coefficients);
  let pairs = 0.0;
  for (let i = 0, below = 0; i < first.rows; i++) {
    while (below < second.rows && second.heights[below] < first.heights[i]) below++;
    pairs += f64(below);
  }
  return pairs / (f64(first.rows) * f64(second.rows));
}

/** The median of the absolute heights. */
export function typicalHeight(pair: TwoClassSample, coefficients: Doubles): f64 {
  const start = mark();
  const first = pair.first;
  const rows = first.rows + pair.second.rows;
  const sizes = allocate<f64>(rows);
  pair.measure(coefficients);
  for (let i = 0; i < rows; i++)
    sizes[i] = abs(i < first.rows ? first.heights[i] : pair.second.heights[i - first.rows]);
  const typical = median(sizes, rows);
  release(start);
  return typical;
}

/**
 * The factor that best turns heights into log-odds, among the powers of √2 within 64 times `guess`. It is judged by
 * squared error, which wild rows cannot sway, against Platt's (1999) targets, which keep it finite for separable
 * classes.
 */
export function logOddsFactor(pair: TwoClassSample, coefficients: Doubles, guess: f64): f64 {
  pair.measure(coefficients);
  let best = guess;
  let least = Infinity;
  for (let step = 0, factor = guess / 64; step <= 24; step++, factor *= Math.SQRT2) {
    const error = squaredError(pair.first, factor) + squaredError(pair.second, -factor);
    // A factor must win by more than rounding, which depends on the units.
    if (error >= least * (1 - 1e-9)) continue;
    least = error;
    best = factor;
  }
  return best;
}

/** The weighted squared error of σ(factor · height) against Platt's target for the class. */
function squaredError(group: ClassPanels, factor: f64): f64 {
  const start = mark();
  const rows = group.rows;
  const target = f64(rows + 1) / f64(rows + 2);
  const misses = allocate<f64>(rows + 1);
  sigmoids(group.heights, rows, factor, misses);
  for (let i = 0; i < rows; i++) misses[i] -= target;
  const error = group.weight * dot(misses, misses, rows);
  release(start);
  return error;
}
