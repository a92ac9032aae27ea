// The coordinates in which a surface's steepness is penalised. The rows come in two classes, the first class first,
// with each column already centred and divided by its IQR within the classes.
import { allocate, mark, release, zeros } from "../../core/arena";
import { Sample, sampleOf } from "../../core/sample";
import { median } from "../../core/select";
import { Doubles } from "../../core/span";
import { columnMedians } from "../../linear/columns";
import { moments, squaredLengths } from "../../linear/moments";
import { squaredDistances } from "../../linear/transform";
import { addScaled, dot, scale } from "../../linear/vector";
import { invertPaddedRoot } from "../../linear/whitening";

/** Each round squares what a wild row adds to the scatter, so few are needed. */
const ROUNDS = 4;
/** If most rows are at the origin, the factor that brings them to size is still no more than 10 √d. */
const LEAST_SQUARE: f64 = 0.01;
/** Keeps a square finite, so that a median between two of them is a number. */
const LARGEST_SQUARE: f64 = 1e300;
/** A row's weight starts to fall at this many times the median squared distance, beyond nearly all normal rows. */
const TAPER: f64 = 3;
/** Of a normal column whose IQR is 1: where the scatter starts. */
const VARIANCE: f64 = 0.55;

/**
 * Whitens by the scatter within the classes, after adding `ridge` to each variance. A far row's
 * weight falls with the fourth power of its distance, so that wild rows vanish even beside correlations of 0.99.
 */
export function whitenShrunk(sample: Sample, firstRows: i32, ridge: f64, whitener: Doubles): void {
  const start = mark();
  const data = sample.data;
  const rows = sample.rows;
  const columns = sample.columns;
  const first = sampleOf(data, firstRows, columns);
  const second = sampleOf(sample.row(firstRows), rows - firstRows, columns);
  const firstCenter = allocate<f64>(columns);
  const secondCenter = allocate<f64>(columns);
  const unused = allocate<f64>(columns);
  const weights = allocate<f64>(rows);
  const residuals = allocate<f64>(rows, columns);
  const scatter = zeros<f64>(columns, columns);
  columnMedians(first, firstCenter);
  columnMedians(second, secondCenter);
  invertPaddedRoot(scatter, columns, 0, VARIANCE, whitener);
  for (let round = 0; round < ROUNDS; round++) {
    squaredDistances(data, firstRows, columns, firstCenter, whitener, weights);
    squaredDistances(second.data, second.rows, columns, secondCenter, whitener, weights.from(firstRows));
    residuals.copy(weights, rows);
    const edge = TAPER * max(median(residuals, rows), 1);
    for (let i = 0; i < rows; i++) weights[i] = edge / max(weights[i], edge);
    const total =
      weighResiduals(first, weights, firstCenter, residuals) +
      weighResiduals(second, weights.from(firstRows), secondCenter, residuals.row(firstRows, columns));
    moments(sampleOf(residuals, rows, columns), unused, scatter);
    scale(scatter, 1 / total, columns * columns);
    invertPaddedRoot(scatter, columns, 0, ridge, whitener);
  }
  release(start);
}

/** Moves `center` to the mean weighted by roots², and writes root · (row − center). Returns the total weight. */
function weighResiduals(sample: Sample, roots: Doubles, center: Doubles, residuals: Doubles): f64 {
  const data = sample.data;
  const rows = sample.rows;
  const columns = sample.columns;
  const total = max(dot(roots, roots, rows), f64.MIN_NORMAL_VALUE);
  center.clear(columns);
  for (let i = 0; i < rows; i++) addScaled(center, (roots[i] * roots[i]) / total, data.row(i, columns), columns);
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < columns; j++) residuals[i * columns + j] = roots[i] * (data[i * columns + j] - center[j]);
  }
  return total;
}

/** The factor that puts the median row √columns from the origin. */
export function radiusFactor(sample: Sample): f64 {
  const start = mark();
  const squares = squaredLengths(sample);
  for (let i = 0; i < sample.rows; i++) squares[i] = min(squares[i], LARGEST_SQUARE);
  const factor = sqrt(f64(sample.columns) / max(median(squares, sample.rows), LEAST_SQUARE));
  release(start);
  return factor;
}
