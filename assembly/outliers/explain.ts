// Shares a row's score out among its columns.
//
// A squared Mahalanobis distance is taken apart greedily: the column whose omission would lower it most gets that drop,
// is left out, and so on. So one spoilt cell takes the blame, also where its value is odd only beside the others, and
// the columns that are correlated with it do not. Columns that would explain a drop about equally well share it by
// their likelihood. A step costs O(width²).
import { allocate, mark, release } from "../core/arena";
import { Doubles } from "../core/span";
import { addScaled, dot, placeOfLargest, scale, sumOf } from "../linear/vector";
import { Columns } from "./columns";
import { Ellipsoid, projectOut } from "./ellipsoid";
import { BULK, NEIGHBOURS, Screen, viewOf } from "./screen";

/** A drop under this, two standard deviations squared, singles out no column. */
const NOTABLE_DROP: f64 = 4;
/** Bounds the cost. What is left after so many columns is shared in proportion. */
const MOST_STEPS = 8;
/** Across an exact relation the drops are huge, and differ by less than their rounding. */
const SAME_DROP = 1e-10;

/** Writes how much leaving each column out would lower the squared length of `row`, and returns the largest drop. */
function measureDrops(directions: Doubles, row: Doubles, size: i32, drops: Doubles): f64 {
  for (let j = 0; j < size; j++) {
    const direction = directions.row(j, size);
    const square = dot(direction, direction, size);
    const along = dot(direction, row, size);
    drops[j] = square > 0 ? (along * along) / square : 0;
  }
  return drops[placeOfLargest(drops, size)];
}

/** Turns drops into each column's likelihood of being the one at fault. Among equals, the farther cell is likelier. */
function toLikelihoods(drops: Doubles, best: f64, deviations: Doubles, size: i32): void {
  const level = best * (1 - SAME_DROP);
  let farthest = 0.0;
  for (let j = 0; j < size; j++) if (drops[j] >= level) farthest = max(farthest, deviations[j] * deviations[j]);
  for (let j = 0; j < size; j++) {
    if (drops[j] == 0) continue;
    drops[j] = Math.exp((drops[j] >= level ? deviations[j] * deviations[j] - farthest : drops[j] - best) / 2);
  }
}

/** Adds `amount` to `shares` in proportion to the `weights`. */
function shareOut(amount: f64, weights: Doubles, size: i32, shares: Doubles): void {
  const total = sumOf(weights, size);
  if (total > 0) addScaled(shares, amount / total, weights, size);
}

/** `vectors` are the columns' directions, and then the row. */
function leaveOut(vectors: Doubles, size: i32, column: i32, spare: Doubles): void {
  spare.copy(vectors.row(column, size), size);
  projectOut(spare, vectors, size + 1, size, size);
  vectors.row(column, size).clear(size);
}

function takeBlockApart(ellipsoid: Ellipsoid, first: i32, cells: Doubles, deviations: Doubles, parts: Doubles): void {
  const start = mark();
  const size = ellipsoid.sizeAt(first);
  const vectors = allocate<f64>(size + 1, size);
  const row = vectors.row(size, size);
  const drops = allocate<f64>(size);
  for (let j = 0; j < size; j++) ellipsoid.directionOf(first, j, vectors.row(j, size));
  ellipsoid.whiten(first, cells, row);
  for (let j = 0; j < size; j++) if (isNaN(cells[j])) leaveOut(vectors, size, j, drops);
  parts.clear(size);
  for (let step = 0; ; step++) {
    const drop = measureDrops(vectors, row, size, drops);
    if (step == MOST_STEPS || !(drop > NOTABLE_DROP)) break;
    toLikelihoods(drops, drop, deviations, size);
    shareOut(drop, drops, size, parts);
    leaveOut(vectors, size, placeOfLargest(drops, size), drops);
  }
  const left = dot(row, row, size);
  const singly = sumOf(drops, size);
  shareOut(min(left, singly), drops, size, parts);
  // Columns that follow from each other, as parts and their total do, have no drop one by one, however far out they lie.
  for (let j = 0; j < size; j++) {
    drops[j] = dot(vectors.row(j, size), vectors.row(j, size), size) > 0 ? deviations[j] * deviations[j] : 0;
  }
  shareOut(max(left - singly, 0), drops, size, parts);
  release(start);
}

/** Scales parts to a sum of 1. If there are none, the row's cells share alike; a row without cells gets NaN. */
function toShares(parts: Doubles, cells: Doubles, size: i32): void {
  let total = sumOf(parts, size);
  if (!(total > 0 && total < Infinity)) {
    for (let j = 0; j < size; j++) parts[j] = f64(!isNaN(cells[j]));
    total = sumOf(parts, size);
  }
  for (let j = 0; j < size; j++) parts[j] /= total;
}

/**
 * Writes each column's share of each point's squared distance, and how many robust standard deviations above its column's
 * centre each cell is.
 */
export function explainEllipsoid(
  columns: Columns,
  ellipsoid: Ellipsoid,
  points: Doubles,
  count: i32,
  shares: Doubles,
  deviations: Doubles,
): void {
  const start = mark();
  const size = columns.count;
  const cells = columns.standardize(points, count).data;
  for (let row = 0; row < count * size; row += size) {
    for (let j = 0; j < size; j++) deviations[row + j] = columns.deviation(j, cells[row + j]);
    for (let first = 0; first < size; first += ellipsoid.width)
      takeBlockApart(ellipsoid, first, cells.from(row + first), deviations.from(row + first), shares.from(row + first));
    toShares(shares.from(row), cells.from(row), size);
  }
  release(start);
}

/** The same for a screen. As far as a point is odder for its neighbours than for the bulk, its distance from them decides. */
export function explainScreen(screen: Screen, points: Doubles, count: i32, shares: Doubles, deviations: Doubles): void {
  explainEllipsoid(screen.columns, screen.ellipsoid, points, count, shares, deviations);
  const start = mark();
  const columns = screen.columns.count;
  const rows = screen.columns.standardize(points, count);
  const local = allocate<f64>(columns);
  const deviates = screen.deviatesOf(rows);
  for (let i = 0; i < count; i++) {
    const row = rows.row(i);
    const own = shares.row(i, columns);
    const bulk = max(viewOf(deviates, BULK, count)[i], 1);
    const near = viewOf(deviates, NEIGHBOURS, count)[i];
    if (!(near > bulk)) continue;
    screen.neighbours.measureColumns(row, local);
    for (let j = 0; j < columns; j++) local[j] *= local[j];
    toShares(local, row, columns);
    scale(own, bulk / near, columns);
    addScaled(own, 1 - bulk / near, local, columns);
  }
  release(start);
}
