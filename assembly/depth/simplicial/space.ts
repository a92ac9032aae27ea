// Exact simplicial depth in three or more dimensions, with any ties, in at most about (n/2)^(d−2) planar sweeps a point.
//
// A set of rows misses the point exactly when some direction u has u·z > 0 for all their offsets z. Those directions
// form an open convex cone, and Euler's characteristic counts each such cone once. So, with p(u) the number of positive
// rows,
//
//   sets of k rows that miss the point = ∫ C(p(u), k) dχ = Σ over the faces F cut by the u·z = 0 of (−1)^(d − dim F) C(p(F), k).
//
// The faces need not be listed. Call a row closed if it counts in p where u·z = 0 too. Pick a direction g, and close
// just the rows with g·z < 0: every cell but that of g is then half open and drops out, which leaves C(p(g), k).
// Closing or opening one row changes the integrand only on its hyperplane, by an integral of the same kind with d − 1
// and k − 1.
import { allocate, create, mark, release, zeros } from "../../core/arena";
import { Items } from "../../core/sort";
import { Doubles, Span } from "../../core/span";
import { lightestHalfspace } from "../halfspace/search";
import { Cloud } from "../ties/cloud";
import { createViews, eliminate } from "../ties/elimination";
import { countLowers, isLower, orderFan, rowOf, sharesLine } from "../ties/fan";
import { Vectors } from "../ties/vectors";
import { shareOfTriangles } from "./plane";

/**
 * Each row with g·z < 0 costs an integral. With more than this many, a search for a better g costs less than it saves.
 */
const FEW_BEHIND = 12;
/** In more dimensions than this, that search is itself too slow. */
const MOST_SEARCHED_DIMENSIONS = 5;

/** For two or more columns. */
export function simplicialDepths(cloud: Cloud, points: Doubles, count: i32, depths: Doubles): void {
  const start = mark();
  const counter = MissCounter.create(cloud.rows, cloud.columns);
  for (let i = 0; i < count; i++) {
    cloud.offsetsFromPoint(points.row(i, cloud.columns), counter.views[0]);
    depths[i] = counter.depth();
  }
  release(start);
}

/** Counts the simplices that miss a point. */
@unmanaged
class MissCounter {
  rows: i32 = 0;
  /** The offsets after each step of elimination and, for each step, 1 for the rows that are closed. */
  views: Span<Vectors>;
  closed: Span<u8>;
  byAngle: Items;
  /** Pascal's triangle. Sums may wrap around on the way; the caller sees to it that the answer fits. */
  binomials: Span<i64>;

  static create(rows: i32, columns: i32): MissCounter {
    const counter = create<MissCounter>();
    counter.rows = rows;
    counter.views = createViews(rows, columns);
    counter.byAngle = allocate<u64>(rows);
    if (columns == 2) return counter;
    counter.closed = zeros<u8>(columns, rows);
    counter.binomials = zeros<i64>(columns + 2, rows + 1);
    for (let k = 0; k <= columns + 1; k++) {
      const line = counter.binomials.row(k, rows + 1);
      for (let n = k; n <= rows; n++) line[n] = k == 0 ? 1 : line[n - 1] + counter.choose(n - 1, k - 1);
    }
    return counter;
  }

  @inline
  choose(n: i32, k: i32): i64 {
    return this.binomials[k * (this.rows + 1) + n];
  }

  /** The share of the simplices that hold the point whose offsets are in the first view. */
  depth(): f64 {
    const offsets = this.views[0];
    if (offsets.size == 2) return shareOfTriangles(this.byAngle, orderFan(offsets, this.byAngle), this.rows);
    const all = this.choose(this.rows, offsets.size + 1);
    // Data that are barely thicker than the tie rule's bound can give signs that no arrangement has.
    return min(max(f64(all - this.integrate(0)) / f64(all), 0), 1);
  }

  /** ∫ C(p(u), d + 1) dχ, over the d dimensions that are left after `step` steps. */
  integrate(step: i32): i64 {
    const view = this.views[step];
    const rows = this.rows;
    if (view.size == 2) return this.integratePlane(view, this.closed.row(step, rows));

    const start = mark();
    const sides = allocate<i8>(rows);
    const closed = this.closed.row(step + 1, rows);
    closed.copy(this.closed.row(step, rows), rows);
    const behind = splitByAxis(view, sides);
    if (behind > FEW_BEHIND && view.size <= MOST_SEARCHED_DIMENSIONS) splitBySearch(view, behind, sides);
    let positive = 0;
    let sum: i64 = 0;
    for (let row = 0; row < rows; row++) {
      const side = sides[row];
      positive += side == 0 ? closed[row] : i32(side > 0);
      if (side == 0 || closed[row] == u8(side < 0)) continue;
      closed[row] = 0;
      eliminate(view, row, this.views[step + 1]);
      sum -= i64(side) * this.integrate(step + 1);
      closed[row] = u8(side < 0);
    }
    release(start);
    return sum + this.choose(positive, view.size + 1);
  }

  /**
   * The integral in two dimensions: the sum over the sectors of directions, less that over the rays between them, plus
   * the origin's term. Each line of rows gives the two rays perpendicular to it.
   */
  private integratePlane(view: Vectors, closed: Span<u8>): i64 {
    const byAngle = this.byAngle;
    const triples = this.binomials.row(3, this.rows + 1);
    const count = orderFan(view, byAngle);
    let allClosed = 0;
    for (let row = 0; row < this.rows; row++) allClosed += closed[row];
    let closedZeros = allClosed;
    for (let i = 0; i < count; i++) closedZeros -= closed[rowOf(byAngle[i])];

    let right = closedZeros + countLowers(byAngle, count);
    let left = 2 * closedZeros + count - right;
    let sum = triples[allClosed];
    for (let i = 0; i < count;) {
      const first = i;
      let lowers = 0;
      let closedOnLine = 0;
      do {
        lowers += isLower(byAngle[i]);
        closedOnLine += closed[rowOf(byAngle[i])];
      } while (++i < count && sharesLine(byAngle[i]));
      const uppers = i - first - lowers;
      sum +=
        triples[left] + triples[right] - triples[left - uppers + closedOnLine] - triples[right - lowers + closedOnLine];
      left += lowers - uppers;
      right += uppers - lowers;
    }
    return sum;
  }
}

/**
 * Takes as g the signed axis along which the fewest vectors are negative, and returns their number. Writes the sign of
 * each vector along it; where that is 0, the other axes decide.
 */
function splitByAxis(view: Vectors, sides: Span<i8>): i32 {
  let axis = 0;
  let bestBalance = 0;
  for (let j = 0; j < view.size; j++) {
    const values = view.values(j);
    let balance = 0;
    for (let row = 0; row < view.count; row++) balance += i32(values[row] > 0) - i32(values[row] < 0);
    if (abs(balance) <= abs(bestBalance)) continue;
    bestBalance = balance;
    axis = j;
  }
  let behind = 0;
  for (let row = 0; row < view.count; row++) {
    let value = view.values(axis)[row];
    for (let j = 0; j < view.size && value == 0; j++) value = view.values(j)[row];
    sides[row] = i8((i32(value > 0) - i32(value < 0)) * (bestBalance < 0 ? -1 : 1));
    behind += i32(sides[row] < 0);
  }
  return behind;
}

/**
 * Searches for a g with fewer than `behind` negative vectors, and takes it unless a nonzero vector is on its boundary.
 */
function splitBySearch(view: Vectors, behind: i32, sides: Span<i8>): void {
  const weights = allocate<i32>(view.count);
  const direction = allocate<f64>(view.size);
  const found = allocate<i8>(view.count);
  for (let row = 0; row < view.count; row++) weights[row] = i32(sides[row] != 0);
  // Within an eighth of the fewest is good enough, and much quicker to find.
  if (lightestHalfspace(view, weights, behind, behind / 8, direction) == behind) return;
  for (let row = 0; row < view.count; row++) {
    found[row] = i8(-view.side(row, direction));
    if (found[row] == 0 && sides[row] != 0) return;
  }
  sides.copy(found, view.count);
}
