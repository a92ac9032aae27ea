// Whitening without shrinkage, for classes that differ across a direction in which the rows are very thin, such as the
// end of an event less its start. Shrinkage would erase that direction, and so would a single row that lies off it.
// Each round of trimming such rows costs O(n·d²).
import { allocate, create, indices, mark, release, zeros } from "../../core/arena";
import { allocateSample, Sample, sampleOf } from "../../core/sample";
import { Doubles, Ints } from "../../core/span";
import { columnMedians } from "../../linear/columns";
import { columnMeans, moments, subtractFromRows } from "../../linear/moments";
import { gatherRows } from "../../linear/subsets";
import { squaredDistances, transform } from "../../linear/transform";
import { addScaled, scale } from "../../linear/vector";
import {
  hasThinDirection,
  invertPaddedRoot,
  invertRoot,
  solveByWhitener,
  whitenResiduals,
} from "../../linear/whitening";

/**
 * The classes end up at most so many deviations apart: enough to separate them, and finite even if they have no spread.
 */
const WIDEST_GAP: f64 = 10;
/** A row is far if a cell lies so many IQRs from its class's median: 4 standard deviations, if it is normal. */
const FAR: f64 = 3;
/**
 * A column is thin if those before it leave less than this share of its variance, as they do with a tenth of the rows
 * astray.
 */
const THIN_VARIANCE: f64 = 0.3;
/** A row is astray if a thin column's residual is beyond so many standard deviations. */
const ASTRAY: f64 = 3;
/** Trimming goes on while such rows hold this share of a residual's variance. Of normal rows they hold 3%. */
const ASTRAY_VARIANCE: f64 = 0.25;
/** A round takes the worst of them, and leaves at most three quarters of the variance: usually far less. */
const MOST_ROUNDS = 12;
/** A squared distance between the classes must be so many times another to count as greater. */
const CLEAR_GAIN: f64 = 1.1;
/** Classes whose squared distance is this are told apart in 998 of 1,000 rows, which leaves nothing to gain. */
const AMPLE: f64 = 36;

/** The scatter within the classes, of those rows that are kept. */
@unmanaged
class WithinScatter {
  sample: Sample;
  firstRows: i32 = 0;
  /** In rising order, so that the first class's come first. */
  kept: Ints;
  count: i32 = 0;
  firstCount: i32 = 0;
  /** The kept rows less their classes' means, and then two rows that bound the gap. */
  residuals: Sample;
  /** The first class's mean less the second's. */
  gap: Doubles;
  /** Midway between those means. */
  center: Doubles;
  scatter: Doubles;
  whitener: Doubles;

  /** Drops the rows that are marked, by their places in `kept`. Refuses if too few would be left. */
  drop(marked: Ints): bool {
    let count = 0;
    let firstCount = 0;
    for (let i = 0; i < this.count; i++) {
      count += 1 - marked[i];
      if (i < this.firstCount) firstCount = count;
    }
    const isMajority = 2 * firstCount > this.firstRows && 2 * (count - firstCount) > this.sample.rows - this.firstRows;
    if (count == this.count || !isMajority) return false;
    for (let i = 0, next = 0; i < this.count; i++) if (!marked[i]) this.kept[next++] = this.kept[i];
    this.count = count;
    this.firstCount = firstCount;
    return true;
  }

  /** Sets the gap, the centre, the scatter and its whitener from the kept rows. */
  fit(): void {
    const start = mark();
    const columns = this.sample.columns;
    const count = this.count;
    const residuals = this.residuals;
    const mean = allocate<f64>(columns);
    gatherRows(this.sample.data, columns, this.kept, count, residuals.data);
    subtractMean(sampleOf(residuals.data, this.firstCount, columns), this.gap);
    subtractMean(sampleOf(residuals.row(this.firstCount), count - this.firstCount, columns), mean);
    addScaled(this.gap, -1, mean, columns);
    this.center.copy(mean, columns);
    addScaled(this.center, 0.5, this.gap, columns);

    // These two add (gap / WIDEST_GAP)² to the scatter, which changes the length of Fisher's direction alone.
    residuals.rows = count + 2;
    residuals.row(count).clear(2 * columns);
    addScaled(residuals.row(count), sqrt(f64(count) / 2) / WIDEST_GAP, this.gap, columns);
    addScaled(residuals.row(count + 1), -1, residuals.row(count), columns);
    moments(residuals, mean, this.scatter);
    scale(this.scatter, 1 / f64(count), columns * columns);
    invertRoot(this.scatter, columns, this.whitener);
    if (hasThinDirection(this.scatter, columns, this.whitener))
      whitenResiduals(residuals, mean, this.scatter, f64(count), this.whitener);
    release(start);
  }

  /** Fits, and fits again without the rows that stray from a thin direction. */
  fitTrimmed(): void {
    this.fit();
    for (let round = 0; round < MOST_ROUNDS && this.dropStrays(); round++) this.fit();
  }

  /** Drops the rows that inflate a thin column's residual. Returns whether there were any. */
  private dropStrays(): bool {
    const start = mark();
    const columns = this.sample.columns;
    const count = this.count;
    const origin = zeros<f64>(columns);
    const values = allocate<f64>(count);
    const marked = zeros<i32>(count);
    for (let j = 0; j < columns; j++) {
      const row = this.whitener.row(j, columns);
      if (THIN_VARIANCE * row[j] * row[j] * this.scatter[j * columns + j] <= 1) continue;
      transform(this.residuals.data, count, columns, origin, row, 1, values);
      let squares = 0.0;
      for (let i = 0; i < count; i++) if (abs(values[i]) > ASTRAY) squares += values[i] * values[i];
      if (squares < ASTRAY_VARIANCE * f64(count)) continue;
      for (let i = 0; i < count; i++) marked[i] |= i32(abs(values[i]) > ASTRAY);
    }
    const dropped = this.drop(marked);
    release(start);
    return dropped;
  }

  /** Goes back to all the rows. */
  keepAll(): void {
    this.kept = indices(this.sample.rows);
    this.count = this.sample.rows;
    this.firstCount = this.firstRows;
  }

  /** Drops, from all the rows, those with a far cell. */
  dropFarRows(): bool {
    const sample = this.sample;
    const columns = sample.columns;
    const medians = allocate<f64>(2, columns);
    columnMedians(sampleOf(sample.data, this.firstRows, columns), medians);
    columnMedians(sampleOf(sample.row(this.firstRows), sample.rows - this.firstRows, columns), medians.from(columns));
    const marked = zeros<i32>(sample.rows);
    for (let i = 0; i < sample.rows; i++) {
      const center = medians.row(i32(i >= this.firstRows), columns);
      for (let j = 0, row = sample.row(i); j < columns; j++) marked[i] |= i32(abs(row[j] - center[j]) > FAR);
    }
    this.keepAll();
    return this.drop(marked);
  }

  /** The sum of the two classes' error rates under Fisher's rule, over all the rows. */
  trainingError(): f64 {
    const sample = this.sample;
    const columns = sample.columns;
    const direction = allocate<f64>(columns);
    solveByWhitener(this.whitener, columns, this.gap, direction);
    const heights = allocate<f64>(sample.rows);
    transform(sample.data, sample.rows, columns, this.center, direction, 1, heights);
    let firstWrong = 0;
    let secondWrong = 0;
    for (let i = 0; i < this.firstRows; i++) firstWrong += i32(!(heights[i] > 0));
    for (let i = this.firstRows; i < sample.rows; i++) secondWrong += i32(!(heights[i] < 0));
    return f64(firstWrong) / f64(this.firstRows) + f64(secondWrong) / f64(sample.rows - this.firstRows);
  }

  /** The squared Mahalanobis distance between the classes' means, after adding `ridge` to each variance. */
  shrunkDistance(ridge: f64): f64 {
    const columns = this.sample.columns;
    const whitener = allocate<f64>(columns, columns);
    invertPaddedRoot(this.scatter, columns, 0, ridge, whitener);
    return squaredLength(this.gap, columns, whitener);
  }

  /**
   * The same with no ridge, less what chance adds to it (Lachenbruch 1968) and a margin of four columns' worth of that.
   */
  unshrunkDistance(): f64 {
    const columns = this.sample.columns;
    const chance = 1 / f64(this.firstCount) + 1 / f64(this.count - this.firstCount);
    const deflation = f64(this.count - columns - 3) / f64(this.count);
    return deflation * squaredLength(this.gap, columns, this.whitener) - f64(columns + 4) * chance;
  }
}

/** Writes the rows' mean, and subtracts it from them. */
function subtractMean(rows: Sample, mean: Doubles): void {
  columnMeans(rows.data, rows.rows, rows.columns, mean);
  subtractFromRows(rows, mean);
}

function squaredLength(vector: Doubles, columns: i32, whitener: Doubles): f64 {
  const square = allocate<f64>(1);
  squaredDistances(vector, 1, columns, zeros<f64>(columns), whitener, square);
  return square[0];
}

/**
 * Writes the point midway between two classes, and a whitener of the scatter within them that has no shrinkage. Returns
 * whether that sets them clearly farther apart than one with `ridge` added to each variance. The first class's rows
 * come first, in units of the columns' IQRs.
 */
export function whitenUnshrunk(sample: Sample, firstRows: i32, ridge: f64, center: Doubles, whitener: Doubles): bool {
  const start = mark();
  const columns = sample.columns;
  const within = create<WithinScatter>();
  within.sample = sample;
  within.firstRows = firstRows;
  within.residuals = allocateSample(sample.rows + 2, columns);
  within.gap = allocate<f64>(columns);
  within.center = allocate<f64>(columns);
  within.scatter = allocate<f64>(columns, columns);
  within.whitener = allocate<f64>(columns, columns);
  within.keepAll();

  // Far rows may be wild, or they may be the few ones of a 0/1 column and lie on the thin direction: try both.
  let unshrunk = 0.0;
  let shrunk = 0.0;
  let leastError = 0.0;
  for (let attempt = 0; attempt == 0 || (attempt == 1 && within.dropFarRows()); attempt++) {
    within.fitTrimmed();
    const error = within.trainingError();
    if (attempt > 0 && error >= leastError) break;
    leastError = error;
    unshrunk = within.unshrunkDistance();
    shrunk = within.shrunkDistance(ridge);
    center.copy(within.center, columns);
    whitener.copy(within.whitener, columns * columns);
  }
  // A column that the kept rows say nothing of stays as it is.
  for (let j = 0; j < columns; j++) if (whitener[j * columns + j] == 0) whitener[j * columns + j] = 1;
  release(start);
  return shrunk < AMPLE && unshrunk > CLEAR_GAIN * shrunk;
}
