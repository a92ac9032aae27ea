// The scores of `method: "mcd"`: each row's Mahalanobis distance from the clean rows other than itself, in O(n·d²).
//
// Such a distance follows Hotelling's law at any sample size, provided that the clean rows are nearly all of a normal
// sample. The MCD leaves out too many of a small one, so rows are first let back in by that same law.
import { allocate, create, mark, release } from "../core/arena";
import { Random } from "../core/random";
import { Sample } from "../core/sample";
import { median } from "../core/select";
import { Doubles, Ints } from "../core/span";
import { consistencyFactor } from "../linear/chi-square";
import { copyColumn } from "../linear/columns";
import { shuffleRows } from "../linear/row-order";
import { countWithin, listSmallest, whitenChosen } from "../linear/subsets";
import { squaredDistances } from "../linear/transform";
import { scale } from "../linear/vector";
import { measureRelations } from "../linear/whitening";
import { tieNoise } from "./columns";
import { deletedSquare, hotellingCutoff } from "./hotelling";

/** The share of a large normal sample that is not counted as clean, as in the usual reweighted MCD. */
const TRIMMED: f64 = 0.025;
/**
 * Small samples are trimmed less, as the rows that they lose shrink their covariance more: with this many rows a
 * column, by half as much. scripts/calibrate-outliers.js shows the false-alarm rates that this gives.
 */
const ROWS_TO_TRIM_HALF: f64 = 50;
/** Bounds the cost of letting rows back in. Late rounds add only a few rows, at the edge. */
const MOST_ROUNDS = 6;

function trimmedShare(rows: i32, columns: i32): f64 {
  return (TRIMMED * f64(rows)) / (f64(rows) + ROWS_TO_TRIM_HALF * f64(columns));
}

/**
 * Writes each row's squared distance from the `clean` rows other than itself, their mean and their whitener. Returns their
 * rank. Given the columns' `scales`, a row that breaks an exact relation among them is far out.
 */
export function deletionDistances(
  sample: Sample,
  clean: Ints,
  count: i32,
  scales: Doubles | null,
  center: Doubles,
  whitener: Doubles,
  squares: Doubles,
): i32 {
  const start = mark();
  const rows = sample.rows;
  const columns = sample.columns;
  const scatter = allocate<f64>(columns, columns);
  const rank = whitenChosen(sample, clean, count, center, scatter, whitener);
  if (scales) measureRelations(center, scatter, scales, columns, whitener);
  squaredDistances(sample.data, rows, columns, center, whitener, squares);
  for (let i = 0; i < count; i++) squares[clean[i]] = deletedSquare(squares[clean[i]], count);
  // Trimming made the covariance too small, and so the distances too large.
  const correction = rank > 0 ? 1 / consistencyFactor(1 - trimmedShare(rows, rank), rank) : 1;
  for (let i = 0; i < rows; i++) squares[i] = min(squares[i] * correction, f64.MAX_VALUE);
  scale(whitener, sqrt(correction), columns * columns);
  release(start);
  return rank;
}

/** Lists the clean rows, and returns their number. Starts from the `count` nearest to a robust fit, which it writes over. */
export function findCleanRows(sample: Sample, center: Doubles, whitener: Doubles, count: i32, clean: Ints): i32 {
  const start = mark();
  const rows = sample.rows;
  const columns = sample.columns;
  const squares = allocate<f64>(rows);
  squaredDistances(sample.data, rows, columns, center, whitener, squares);
  listSmallest(squares, rows, count, clean);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    deletionDistances(sample, clean, count, null, center, whitener, squares);
    const cutoff = hotellingCutoff(trimmedShare(rows, columns), count - 1, columns);
    const inside = countWithin(squares, rows, cutoff);
    if (inside <= count) break;
    count = inside;
    listSmallest(squares, rows, count, clean);
  }
  release(start);
  return count;
}

/**
 * Adds noise to the columns that have many ties. Half of the rows of a survey may give two items the same rating, and
 * the MCD would take that hyperplane for the bulk.
 */
export function blurTies(sample: Sample, seed: f64): void {
  const start = mark();
  const rows = sample.rows;
  const values = allocate<f64>(rows);
  const random = create<Random>();
  const order = shuffleRows(sample, seed, random);
  for (let j = 0; j < sample.columns; j++) {
    copyColumn(sample.data, rows, sample.columns, j, values);
    const noise = tieNoise(values, rows, median(values, rows));
    for (let i = 0; i < rows && noise > 0; i++) sample.row(order[i])[j] += noise * random.normal();
  }
  release(start);
}
