// The whitener of a scatter matrix: the inverse of its Cholesky factor, in O(d³). Row j of it gives what is left of
// column j after regression on the columns before it, in units of that residual's standard deviation.
//
// A covariance holds squares, so it resolves only half of the digits that the rows do: the end of an event less its
// start, in milliseconds since 1970, is lost in it. Where a residual is that small it is measured again on the rows
// themselves, in O(n·d) a column.
import { allocate, mark, release } from "../core/arena";
import { EPSILON } from "../core/math";
import { Sample } from "../core/sample";
import { Doubles } from "../core/span";
import { absoluteDot, addScaled, dot, scale } from "./vector";

/** From the matrix alone, a residual with less than this share of its column's variance cannot be told from 0. */
const RANK_TOLERANCE = 1e-12;
/** A residual under this share of the terms that cancel in it keeps fewer than eight digits in the matrix. */
const THIN_SHARE = 1e-4;
/** A value's rounding, as a share of its size: enough for one that was written with 15 digits. */
const ROUNDING_OF_SIZE = 16 * EPSILON;
/** The same as a share of its column's spread, 2⁻⁴⁰ as in the tie rule: a shift may have hidden a larger size. */
const ROUNDING_OF_SPREAD = 4096 * EPSILON;
/** In roundings: the unit of a broken relation, in which rounding itself adds nothing to a distance. */
const CLEAR_OF_ROUNDING: f64 = 1000;
/** A pass over the rows gains at least four digits, and a double has sixteen. */
const MOST_PASSES = 4;

/**
 * Writes the lower triangular W with W · scatter · Wᵀ = I, and returns the rank. A constant or dependent column gets a
 * row of zeros, so that W ignores it.
 */
export function invertRoot(scatter: Doubles, size: i32, whitener: Doubles): i32 {
  const start = mark();
  const loadings = allocate<f64>(size);
  whitener.clear(size * size);
  let rank = 0;
  for (let j = 0; j < size; j++) {
    const variance = scatter[j * size + j];
    whitener[j * size + j] = 1;
    const unexplained = variance - regress(whitener, size, j, scatter.row(j, size), loadings);
    rank += finishRow(whitener.row(j, size), j, unexplained > RANK_TOLERANCE * variance ? unexplained : 0);
  }
  release(start);
  return rank;
}

/** `invertRoot` after each variance has been raised by a `share` of itself and by `least`, which gives full rank. */
export function invertPaddedRoot(scatter: Doubles, size: i32, share: f64, least: f64, whitener: Doubles): void {
  for (let j = 0; j < size; j++) scatter[j * size + j] += share * scatter[j * size + j] + least;
  invertRoot(scatter, size, whitener);
}

/**
 * Takes out of the whitener's row `j` what its rows before explain, given the `covariances` of that row's values with
 * the columns. Returns the variance that they explain. `loadings` is room for j numbers.
 */
function regress(whitener: Doubles, size: i32, j: i32, covariances: Doubles, loadings: Doubles): f64 {
  for (let k = 0; k < j; k++) {
    const earlier = whitener.row(k, size);
    loadings[k] = earlier[k] == 0 ? 0 : dot(earlier, covariances, k + 1);
  }
  // With more columns than rows, nearly all the loadings are 0.
  for (let k = 0; k < j; k++) {
    if (loadings[k] != 0) addScaled(whitener.row(j, size), -loadings[k], whitener.row(k, size), k + 1);
  }
  return dot(loadings, loadings, j);
}

/** Scales row `j` to a variance of 1, or clears it if it has none. Returns what it adds to the rank. */
function finishRow(row: Doubles, j: i32, variance: f64): i32 {
  if (variance > 0) scale(row, 1 / sqrt(variance), j + 1);
  else row.clear(j + 1);
  return i32(variance > 0);
}

/** Σ |weight| · standard deviation over the first j + 1 columns: the size of the terms that cancel in a residual. */
function termSizes(weights: Doubles, j: i32, scatter: Doubles, size: i32): f64 {
  let sum = 0.0;
  for (let k = 0; k <= j; k++) sum += abs(weights[k]) * sqrt(scatter[k * size + k]);
  return sum;
}

/** What the rounding of the data can leave in that residual. */
function roundingOf(weights: Doubles, j: i32, center: Doubles, scatter: Doubles, size: i32): f64 {
  return (
    ROUNDING_OF_SPREAD * termSizes(weights, j, scatter, size) + ROUNDING_OF_SIZE * absoluteDot(weights, center, j + 1)
  );
}

/** Whether a column that varies has a residual too small for the matrix to measure well, or none at all. */
export function hasThinDirection(scatter: Doubles, size: i32, whitener: Doubles): bool {
  for (let j = 0; j < size; j++) {
    const row = whitener.row(j, size);
    if (row[j] == 0 ? scatter[j * size + j] > 0 : THIN_SHARE * termSizes(row, j, scatter, size) > 1) return true;
  }
  return false;
}

/**
 * As `invertRoot`, but a column is dependent only if it is so up to the rounding of the data. `scatter` is the sum of
 * r · rᵀ over the `residuals`, over `divisor`. They were taken from values of about the size of `center`.
 */
export function whitenResiduals(
  residuals: Sample,
  center: Doubles,
  scatter: Doubles,
  divisor: f64,
  whitener: Doubles,
): i32 {
  const start = mark();
  const size = residuals.columns;
  const loadings = allocate<f64>(size);
  const covariances = allocate<f64>(size);
  whitener.clear(size * size);
  let rank = 0;
  for (let j = 0; j < size; j++) {
    if (scatter[j * size + j] == 0) continue;
    const row = whitener.row(j, size);
    row[j] = 1;
    let unexplained = scatter[j * size + j] - regress(whitener, size, j, scatter.row(j, size), loadings);
    let isSettled = sqrt(unexplained) > THIN_SHARE * termSizes(row, j, scatter, size);
    for (let pass = 0; pass < MOST_PASSES && !isSettled; pass++) {
      const variance = measureCombination(residuals, row, j + 1, divisor, covariances);
      unexplained = variance - regress(whitener, size, j, covariances, loadings);
      const rounding = roundingOf(row, j, center, scatter, size);
      const isRounding = sqrt(variance) <= rounding;
      isSettled = isRounding || unexplained > variance / 2;
      if (isRounding || !(sqrt(unexplained) > rounding)) unexplained = 0;
    }
    rank += finishRow(row, j, unexplained);
  }
  release(start);
  return rank;
}

/**
 * Fills in the whitener's rows of zeros, so that a row is far out if it breaks a relation that the others keep, or varies
 * where they are constant. A column that is constant at 0 has no rounding to measure that by, but has its `scales`.
 */
export function measureRelations(
  center: Doubles,
  scatter: Doubles,
  scales: Doubles,
  size: i32,
  whitener: Doubles,
): void {
  const loadings = allocate<f64>(size);
  for (let j = size - 1; j >= 0; j--) {
    const row = whitener.row(j, size);
    if (row[j] != 0) continue;
    row[j] = 1;
    regress(whitener, size, j, scatter.row(j, size), loadings);
    scale(
      row,
      1 / (CLEAR_OF_ROUNDING * (roundingOf(row, j, center, scatter, size) + ROUNDING_OF_SPREAD * scales[j])),
      j + 1,
    );
  }
}

/** Returns the variance of a weighted sum of the first `count` columns, and writes its covariance with each of them. */
function measureCombination(residuals: Sample, weights: Doubles, count: i32, divisor: f64, covariances: Doubles): f64 {
  covariances.clear(count);
  let squares = 0.0;
  for (let i = 0; i < residuals.rows; i++) {
    const row = residuals.row(i);
    const value = dot(row, weights, count);
    squares += value * value;
    addScaled(covariances, value, row, count);
  }
  scale(covariances, 1 / divisor, count);
  return squares / divisor;
}

/** Writes scatter⁻¹ · `vector`, given the scatter's whitener. */
export function solveByWhitener(whitener: Doubles, size: i32, vector: Doubles, out: Doubles): void {
  out.clear(size);
  for (let j = 0; j < size; j++) addScaled(out, dot(whitener.row(j, size), vector, size), whitener.row(j, size), size);
}
