// Outlier scores: each row's Mahalanobis distance from the clean rows other than itself, in O(n·d²).
//
// Such a distance follows Hotelling's law at any sample size, provided that the clean rows are nearly all of a normal
// sample. The MCD leaves out too many of a small one, so rows are first let back in by that same law.
import { allocate, mark, release } from "../core/arena";
import { EPSILON } from "../core/math";
import { Doubles, Ints } from "../core/span";
import { consistencyFactor } from "../linear/chi-square";
import { chosenMoments, listSmallest } from "../linear/subsets";
import { squaredDistances } from "../linear/transform";
import { invertRoot } from "../linear/whitening";
import { hotellingCutoff } from "./hotelling";

/** The share of a large normal sample that is not counted as clean. */
const TRIMMED: f64 = 0.025;
/** With this many rows a column, half that share is. scripts/calibrate-outliers.js shows what it gives. */
const ROWS_TO_TRIM_HALF: f64 = 50;
const MOST_ROUNDS = 6;

function trimmedShare(rows: i32, columns: i32): f64 {
  return (TRIMMED * f64(rows)) / (f64(rows) + ROWS_TO_TRIM_HALF * f64(columns));
}

/** Writes the squared distances under a centre and a scatter, and returns the scatter's rank. */
function measure(data: Doubles, rows: i32, columns: i32, center: Doubles, scatter: Doubles, squares: Doubles): i32 {
  const start = mark();
  const whitener = allocate<f64>(columns, columns);
  const rank = invertRoot(scatter, columns, whitener);
  squaredDistances(data, rows, columns, center, whitener, squares);
  release(start);
  return rank;
}

/** Writes each row's squared distance from the `clean` rows other than itself, and returns the rank of those. */
export function deletionDistances(
  data: Doubles,
  rows: i32,
  columns: i32,
  clean: Ints,
  count: i32,
  squares: Doubles,
): i32 {
  const start = mark();
  const center = allocate<f64>(columns);
  const scatter = allocate<f64>(columns, columns);
  chosenMoments(data, columns, clean, count, center, scatter);
  const rank = measure(data, rows, columns, center, scatter, squares);
  // Taking one row out of a mean and a covariance has a closed form.
  const m = f64(count);
  for (let i = 0; i < count; i++) {
    const own = (squares[clean[i]] * m) / ((m - 1) * (m - 1));
    squares[clean[i]] = (m * (m - 2) * own) / ((m - 1) * max(1 - own, EPSILON));
  }
  const shrinkage = rank > 0 ? 1 / consistencyFactor(1 - trimmedShare(rows, rank), rank) : 0;
  for (let i = 0; i < rows; i++) squares[i] = min(squares[i] * shrinkage, f64.MAX_VALUE);
  release(start);
  return rank;
}

/** Starts from the `count` rows nearest to a robust fit, lists the clean rows, and returns their number. */
export function findCleanRows(
  data: Doubles,
  rows: i32,
  columns: i32,
  center: Doubles,
  scatter: Doubles,
  count: i32,
  clean: Ints,
): i32 {
  const start = mark();
  const squares = allocate<f64>(rows);
  measure(data, rows, columns, center, scatter, squares);
  listSmallest(squares, rows, count, clean);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    deletionDistances(data, rows, columns, clean, count, squares);
    const cutoff = hotellingCutoff(trimmedShare(rows, columns), count - 1, columns);
    let inside = 0;
    for (let i = 0; i < rows; i++) inside += i32(squares[i] <= cutoff);
    if (inside <= count) break;
    count = inside;
    listSmallest(squares, rows, count, clean);
  }
  release(start);
  return count;
}
