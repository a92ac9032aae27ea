// What is measured once the rows have their clusters: where to trim, each cluster's centre, and relative depth.
import { allocate, mark, release, zeros } from "../core/arena";
import { power } from "../core/math";
import { allocateSample, Sample } from "../core/sample";
import { median, quantile } from "../core/select";
import { Doubles, Ints } from "../core/span";
import { unitVectorSums } from "../depth/spatial";
import { Affine, mapPoints } from "../linear/affine";
import { chiSquareQuantile } from "../linear/chi-square";
import { columnMedians, quantileOfCopy } from "../linear/columns";
import { addScaled, dot, normalize } from "../linear/vector";
import { geometricQuantile } from "../summary/quantile";
import { NOISE } from "./mixture";
import { rowsLabelled } from "./starts";

/** The share of a normal cluster that is kept. */
const KEPT_SHARE = 0.9995;
/** The normal quantile of 0.9975 over that of 0.75. Distances have a shorter tail than a lognormal's, so it keeps more. */
const TAIL_QUARTILES = 4.16;
/** More rows than this share are part of the data, however they lie. */
const MOST_TRIMMED = 0.25;
/** The rows that the background took come back in so many passes, if they are no more than a heavy tail. */
const PASSES = 3;

/**
 * The squared distance beyond which a row is trimmed: that of a normal cluster with the same median, or further where
 * the distances' logarithms show a longer tail between their median and upper quartile.
 */
export function trimmingCutoff(squares: Doubles, labels: Ints, rows: i32, columns: i32, components: i32): f64 {
  const start = mark();
  const kept = allocate<f64>(rows);
  const normalMedian = chiSquareQuantile(0.5, columns);
  // A scatter fits the rows that it came from better than others, the more so the fewer they are.
  const leeway = 1 + f64(2 * columns * components) / f64(rows);
  const normalRatio = (leeway * chiSquareQuantile(KEPT_SHARE, columns)) / normalMedian;
  const least = quantileOfCopy(squares, rows, 1 - MOST_TRIMMED);
  let cutoff = least;
  for (let pass = 0; pass < PASSES; pass++) {
    let count = 0;
    for (let i = 0; i < rows; i++) if (labels[i] != NOISE || squares[i] <= cutoff) kept[count++] = squares[i];
    const middle = max(median(kept, count), normalMedian);
    const ratio = power(quantile(kept, count, 0.75) / middle, TAIL_QUARTILES);
    cutoff = max(middle * max(normalRatio, ratio), least);
  }
  release(start);
  return cutoff;
}

/** Writes the spatial median of the `raw` rows, with distances as they are between the `whitened` ones. */
export function whitenedMedian(raw: Sample, whitened: Sample, center: Doubles): void {
  const start = mark();
  const point = allocate<f64>(whitened.columns);
  columnMedians(whitened, point);
  const row = geometricQuantile(whitened, zeros<f64>(whitened.columns), point);
  center.copy(raw.row(max(row, 0)), raw.columns);
  // Between the rows, a spatial median is their mean with weights of one over the distance, in any coordinates.
  for (let i = 0, total = 0.0; row < 0 && i < raw.rows; i++) {
    addScaled(whitened.row(i), -1, point, whitened.columns);
    const weight = 1 / normalize(whitened.row(i), whitened.columns);
    total += weight;
    for (let j = 0; j < raw.columns; j++) center[j] += (weight / total) * (raw.row(i)[j] - center[j]);
  }
  release(start);
}

/**
 * Adds `sign` times the spatial depth in one cluster to the `depths` of the points that have its `label`. The cluster's
 * rows are in `panels`, whitened by `map`.
 */
export function addClusterDepths(
  map: Affine,
  panels: Doubles,
  rows: i32,
  points: Sample,
  labels: Ints,
  label: i32,
  sign: f64,
  depths: Doubles,
): void {
  const start = mark();
  const columns = points.columns;
  const members = allocate<i32>(points.rows);
  const chosen = rowsLabelled(points, labels, label, members);
  const sums = allocateSample(chosen.rows, columns);
  mapPoints(map, chosen.data, chosen.rows, chosen.data);
  unitVectorSums(panels, rows, chosen, sums.data);
  for (let m = 0; m < chosen.rows; m++)
    depths[members[m]] += sign * max(1 - sqrt(dot(sums.row(m), sums.row(m), columns)) / f64(rows), 0);
  release(start);
}
