// The hyperplanes through d − 1 given rows. Seen along those rows they are the lines of a planar fan: one sweep finds
// the minority side of each, and a binary search tells a point how many of them it is on.
import { allocate, create, mark, release } from "../../core/arena";
import { countBelow } from "../../core/sorted";
import { Doubles } from "../../core/span";
import { countLowers, isLower, orderFan, rowOf, sharesLine } from "../ties/fan";
import { Flat, FlatOffset } from "../ties/flat";
import { Pair, l1Norm, times, turnSign, xOf } from "../ties/pair";
import { Vectors } from "../ties/vectors";

/** One line of the fan. The lines lie one after another, with one more that has the last counts. */
@unmanaged
class Line {
  /** A vector along it that points into the upper half-plane. */
  direction: Pair = f64x2.splat(0);
  error: Pair = f64x2.splat(0);
  /** How many hyperplanes before it have their minority on the left, and how many on the right. */
  lefts: i32 = 0;
  rights: i32 = 0;
}

/** A key that rises with the angle of a vector in the upper half-plane, and needs no arctangent. */
function pseudoAngle(direction: Pair): f64 {
  return -xOf(direction) / l1Norm(direction);
}

/** A point as seen along a pencil's axis. */
@unmanaged
export class Location {
  /** Its vector, negated if it points into the lower half-plane; then `lower` is 1. */
  upper: Pair = f64x2.splat(0);
  error: Pair = f64x2.splat(0);
  lower: i32 = 0;
  /** How many lines have smaller keys. */
  place: i32 = 0;
}

@unmanaged
export class Pencil {
  hyperplanes: i32 = 0;
  next: Pencil | null = null;
  /** The flat through the d − 1 rows. */
  private axis: Flat;
  private count: i32 = 0;
  private lines: usize = 0;
  /** The lines' keys by themselves, so that a search touches little memory. */
  private keys: Doubles;

  /** `view` has all the rows, as seen along the axis. Its own hyperplanes go through rows `from` … `end` − 1. */
  static sweep(view: Vectors, axis: Flat, from: i32, end: i32): Pencil {
    const pencil = create<Pencil>();
    pencil.axis = axis;
    pencil.lines = allocate<u8>(end - from + 1, i32(offsetof<Line>())).address(0);
    pencil.keys = allocate<f64>(end - from + 1);
    pencil.line(0).lefts = pencil.line(0).rights = 0;

    const start = mark();
    const byAngle = allocate<u64>(view.count);
    const count = orderFan(view, byAngle);
    let leftSurplus = count - 2 * countLowers(byAngle, count);
    for (let i = 0; i < count;) {
      const first = byAngle[i];
      let hyperplanes = 0;
      let crossing = 0;
      do {
        hyperplanes += i32(rowOf(byAngle[i]) >= from) & i32(rowOf(byAngle[i]) < end);
        crossing += 1 - 2 * isLower(byAngle[i]);
      } while (++i < count && sharesLine(byAngle[i]));
      if (hyperplanes > 0) pencil.addLine(view, first, hyperplanes, leftSurplus - crossing);
      leftSurplus -= 2 * crossing;
    }
    release(start);
    return pencil;
  }

  @inline
  private line(i: i32): Line {
    return changetype<Line>(this.lines + usize(i) * offsetof<Line>());
  }

  /** `leftSurplus` is the number of rows on the left of the line less that on its right. */
  private addLine(view: Vectors, entry: u64, hyperplanes: i32, leftSurplus: i32): void {
    const row = rowOf(entry);
    const line = this.line(this.count);
    line.direction = times(f64x2(view.values(0)[row], view.values(1)[row]), f64(1 - 2 * isLower(entry)));
    line.error = f64x2(view.errors(0)[row], view.errors(1)[row]);
    this.keys[this.count++] = pseudoAngle(line.direction);
    this.line(this.count).lefts = line.lefts + hyperplanes * i32(leftSurplus < 0);
    this.line(this.count).rights = line.rights + hyperplanes * i32(leftSurplus > 0);
    this.hyperplanes += hyperplanes;
  }

  /** Finds a point's place in the angular order of the lines. */
  locate(point: Doubles, offset: FlatOffset, location: Location): void {
    this.axis.offsetOf(point, offset);
    const columns = this.axis.order.from(this.axis.steps);
    const x = offset.values[columns[0]];
    const y = offset.values[columns[1]];
    location.error = f64x2(offset.errors[columns[0]], offset.errors[columns[1]]);
    location.lower = i32(y < 0) | (i32(y == 0) & i32(x < 0));
    location.upper = times(f64x2(x, y), f64(1 - 2 * location.lower));
    location.place = countBelow(this.keys, this.count, pseudoAngle(location.upper));
  }

  /** How many of the hyperplanes have a located point strictly on their minority side. */
  minorityCount(location: Location): i32 {
    const upper = location.upper;
    const error = location.error;
    const count = this.count;
    if (l1Norm(upper) == 0) return 0;

    // The keys may be off by rounding, so the tie rule settles the place among the neighbouring lines.
    let before = location.place;
    while (before > 0 && this.turn(before - 1, upper, error) <= 0) before--;
    let order = -1;
    while (before < count && (order = this.turn(before, upper, error)) > 0) before++;

    // An upper point is on the left of the lines before its own and on the right of those after; a lower one, the
    // reverse.
    const early = this.line(before);
    const late = this.line(before + i32(order == 0));
    const all = this.line(count);
    return select(early.rights + all.lefts - late.lefts, early.lefts + all.rights - late.rights, location.lower);
  }

  /** 1 if the point is anticlockwise of line i, and 0 if it is on it. */
  @inline
  private turn(i: i32, point: Pair, error: Pair): i32 {
    return turnSign(this.line(i).direction, this.line(i).error, point, error);
  }
}
