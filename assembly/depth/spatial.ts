// Spatial depth: 1 − ‖mean of the unit vectors between the point and the data‖, in O(n·d) a point. Localized, each
// row has a weight w = exp(−distance² / 2·bandwidth²), and the depth is mean w − ‖mean of w times the unit vectors‖.
//
// The data are in panels, and are taken a tile at a time, which stays in the cache for all the points. One pass over a
// tile finds the reciprocal distances; then one pass for each column sums the offsets that they weigh.
import { allocate, filled, mark, release } from "../core/arena";
import { exponentials } from "../core/exponential";
import { addProduct, laneSum } from "../core/math";
import { Sample, sampleOf } from "../core/sample";
import { Doubles } from "../core/span";
import { PANEL, panelAt, panelCount, panelDistances, TILE_CELLS } from "../linear/panels";
import { scalePoints, Scaling } from "../linear/scaling";
import { dot } from "../linear/vector";

/** Enough rows to spread the cost of each pass, however wide they are. */
const FEWEST_TILE_PANELS = 8;
/** A weight below e to this power is 0, as its square would underflow in the length of a sum. */
const LEAST_EXPONENT: f64 = -340;

/** The rows in `panels` are already scaled; the `raw` points are scaled here. An infinite `bandwidth` is the plain depth. */
export function spatialDepths(
  panels: Doubles,
  rows: i32,
  scaling: Scaling,
  bandwidth: f64,
  raw: Doubles,
  count: i32,
  depths: Doubles,
): void {
  const start = mark();
  const columns = scaling.columns;
  const points = allocate<f64>(count, columns);
  scalePoints(scaling, raw, count, points);
  const sums = allocate<f64>(count, columns);
  const totals = filled<f64>(count, bandwidth < Infinity ? 0 : f64(rows));
  weightedSums(panels, rows, sampleOf(points, count, columns), bandwidth, sums, totals);
  for (let i = 0; i < count; i++) {
    const sum = sums.row(i, columns);
    depths[i] = max(totals[i] / f64(rows) - sqrt(dot(sum, sum, columns)) / f64(rows), 0);
  }
  release(start);
}

/** Writes, for each point, the sum of the unit vectors from it to the rows in `panels`. */
export function unitVectorSums(panels: Doubles, rows: i32, points: Sample, sums: Doubles): void {
  weightedSums(panels, rows, points, Infinity, sums, null);
}

/** With a finite `bandwidth` the unit vectors are weighted, and each point's weights are added to its total. */
function weightedSums(
  panels: Doubles,
  rows: i32,
  points: Sample,
  bandwidth: f64,
  sums: Doubles,
  totals: Doubles | null,
): void {
  const start = mark();
  const columns = points.columns;
  const tileSize = max(TILE_CELLS / (PANEL * (columns + 1)), FEWEST_TILE_PANELS);
  const weights = allocate<f64>(tileSize, PANEL);
  sums.clear(points.rows * columns);
  for (let first = 0; first < panelCount(rows); first += tileSize) {
    const tile = panelAt(panels, first, columns);
    const size = min(tileSize, panelCount(rows) - first);
    for (let i = 0; i < points.rows; i++) {
      if (totals && bandwidth < Infinity)
        totals[i] += localWeights(tile, size, columns, points.row(i), bandwidth, weights);
      else reciprocalDistances(tile, size, columns, points.row(i), weights);
      addUnitVectors(tile, size, columns, points.row(i), weights, sums.row(i, columns));
    }
  }
  release(start);
}

/** Writes 1 / distance for each row of a tile, or 0 for a row that coincides with the point. */
function reciprocalDistances(tile: Doubles, size: i32, columns: i32, point: Doubles, weights: Doubles): void {
  for (let p = 0; p < size; p++, tile = panelAt(tile, 1, columns), weights = weights.from(PANEL)) {
    inline.always(panelDistances(tile, columns, point, weights));
    weights.setLanes(0, reciprocalRoot(weights.lanes(0, 0)), 0);
    weights.setLanes(0, reciprocalRoot(weights.lanes(0, 1)), 1);
    weights.setLanes(0, reciprocalRoot(weights.lanes(0, 2)), 2);
    weights.setLanes(0, reciprocalRoot(weights.lanes(0, 3)), 3);
  }
}

/** Writes weight / distance for each row of a tile, and returns the sum of the weights. */
function localWeights(tile: Doubles, size: i32, columns: i32, point: Doubles, bandwidth: f64, weights: Doubles): f64 {
  const rate = f64x2.splat(-0.5 / (bandwidth * bandwidth));
  const least = f64x2.splat(LEAST_EXPONENT);
  let total = f64x2.splat(0);
  for (let p = 0; p < size; p++, tile = panelAt(tile, 1, columns), weights = weights.from(PANEL)) {
    inline.always(panelDistances(tile, columns, point, weights));
    for (let i = 0; i < PANEL; i += 2) {
      const exponent = f64x2.pmax(least, f64x2.mul(rate, weights.lanes(i)));
      const weight = v128.and(inline.always(exponentials(exponent)), f64x2.gt(exponent, least));
      total = f64x2.add(total, weight);
      weights.setLanes(i, f64x2.mul(weight, reciprocalRoot(weights.lanes(i))));
    }
  }
  return laneSum(total);
}

/** 1 / √x in each lane, or 0 where x is 0. */
function reciprocalRoot(squares: v128): v128 {
  return v128.and(f64x2.div(f64x2.splat(1), f64x2.sqrt(squares)), f64x2.gt(squares, f64x2.splat(0)));
}

/** Adds to `sum` the unit vectors from the point to the rows of a tile, given their reciprocal distances. */
function addUnitVectors(tile: Doubles, size: i32, columns: i32, point: Doubles, weights: Doubles, sum: Doubles): void {
  for (let j = 0; j < columns; j++) {
    const q = point.splat(j);
    let a = f64x2.splat(0);
    let b = a;
    let c = a;
    let d = a;
    let xs = tile.row(j, PANEL);
    for (
      let ws = weights, end = weights.row(size, PANEL);
      ws != end;
      ws = ws.from(PANEL), xs = panelAt(xs, 1, columns)
    ) {
      a = addProduct(a, ws.lanes(0, 0), f64x2.sub(xs.lanes(0, 0), q));
      b = addProduct(b, ws.lanes(0, 1), f64x2.sub(xs.lanes(0, 1), q));
      c = addProduct(c, ws.lanes(0, 2), f64x2.sub(xs.lanes(0, 2), q));
      d = addProduct(d, ws.lanes(0, 3), f64x2.sub(xs.lanes(0, 3), q));
    }
    sum[j] += laneSum(f64x2.add(f64x2.add(a, b), f64x2.add(c, d)));
  }
}
