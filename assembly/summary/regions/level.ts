// Finds the lines that bound the region of depth k, in about O(n log n).
//
// In each direction, the level line passes through the row that is k-th from the outside, and the region is what lies
// inside them all. Few of them matter, and those are found as in Quickhull. Two level lines meet in a corner. If the
// corner has k rows outside it in every direction between theirs, no line between them matters. Otherwise a direction
// in which it has fewer gives a level line that cuts the corner off, and leaves two narrower wedges.
//
// A row's heights above the two lines are its coordinates as seen from the corner, so the corner is never computed and
// the tie rule applies to the rows alone. A wedge passes on only the rows that may still be the k-th. They are moved to
// the front of one array, which every wedge shares.
import { allocate, create } from "../../core/arena";
import { valueAt } from "../../core/select";
import { Items } from "../../core/sort";
import { Doubles } from "../../core/span";
import { placeOfRank, valueOfRank } from "../../depth/ranks";
import { Cloud } from "../../depth/ties/cloud";
import { isLower, orderFan, rowOf, sharesLine } from "../../depth/ties/fan";
import { coincide, cross, inner, Pair, l1Norm, times, xOf, yOf } from "../../depth/ties/pair";
import { offsetErrors, productErrors } from "../../depth/ties/rule";
import { storeSignificant, Vectors } from "../../depth/ties/vectors";
import { Line } from "./line";

@unmanaged
export class LevelLines {
  spreads: Pair = f64x2.splat(0);
  /** A point among the rows. Sums measured from it lose the least to rounding. */
  middle: Pair = f64x2.splat(0);
  xs: Doubles;
  ys: Doubles;
  /** Each row's heights above the wedge's first and last line. */
  heights: Vectors;
  /** The heights of the rows that are outside one line and inside the other. */
  crossing: Vectors;
  /** Those rows, in the order in which a line that turns about the corner passes them. */
  byAngle: Items;
  /** Scratch for selection. */
  values: Doubles;
  /** Set by `keepCandidates`: how many of the rows that it dropped are outside both lines. */
  outside: i32 = 0;

  static create(cloud: Cloud): LevelLines {
    const rows = cloud.rows;
    const level = create<LevelLines>();
    level.spreads = cloud.spreads.lanes(0);
    level.xs = allocate<f64>(rows + 1);
    level.ys = allocate<f64>(rows + 1);
    level.xs.copy(cloud.column(0), rows);
    level.ys.copy(cloud.column(1), rows);
    level.heights = Vectors.create(rows, 2);
    level.crossing = Vectors.create(rows, 2);
    level.byAngle = allocate<u64>(rows);
    level.values = allocate<f64>(rows + 1);
    level.middle = f64x2(valueOfRank(level.xs, rows, rows / 2), valueOfRank(level.ys, rows, rows / 2));
    return level;
  }

  @inline
  private row(i: i32): Pair {
    return f64x2(this.xs[i], this.ys[i]);
  }

  /** The level line along an axis. */
  axisLine(direction: Pair, count: i32, k: i32): Line {
    const column = xOf(direction) == 0 ? this.xs : this.ys;
    const i = placeOfRank(column, count, yOf(direction) > xOf(direction) ? count - k : k - 1);
    const value = column[i];
    const anchor = select<Pair>(f64x2(value, yOf(this.middle)), f64x2(xOf(this.middle), value), column == this.xs);
    const line = Line.along(anchor, direction, this.spreads);
    line.other = this.row(i);
    return line;
  }

  /**
   * Adds to the ring the level lines that bound the region between `first` and the next line. Only the first `count`
   * rows can matter, and a level line passes through the k-th of them from the outside.
   */
  refine(first: Line, count: i32, k: i32): void {
    const last = first.next;
    if (first.turn(last) <= 0) return;
    this.measureHeights(first, 0, count);
    this.measureHeights(last, 1, count);
    const weights = this.cuttingWeights(count, k);
    if (l1Norm(weights) == 0) return;

    count = this.keepCandidates(count, k);
    k -= this.outside;
    const direction = f64x2.add(times(first.direction, xOf(weights)), times(last.direction, yOf(weights)));
    const cut = this.cuttingLine(first, direction, count, k);
    if (cut == first || !improves(cut, first, 1) || !improves(cut, last, -1)) return;
    first.link(cut);
    cut.link(last);
    this.refine(first, count, k);
    this.refine(cut, count, k);
  }

  /** `Line.height` and its error for two rows at a time, into one column of `heights`. */
  private measureHeights(line: Line, column: i32, count: i32): void {
    const xs = this.xs;
    const ys = this.ys;
    const values = this.heights.values(column);
    const errors = this.heights.errors(column);
    const anchorX = f64x2.splat(xOf(line.anchor));
    const anchorY = f64x2.splat(yOf(line.anchor));
    const spreadX = f64x2.splat(xOf(line.spreads));
    const spreadY = f64x2.splat(yOf(line.spreads));
    const dx = f64x2.splat(xOf(line.direction));
    const dy = f64x2.splat(yOf(line.direction));
    const dxError = f64x2.splat(xOf(line.directionError));
    const dyError = f64x2.splat(yOf(line.directionError));
    for (let i = 0; i < count; i += 2) {
      const x = f64x2.sub(xs.lanes(i), anchorX);
      const y = f64x2.sub(ys.lanes(i), anchorY);
      const error = f64x2.add(
        productErrors(x, offsetErrors(xs.lanes(i), anchorX, spreadX), dy, dyError),
        productErrors(y, offsetErrors(ys.lanes(i), anchorY, spreadY), dx, dxError),
      );
      storeSignificant(values, errors, i, f64x2.sub(f64x2.mul(x, dy), f64x2.mul(y, dx)), error);
    }
    // The spare lane lies inside everything, so it is never counted.
    if (count & 1) {
      values[count] = -Infinity;
      errors[count] = 0;
    }
  }

  /**
   * Weights for the two lines that give a direction with fewer than k rows outside the corner, or zeros if none does.
   */
  private cuttingWeights(count: i32, k: i32): Pair {
    const a = this.heights.values(0);
    const b = this.heights.values(1);
    const aErrors = this.heights.errors(0);
    const bErrors = this.heights.errors(1);
    const zero = f64x2.splat(0);
    let outsideMidway = 0;
    for (let i = 0; i < count; i += 2) {
      const slack = f64x2.add(aErrors.lanes(i), bErrors.lanes(i));
      outsideMidway += trueLanes(f64x2.ge(f64x2.add(f64x2.add(a.lanes(i), b.lanes(i)), slack), zero));
    }
    if (outsideMidway < k) return f64x2.splat(1);

    // A row with heights (a, b) changes sides where the two lines have weights in proportion to (b, −a).
    const crossing = this.crossing;
    const xs = crossing.values(0);
    const ys = crossing.values(1);
    const xErrors = crossing.errors(0);
    const yErrors = crossing.errors(1);
    let crossingRows = 0;
    let outside = 0;
    for (let i = 0; i < count; i += 2) {
      const first = a.lanes(i);
      const last = b.lanes(i);
      outside += trueLanes(v128.or(f64x2.gt(first, zero), f64x2.ge(f64x2.pmin(first, last), zero)));
      const crosses = v128.and(f64x2.lt(f64x2.pmin(first, last), zero), f64x2.gt(f64x2.pmax(first, last), zero));
      for (let lanes = i64x2.bitmask(crosses); lanes != 0; lanes &= lanes - 1, crossingRows++) {
        const row = i + ctz(lanes);
        xs[crossingRows] = b[row];
        ys[crossingRows] = -a[row];
        xErrors[crossingRows] = bErrors[row];
        yErrors[crossingRows] = aErrors[row];
      }
    }
    crossing.count = crossingRows;
    return this.bestCuttingWeights(outside, k);
  }

  /**
   * Turns a line about the corner from the first line, which has `outside` rows outside it, to the last. Of the ranges
   * of directions with fewer than k outside, returns the weights of the middle of the one whose shortfall times its
   * width is greatest. Width counts because rounding is likeliest to miss a narrow range.
   */
  private bestCuttingWeights(outside: i32, k: i32): Pair {
    const byAngle = this.byAngle;
    const count = orderFan(this.crossing, byAngle);
    let best = f64x2.splat(0);
    let largest = -1.0;
    for (let gap = 0; gap <= count; gap++) {
      if (gap > 0) outside += 1 - 2 * isLower(byAngle[gap - 1]);
      if (outside >= k || (gap < count && sharesLine(byAngle[gap]))) continue;
      const from = gap > 0 ? this.weightsAt(gap - 1) : f64x2(1, 0);
      const to = gap < count ? this.weightsAt(gap) : f64x2(0, 1);
      const shortfall = f64(k - outside) * l1Norm(f64x2.sub(to, from));
      if (shortfall <= largest) continue;
      largest = shortfall;
      best = f64x2.add(from, to);
    }
    return best;
  }

  /** The weights, which sum to 1, at which the turning line passes the row at this place in the order. */
  private weightsAt(place: i32): Pair {
    const i = rowOf(this.byAngle[place]);
    const weights = f64x2.abs(f64x2(this.crossing.values(0)[i], this.crossing.values(1)[i]));
    return times(weights, 1 / l1Norm(weights));
  }

  /** Moves to the front the rows that may be k-th somewhere inside the corner, and returns their number. */
  private keepCandidates(count: i32, k: i32): i32 {
    const xs = this.xs;
    const ys = this.ys;
    const a = this.heights.values(0);
    const b = this.heights.values(1);
    const aErrors = this.heights.errors(0);
    const bErrors = this.heights.errors(1);
    const lows = this.values;
    const zero = f64x2.splat(0);
    let outside = 0;
    for (let i = 0; i < count; i += 2) {
      const low = f64x2.pmin(f64x2.sub(a.lanes(i), aErrors.lanes(i)), f64x2.sub(b.lanes(i), bErrors.lanes(i)));
      lows.setLanes(i, low);
      outside += trueLanes(f64x2.ge(low, zero));
    }
    this.outside = outside;
    // All through the wedge, k rows are at least this high.
    const floor = f64x2.splat(valueAt(lows, count, count - k));
    let kept = 0;
    for (let i = 0; i < count; i += 2) {
      const high = f64x2.pmax(f64x2.add(a.lanes(i), aErrors.lanes(i)), f64x2.add(b.lanes(i), bErrors.lanes(i)));
      const keep = i64x2.bitmask(v128.and(f64x2.lt(f64x2.pmin(a.lanes(i), b.lanes(i)), zero), f64x2.ge(high, floor)));
      xs.swap(i, kept);
      ys.swap(i, kept);
      kept += keep & 1;
      if (i + 1 == count) break;
      xs.swap(i + 1, kept);
      ys.swap(i + 1, kept);
      kept += keep >> 1;
    }
    return kept;
  }

  /**
   * Takes the level line along `direction`, and turns it about its row, deeper into the corner, until it meets another.
   * Returns `first` if rounding leaves no such line.
   */
  private cuttingLine(first: Line, direction: Pair, count: i32, k: i32): Line {
    // The heights are no longer needed, so their memory takes the rows' sides of the level line.
    const sides = this.heights.values(0);
    const pivot = this.row(this.splitAtKth(direction, count, k, sides));
    const last = first.next;
    const belowFirst = first.side(pivot) < 0 ? first.height(pivot) : 0;
    const belowLast = last.side(pivot) < 0 ? last.height(pivot) : 0;
    if (belowFirst == 0 && belowLast == 0) return first;
    const sense: f64 = belowLast < belowFirst ? 1 : -1;

    let anchor = pivot;
    let other = pivot;
    let along = f64x2.splat(0);
    for (let i = 0; i < count; i++) {
      const row = this.row(i);
      if (sides[i] * cross(f64x2.sub(row, anchor), along) > 0 || coincide(row, pivot, this.spreads)) continue;
      const toRow = times(f64x2.sub(row, pivot), -sense * sides[i]);
      // No wedge is wider than a right angle.
      if (inner(toRow, direction) <= 0) continue;
      // Measured from a far row, all the others would look alike.
      const nearer = l1Norm(f64x2.sub(row, this.middle)) < l1Norm(f64x2.sub(pivot, this.middle));
      anchor = select<Pair>(row, pivot, nearer);
      other = select<Pair>(pivot, row, nearer);
      along = toRow;
    }
    if (l1Norm(along) == 0) return first;
    return Line.through(anchor, other, inner(along, f64x2.sub(other, anchor)) > 0 ? 1 : -1, this.spreads);
  }

  /** Returns the k-th row from the outside across `direction`, and writes 1 for those before it and −1 for the rest. */
  private splitAtKth(direction: Pair, count: i32, k: i32, sides: Doubles): i32 {
    const middle = this.middle;
    for (let i = 0; i < count; i++) sides[i] = cross(f64x2.sub(this.row(i), middle), direction);
    const level = valueOfRank(sides, count, count - k);
    let equalsBefore = k - 1;
    for (let i = 0; i < count; i++) equalsBefore -= i32(sides[i] > level);
    let pivot = 0;
    for (let i = 0; i < count; i++) {
      if (sides[i] != level) sides[i] = copysign<f64>(1, sides[i] - level);
      else {
        if (equalsBefore == 0) pivot = i;
        sides[i] = equalsBefore-- > 0 ? 1 : -1;
      }
    }
    return pivot;
  }
}

/**
 * Whether `cut` is progress on one end of a wedge: turned from it by the sign `turn`, or parallel and inside it, as two
 * lines through a far row can be. The second is allowed once, so that the search ends.
 */
function improves(cut: Line, end: Line, turn: i32): bool {
  const found = end.turn(cut);
  if (found != 0) return found == turn;
  cut.replacesParallel = true;
  return !end.replacesParallel && (end.side(cut.anchor) < 0 || end.side(cut.other) < 0);
}

/** How many of the two lanes are set. */
function trueLanes(mask: v128): i32 {
  return popcnt(i64x2.bitmask(mask));
}
