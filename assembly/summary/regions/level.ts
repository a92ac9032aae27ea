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
import { Cloud } from "../../depth/ties/cloud";
import { isLower, orderFan, rowOf, sharesLine } from "../../depth/ties/fan";
import { coincide, cross, inner, Pair, taxicab, times, xOf, yOf } from "../../depth/ties/pair";
import { offsetErrors, productErrors } from "../../depth/ties/rule";
import { storeSignificant, Vectors } from "../../depth/ties/vectors";
import { Line } from "./line";

@unmanaged
export class Level {
  spreads: Pair = f64x2.splat(0);
  /** A point among the rows. Sums measured from it lose the least to rounding. */
  middle: Pair = f64x2.splat(0);
  xs: Doubles;
  ys: Doubles;
  /** Each row's heights above the wedge's first and last line. */
  heights: Vectors;
  /** The heights of the rows that are outside one line and inside the other. */
  crossing: Vectors;
  spokes: Items;
  values: Doubles;
  /** Set by `winnow`: how many of the rows that it dropped are outside both lines. */
  outside: i32 = 0;

  static create(cloud: Cloud): Level {
    const rows = cloud.rows;
    const level = create<Level>();
    level.spreads = cloud.spreads.lanes(0);
    level.xs = allocate<f64>(rows + 1);
    level.ys = allocate<f64>(rows + 1);
    level.xs.copy(cloud.column(0), rows);
    level.ys.copy(cloud.column(1), rows);
    level.heights = Vectors.create(rows, 2);
    level.crossing = Vectors.create(rows, 2);
    level.spokes = allocate<u64>(rows);
    level.values = allocate<f64>(rows + 1);
    level.middle = f64x2(level.ranked(level.xs, rows, rows / 2), level.ranked(level.ys, rows, rows / 2));
    return level;
  }

  private ranked(column: Doubles, count: i32, rank: i32): f64 {
    this.values.copy(column, count);
    return valueAt(this.values, count, rank);
  }

  @inline
  private row(i: i32): Pair {
    return f64x2(this.xs[i], this.ys[i]);
  }

  /** The level line along an axis. */
  axisLine(direction: Pair, count: i32, k: i32): Line {
    const column = xOf(direction) == 0 ? this.xs : this.ys;
    const value = this.ranked(column, count, yOf(direction) > xOf(direction) ? count - k : k - 1);
    let i = 0;
    while (column[i] != value) i++;
    const anchor = select<Pair>(f64x2(value, yOf(this.middle)), f64x2(xOf(this.middle), value), column == this.xs);
    const line = Line.along(anchor, direction, this.spreads);
    line.other = this.row(i);
    return line;
  }

  /** Links the lines that matter between `first` and the next line. Of the first `count` rows, the k-th is wanted. */
  refine(first: Line, count: i32, k: i32): void {
    const last = first.next;
    if (first.turn(last) <= 0) return;
    this.measure(first, 0, count);
    this.measure(last, 1, count);
    const blend = this.shallowBlend(count, k);
    if (taxicab(blend) == 0) return;

    count = this.winnow(count, k);
    k -= this.outside;
    const direction = f64x2.add(times(first.direction, xOf(blend)), times(last.direction, yOf(blend)));
    const cut = this.cut(first, direction, count, k);
    if (cut == first || !improves(cut, first, 1) || !improves(cut, last, -1)) return;
    first.link(cut);
    cut.link(last);
    this.refine(first, count, k);
    this.refine(cut, count, k);
  }

  /** `Line.height` and its error for two rows at a time, into one column of `heights`. */
  private measure(line: Line, column: i32, count: i32): void {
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

  /** Weights for the two lines that give a direction with fewer than k rows outside the corner, or zeros if none does. */
  private shallowBlend(count: i32, k: i32): Pair {
    const a = this.heights.values(0);
    const b = this.heights.values(1);
    const aErrors = this.heights.errors(0);
    const bErrors = this.heights.errors(1);
    const zero = f64x2.splat(0);
    let halfway = 0;
    for (let i = 0; i < count; i += 2) {
      const slack = f64x2.add(aErrors.lanes(i), bErrors.lanes(i));
      halfway += trueLanes(f64x2.ge(f64x2.add(f64x2.add(a.lanes(i), b.lanes(i)), slack), zero));
    }
    if (halfway < k) return f64x2.splat(1);

    // Turned a quarter, heights point along the blend at which the row crosses over.
    const crossing = this.crossing;
    const xs = crossing.values(0);
    const ys = crossing.values(1);
    const xErrors = crossing.errors(0);
    const yErrors = crossing.errors(1);
    let crossers = 0;
    let outside = 0;
    for (let i = 0; i < count; i += 2) {
      const first = a.lanes(i);
      const last = b.lanes(i);
      outside += trueLanes(v128.or(f64x2.gt(first, zero), f64x2.ge(f64x2.pmin(first, last), zero)));
      const crosses = v128.and(f64x2.lt(f64x2.pmin(first, last), zero), f64x2.gt(f64x2.pmax(first, last), zero));
      for (let lanes = i64x2.bitmask(crosses); lanes != 0; lanes &= lanes - 1, crossers++) {
        const row = i + ctz(lanes);
        xs[crossers] = b[row];
        ys[crossers] = -a[row];
        xErrors[crossers] = bErrors[row];
        yErrors[crossers] = aErrors[row];
      }
    }
    crossing.count = crossers;
    return this.sweep(outside, k);
  }

  /**
   * Turns from the first line, where `outside` rows are, to the last. Returns the middle of the gap that falls shortest
   * of k, weighed by its width: a sliver is the first thing that rounding gets wrong.
   */
  private sweep(outside: i32, k: i32): Pair {
    const spokes = this.spokes;
    const count = orderFan(this.crossing, spokes);
    let best = f64x2.splat(0);
    let worst = -1.0;
    for (let gap = 0; gap <= count; gap++) {
      if (gap > 0) outside += 1 - 2 * isLower(spokes[gap - 1]);
      if (outside >= k || (gap < count && sharesLine(spokes[gap]))) continue;
      const from = gap > 0 ? this.blendAt(gap - 1) : f64x2(1, 0);
      const to = gap < count ? this.blendAt(gap) : f64x2(0, 1);
      const shortfall = f64(k - outside) * taxicab(f64x2.sub(to, from));
      if (shortfall <= worst) continue;
      worst = shortfall;
      best = f64x2.add(from, to);
    }
    return best;
  }

  private blendAt(spoke: i32): Pair {
    const i = rowOf(this.spokes[spoke]);
    const blend = f64x2.abs(f64x2(this.crossing.values(0)[i], this.crossing.values(1)[i]));
    return times(blend, 1 / taxicab(blend));
  }

  /** Moves to the front the rows that may be k-th somewhere inside the corner, and returns their number. */
  private winnow(count: i32, k: i32): i32 {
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
  private cut(first: Line, direction: Pair, count: i32, k: i32): Line {
    // Once the rows are winnowed, their heights make room for their sides of the level line.
    const sides = this.heights.values(0);
    const pivot = this.row(this.divide(direction, count, k, sides));
    const last = first.next;
    const belowFirst = first.side(pivot) < 0 ? first.height(pivot) : 0;
    const belowLast = last.side(pivot) < 0 ? last.height(pivot) : 0;
    if (belowFirst == 0 && belowLast == 0) return first;
    const spin: f64 = belowLast < belowFirst ? 1 : -1;

    let anchor = pivot;
    let other = pivot;
    let along = f64x2.splat(0);
    for (let i = 0; i < count; i++) {
      const row = this.row(i);
      if (sides[i] * cross(f64x2.sub(row, anchor), along) > 0 || coincide(row, pivot, this.spreads)) continue;
      const toRow = times(f64x2.sub(row, pivot), -spin * sides[i]);
      // No wedge is wider than a right angle.
      if (inner(toRow, direction) <= 0) continue;
      // Measured from a far row, all the others would look alike.
      const nearer = taxicab(f64x2.sub(row, this.middle)) < taxicab(f64x2.sub(pivot, this.middle));
      anchor = select<Pair>(row, pivot, nearer);
      other = select<Pair>(pivot, row, nearer);
      along = toRow;
    }
    if (taxicab(along) == 0) return first;
    return Line.through(anchor, other, inner(along, f64x2.sub(other, anchor)) > 0 ? 1 : -1, this.spreads);
  }

  /** Returns the k-th row from the outside across `direction`, and writes 1 for those before it and −1 for the rest. */
  private divide(direction: Pair, count: i32, k: i32, sides: Doubles): i32 {
    const middle = this.middle;
    for (let i = 0; i < count; i++) sides[i] = cross(f64x2.sub(this.row(i), middle), direction);
    const level = this.ranked(sides, count, count - k);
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
  if (end.turn(cut) != 0) return end.turn(cut) == turn;
  cut.isStandIn = true;
  return !end.isStandIn && (end.side(cut.anchor) < 0 || end.side(cut.other) < 0);
}

function trueLanes(mask: v128): i32 {
  return popcnt(i64x2.bitmask(mask));
}
