// What the screen knows of each column alone: its centre and scales, how coarse it is, and where its codes begin.
import { allocate, create, mark, release } from "../core/arena";
import { allocateSample, Sample } from "../core/sample";
import { quantile } from "../core/select";
import { Doubles } from "../core/span";
import { copyColumn, roundingAt, scaleColumns, tiedSpread } from "../linear/columns";
import { NORMAL_QUARTILE } from "../linear/normal";
import { sortedQuantile, sortPresent } from "../linear/tail";

/** A standardised value is cut off here, so that sums of them stay finite in single precision. */
const FARTHEST = 1e15;
/** Three quarters of a standard normal variable lie within this. */
const NORMAL_THREE_QUARTERS: f64 = 1.1503493803760079;
/** A wild value is at least this many robust standard deviations out. Such values have no say in a column's scale. */
const WILD: f64 = 25;
/** It is also this many times as far out as the value before it, which a long tail seldom manages, or it is repeated. */
const WILD_GAP: f64 = 4;
const WILD_REPEATS = 3;
/** Up to this share of the rows may equal the median in a column that is merely rounded. */
const ROUNDED_TIES = 0.1;
/** The short side of a skewed column is given at least this share of the column's spread. */
const SHORTEST_SIDE = 0.5;
/** Among few rows a short side is mostly chance, so that share falls from 1 by 1 in so many rows. */
const ROWS_TO_SHOW_SKEW: f64 = 200;
/** The scale of a constant column, as a share of its value: whatever differs by more than rounding is far out. */
const CONSTANT_SCALE = 1e-9;
const LEAST_SCALE = 1e-290;

@unmanaged
export class Columns {
  count: i32 = 0;
  centers: Doubles;
  scales: Doubles;
  /** The robust standard deviations below and above the centre, in pairs, in units of the scale. */
  sides: Doubles;

  /** A standardised copy of some rows. Gaps stay NaN. */
  standardize(points: Doubles, count: i32): Sample {
    const rows = allocateSample(count, this.count);
    const factors = allocate<f64>(this.count);
    for (let j = 0; j < this.count; j++) factors[j] = 1 / this.scales[j];
    scaleColumns(points, count, this.count, this.centers, factors, rows.data, FARTHEST);
    return rows;
  }

  /** How many of its side's robust standard deviations a standardised value lies above the centre of column `j`. */
  @inline
  deviation(j: i32, value: f64): f64 {
    return value / this.sides[2 * j + i32(value > 0)];
  }

  /** Writes the largest `deviation` in each standardised row, without its sign. NaN if the row has no cell. */
  farthestCells(rows: Sample, out: Doubles): void {
    const count = this.count;
    // One lane for each side of the centre. A gap is never the greater.
    const factors = allocate<f64>(count, 2);
    for (let side = 0; side < 2 * count; side++) factors[side] = f64(2 * (side & 1) - 1) / this.sides[side];
    for (let i = 0; i < rows.rows; i++) {
      const row = rows.row(i);
      let sides = f64x2.splat(-1);
      for (let j = 0; j < count; j++) sides = f64x2.pmax(sides, f64x2.mul(row.splat(j), factors.lanes(2 * j)));
      const farthest = f64x2.extract_lane(f64x2.pmax(sides, f64x2.shuffle(sides, sides, 1, 0)), 0);
      out[i] = farthest < 0 ? NaN : farthest;
    }
  }
}

export function columnsOf(count: i32, centers: Doubles, scales: Doubles, sides: Doubles): Columns {
  const columns = create<Columns>();
  columns.count = count;
  columns.centers = centers;
  columns.scales = scales;
  columns.sides = sides;
  return columns;
}

/**
 * The noise that blurs a column with many ties, such as a rating, a count or a flag, into a continuous one. It is up to
 * half of the usual step from the median, so a 1 among 0s is two standard deviations out, unless 1s are under 6%.
 */
export function tieNoise(values: Doubles, count: i32, center: f64): f64 {
  const differing = countDiffering(values, count, center);
  const tied = f64(count - differing - 2) / f64(count) - ROUNDED_TIES;
  if (tied <= 0) return 0;
  return usualDeviation(values, count, center) * min(min(1.5 * tied, 0.5), 2 * sqrt(f64(differing) / f64(count)));
}

function countDiffering(values: Doubles, count: i32, center: f64): i32 {
  let differing = 0;
  for (let i = 0; i < count; i++) differing += i32(abs(values[i] - center) > roundingAt(center));
  return differing;
}

/** The mean deviation of the values that differ from `center`: 1 for a 0/1 column, however rare its 1s are. */
function usualDeviation(values: Doubles, count: i32, center: f64): f64 {
  return (tiedSpread(values, count, center) * f64(count)) / f64(max(countDiffering(values, count, center), 1));
}

/** The deviation beyond which values are wild, on the `side` (−1 or 1) of the centre. */
function wildDeviation(sorted: Doubles, count: i32, center: f64, spread: f64, side: i32): f64 {
  const last = side > 0 ? count - 1 : 0;
  let limit = WILD * spread;
  for (let i = count / 2; i >= 0 && i < count; i += side) {
    const deviation = f64(side) * (sorted[i] - center);
    if (deviation > limit) break;
    if (deviation > WILD * spread && sorted[i] == sorted[last] && abs(last - i) >= WILD_REPEATS - 1) {
      return deviation * (1 - 1e-6);
    }
    limit = max(limit, WILD_GAP * deviation);
  }
  return limit;
}

/**
 * Fills `columns`, and writes each column's `tieNoise` in units of its scale, and in pairs the `limits` that its values
 * are wild beyond. Returns the number of columns that vary.
 */
export function describeColumns(sample: Sample, columns: Columns, noises: Doubles, limits: Doubles): i32 {
  const start = mark();
  const sorted = allocate<f64>(sample.rows);
  const deviations = allocate<f64>(sample.rows);
  let varying = 0;
  for (let j = 0; j < sample.columns; j++) {
    copyColumn(sample.data, sample.rows, sample.columns, j, sorted);
    const count = max(sortPresent(sorted, sample.rows), 1);
    if (isNaN(sorted[0])) sorted[0] = 0;
    const center = sortedQuantile(sorted, count, 0.5);
    for (let i = 0; i < count; i++) deviations[i] = abs(sorted[i] - center);
    const noise = tieNoise(sorted, count, center);
    let spread = max(quantile(deviations, count, 0.75) / NORMAL_THREE_QUARTERS, noise);
    let scale: f64;
    if (spread > max(roundingAt(center), LEAST_SCALE)) {
      scale = max(spread * tameDeviation(deviations, count, spread), noise);
      varying++;
    } else scale = spread = max(CONSTANT_SCALE * abs(center), LEAST_SCALE);

    columns.centers[j] = center;
    columns.scales[j] = scale;
    noises[j] = noise / scale;
    const shortest = max(SHORTEST_SIDE, 1 - f64(count) / ROWS_TO_SHOW_SKEW);
    for (let upper = 0; upper < 2; upper++) {
      const side = 2 * upper - 1;
      const quartile = abs(sortedQuantile(sorted, count, 0.5 + 0.25 * f64(side)) - center);
      columns.sides[2 * j + upper] = max(quartile / NORMAL_QUARTILE, max(shortest * spread, noise)) / scale;
      limits[2 * j + upper] = center + f64(side) * wildDeviation(sorted, count, center, spread, side);
    }
  }
  release(start);
  return varying;
}

/** The root mean square of the deviations that are not wild, in units of `spread`. */
function tameDeviation(deviations: Doubles, count: i32, spread: f64): f64 {
  let squares = 0.0;
  let tame = 0;
  for (let i = 0; i < count; i++) {
    const deviation = deviations[i] / spread;
    if (deviation > WILD) continue;
    squares += deviation * deviation;
    tame++;
  }
  return sqrt(squares / f64(tame));
}

export function isWild(value: f64, limits: Doubles, column: i32): bool {
  return value < limits[2 * column] || value > limits[2 * column + 1];
}

/** Writes 1 for each row with a wild value, and 0 for the others. */
export function markWildRows(points: Doubles, rows: i32, columns: i32, limits: Doubles, out: Doubles): void {
  for (let i = 0; i < rows; i++) {
    let wild = 0;
    for (let j = 0; j < columns; j++) wild |= i32(inline.always(isWild(points[i * columns + j], limits, j)));
    out[i] = f64(wild);
  }
}
