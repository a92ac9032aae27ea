// How unlike the rows of a class a point is, in two ways, each in O(d) or O(d²) and without keeping a row.
//
// Its reach is 1 more than the farthest that any cell lies beyond its column's quartile, in units of how far the class's own values
// go on that side. That finds wrong units whatever the column's skew. Its distance is Mahalanobis's, after far cells
// have been pulled in. That finds cells that are each ordinary but do not go together.
import { allocate, mark, release } from "../core/arena";
import { clamp, laneMax } from "../core/math";
import { allocateSample, Sample } from "../core/sample";
import { quantile } from "../core/select";
import { sortDoubles } from "../core/sort";
import { Doubles } from "../core/span";
import { copyColumn } from "../linear/columns";
import { moments } from "../linear/moments";
import { squaredDistances } from "../linear/transform";
import { invertPaddedRoot } from "../linear/whitening";

/** A row of `extents` for each column holds these. */
enum Extent {
  LowerQuartile,
  UpperQuartile,
  /** The distance between those; where that is 0, the column's range over all classes. */
  Spread,
  /** From each quartile to the farthest value on its side, but at least the spread. */
  LowerUnit,
  UpperUnit,
  Count,
}

/** Stands in for the spread of a constant column, so that any other value in it is far. */
const LEAST_SPREAD = 1e-100;
/** Cells are pulled in to so many spreads from the middle: for normal data, 3.4 standard deviations. */
const FARTHEST_CELL = 2.5;
/** Added to each variance, in squared spreads, so that a column which follows from others has a little room. */
const LEAST_VARIANCE = 0.01;

export function columnRanges(sample: Sample, ranges: Doubles): void {
  for (let j = 0; j < sample.columns; j++) {
    let low = Infinity;
    let high = -Infinity;
    for (let i = 0; i < sample.rows; i++) {
      low = min(low, sample.row(i)[j]);
      high = max(high, sample.row(i)[j]);
    }
    ranges[j] = max(high - low, LEAST_SPREAD);
  }
}

/** Writes a class's extents, and the reach that each of its rows would have if it were left out, in rising order. */
export function fitExtents(sample: Sample, ranges: Doubles, extents: Doubles, reaches: Doubles): void {
  const start = mark();
  const rows = sample.rows;
  const values = allocate<f64>(rows);
  reaches.clear(rows);
  for (let j = 0; j < sample.columns; j++) {
    const extent = extents.row(j, Extent.Count);
    copyColumn(sample.data, rows, sample.columns, j, values);
    const lower = (extent[Extent.LowerQuartile] = quantile(values, rows, 0.25));
    const upper = (extent[Extent.UpperQuartile] = quantile(values, rows, 0.75));
    const spread = (extent[Extent.Spread] = upper - lower > LEAST_SPREAD ? upper - lower : ranges[j]);
    for (let i = 0; i < rows; i++) values[i] = lower - sample.row(i)[j];
    extent[Extent.LowerUnit] = addSide(values, rows, spread, reaches);
    for (let i = 0; i < rows; i++) values[i] = sample.row(i)[j] - upper;
    extent[Extent.UpperUnit] = addSide(values, rows, spread, reaches);
  }
  for (let i = 0; i < rows; i++) reaches[i] += 1;
  sortDoubles(reaches, rows);
  release(start);
}

/** Returns the unit for the rows' `excesses` over a quartile, and raises their reaches. The farthest row goes by the next. */
function addSide(excesses: Doubles, rows: i32, spread: f64, reaches: Doubles): f64 {
  let unit = spread;
  let next = spread;
  for (let i = 0; i < rows; i++) {
    if (excesses[i] <= next) continue;
    next = min(unit, excesses[i]);
    unit = max(unit, excesses[i]);
  }
  for (let i = 0; i < rows; i++) {
    const reach = excesses[i] / (excesses[i] == unit ? next : unit);
    if (reach > reaches[i]) reaches[i] = reach;
  }
  return unit;
}

export function pointReaches(points: Sample, extents: Doubles, reaches: Doubles): void {
  for (let i = 0; i < points.rows; i++) {
    const point = points.row(i);
    // The lower side is in one lane, and the upper in the other.
    let reach = f64x2.splat(0);
    for (let j = 0; j < points.columns; j++) {
      const extent = extents.row(j, Extent.Count);
      const excess = f64x2.mul(f64x2.sub(point.splat(j), extent.lanes(Extent.LowerQuartile)), f64x2(-1, 1));
      reach = f64x2.pmax(reach, f64x2.div(excess, extent.lanes(Extent.LowerUnit)));
    }
    reaches[i] = 1 + laneMax(reach);
  }
}

/** A copy of the points in spreads from the middle of each column, pulled in. */
function clipped(points: Sample, extents: Doubles): Sample {
  const copy = allocateSample(points.rows, points.columns);
  for (let j = 0; j < points.columns; j++) {
    const extent = extents.row(j, Extent.Count);
    const middle = (extent[Extent.LowerQuartile] + extent[Extent.UpperQuartile]) / 2;
    const factor = 1 / extent[Extent.Spread];
    for (let cell = j; cell < points.rows * points.columns; cell += points.columns) {
      const value = f64x2.splat((points.data[cell] - middle) * factor);
      copy.data[cell] = f64x2.extract_lane(clamp(value, f64x2.splat(FARTHEST_CELL)), 0);
    }
  }
  return copy;
}

/** Writes a class's centre and whitener, and the distance that each of its rows would have if it were left out, in rising order. */
export function fitClassShape(
  sample: Sample,
  extents: Doubles,
  center: Doubles,
  whitener: Doubles,
  distances: Doubles,
): void {
  const start = mark();
  const rows = f64(sample.rows);
  const columns = sample.columns;
  const pulled = clipped(sample, extents);
  const products = allocate<f64>(columns, columns);
  moments(pulled, center, products);
  // Each column also adds a made-up row of variance 1/2, which matters where there are few rows for the columns.
  invertPaddedRoot(products, columns, 0, LEAST_VARIANCE * rows + f64(columns) / 2, whitener);
  squaredDistances(pulled.data, sample.rows, columns, center, whitener, distances);
  // Leaving a row out moves the centre away from it, and takes its square off the products (Sherman and Morrison).
  const stretch = rows / (rows - 1);
  for (let i = 0; i < sample.rows; i++) distances[i] = stretch * sqrt(distances[i] / (1 - stretch * distances[i]));
  sortDoubles(distances, sample.rows);
  release(start);
}

export function pointDistances(
  points: Sample,
  extents: Doubles,
  center: Doubles,
  whitener: Doubles,
  distances: Doubles,
): void {
  const start = mark();
  squaredDistances(clipped(points, extents).data, points.rows, points.columns, center, whitener, distances);
  for (let i = 0; i < points.rows; i++) distances[i] = sqrt(distances[i]);
  release(start);
}

/** Replaces each of `first` by the chance that the lesser of two independent p-values is that small (Šidák). */
export function combinePValues(first: Doubles, second: Doubles, count: i32): void {
  for (let i = 0; i < count; i++) {
    const least = min(first[i], second[i]);
    first[i] = least * (2 - least);
  }
}
