// Means, and sums of squares and products, in two passes and O(n·d²); and the rows' lengths, projections and weights.
import { allocate, mark, release, zeros } from "../core/arena";
import { addProduct, laneSum, roundUp } from "../core/math";
import { allocateSample, Sample } from "../core/sample";
import { Doubles, Ints } from "../core/span";
import { quantileOfCopy } from "./columns";
import { centerPanel, PANEL, panelAt, panelCount } from "./panels";
import { addScaled, dot, scale } from "./vector";

/** Rows per tile: enough to spread the cost of each pair of columns, few enough to stay in the cache. */
const TILE = 128;

/** Summing differences from the first row keeps a large offset out of the sum, and a constant column exact. */
export function columnMeans(data: Doubles, rows: i32, columns: i32, mean: Doubles): void {
  const start = mark();
  // An odd last column has the next row's first cell in its other lane, whose sum is not used.
  const sums = zeros<f64>(columns + 1);
  for (let first = 0; first < rows; first += TILE) {
    const last = min(first + TILE, rows);
    for (let j = 0; j < columns; j += 2) {
      const origin = data.lanes(j);
      let sum = sums.lanes(j);
      for (let i = first; i < last; i++) sum = f64x2.add(sum, f64x2.sub(data.lanes(i * columns + j), origin));
      sums.setLanes(j, sum);
    }
  }
  for (let j = 0; j < columns; j++) mean[j] = data[j] + sums[j] / f64(rows);
  release(start);
}

export function subtractFromRows(sample: Sample, center: Doubles): void {
  for (let i = 0; i < sample.rows; i++) addScaled(sample.row(i), -1, center, sample.columns);
}

/** Writes the mean, and the d × d matrix Σ (x − mean)(x − mean)ᵀ, which the caller divides as it needs. */
export function moments(sample: Sample, mean: Doubles, products: Doubles): void {
  columnMeans(sample.data, sample.rows, sample.columns, mean);
  productsAbout(sample, mean, products);
}

/** Writes Σ (x − center)(x − center)ᵀ. */
export function productsAbout(sample: Sample, center: Doubles, products: Doubles): void {
  const data = sample.data;
  const rows = sample.rows;
  const columns = sample.columns;
  const start = mark();
  const width = roundUp(columns, 2);
  const tile = zeros<f64>(panelCount(min(rows, TILE)), width * PANEL);
  const sums = zeros<f64>(width, width);
  for (let first = 0; first < rows; first += TILE) {
    const panels = panelCount(min(rows - first, TILE));
    for (let p = 0; p < panels; p++) {
      const row = first + p * PANEL;
      centerPanel(data.row(row, columns), rows - row, columns, center, panelAt(tile, p, width));
    }
    addTile(tile, panels, width, sums);
  }
  for (let j = 0; j < columns; j++) {
    for (let k = 0; k < columns; k++) products[j * columns + k] = sums[max(j, k) * width + min(j, k)];
  }
  release(start);
}

/** Adds a tile's products to the lower triangle of `sums`, two columns by two, so that each load feeds two sums. */
function addTile(tile: Doubles, panels: i32, width: i32, sums: Doubles): void {
  for (let j = 0; j < width; j += 2) {
    for (let k = 0; k <= j; k += 2) {
      let a = f64x2.splat(0);
      let b = a;
      let c = a;
      let d = a;
      for (let p = 0, x = tile.row(j, PANEL), y = tile.row(k, PANEL); p < panels; p++) {
        for (let i = 0; i < PANEL; i += 2) {
          const top = x.lanes(i);
          const bottom = x.lanes(i, 4);
          const left = y.lanes(i);
          const right = y.lanes(i, 4);
          a = addProduct(a, top, left);
          b = addProduct(b, top, right);
          c = addProduct(c, bottom, left);
          d = addProduct(d, bottom, right);
        }
        x = panelAt(x, 1, width);
        y = panelAt(y, 1, width);
      }
      const block = sums.row(j, width).from(k);
      block[0] += laneSum(a);
      block[1] += laneSum(b);
      block[width] += laneSum(c);
      block[width + 1] += laneSum(d);
    }
  }
}

/** Writes each row's dot product with a direction. */
export function project(sample: Sample, direction: Doubles, out: Doubles): void {
  for (let i = 0; i < sample.rows; i++) out[i] = dot(sample.row(i), direction, sample.columns);
}

/** Each row's squared distance from the origin. */
export function squaredLengths(sample: Sample): Doubles {
  const lengths = allocate<f64>(sample.rows);
  for (let i = 0; i < sample.rows; i++) lengths[i] = dot(sample.row(i), sample.row(i), sample.columns);
  return lengths;
}

/** Turns the rows' squared distances into Huber's weights, which pull a far row in to a fixed radius. */
export function toHuberWeights(squares: Doubles, rows: i32, columns: i32): void {
  // Twice the median leaves most normal rows as they are.
  const squaredRadius = max(2 * quantileOfCopy(squares, rows, 0.5), f64(columns));
  for (let i = 0; i < rows; i++) squares[i] = squaredRadius / max(squares[i], squaredRadius);
}

/**
 * Writes the weighted mean of `count` chosen rows. Returns their offsets from it, each times the root of its weight over
 * `divisor`, whose products are the weighted ones.
 */
export function weightedOffsets(
  sample: Sample,
  members: Ints,
  weights: Doubles,
  count: i32,
  divisor: f64,
  mean: Doubles,
): Sample {
  const columns = sample.columns;
  let total = f64.MIN_NORMAL_VALUE;
  mean.clear(columns);
  for (let m = 0; m < count; m++) {
    addScaled(mean, weights[m], sample.row(members[m]), columns);
    total += weights[m];
  }
  scale(mean, 1 / total, columns);
  const offsets = allocateSample(count, columns);
  for (let m = 0; m < count; m++) {
    const row = sample.row(members[m]);
    const offset = offsets.row(m);
    const root = sqrt(weights[m] / divisor);
    for (let j = 0; j < columns; j++) offset[j] = root * (row[j] - mean[j]);
  }
  return offsets;
}
