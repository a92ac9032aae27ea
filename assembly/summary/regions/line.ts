// Directed lines in the plane, in a cloud's units, that know their own errors under the tie rule.
//
// The inside of a line is on its left. A point's height is how far it lies outside: zero on the line, negative inside.
import { create } from "../../core/arena";
import { cross, crossError, Pair, l1Norm, times, turnSign } from "../../depth/ties/pair";
import { offsetErrors, signWithin } from "../../depth/ties/rule";

/**
 * Two rows that all but coincide say little about a direction, and a line that vague would count as holding rows far
 * from it. So a direction's error is capped at 2⁻²⁰, the square root of the tie rule's own tolerance.
 */
const MOST_DIRECTION_ERROR: f64 = 1.0 / f64(1 << 20);

@unmanaged
export class Line {
  /** Two points on it: rows, but for the anchor of a line along an axis. Heights are measured from the anchor. */
  anchor: Pair = f64x2.splat(0);
  other: Pair = f64x2.splat(0);
  /** Of taxicab length 1. */
  direction: Pair = f64x2.splat(0);
  directionError: Pair = f64x2.splat(0);
  spreads: Pair = f64x2.splat(0);
  /** Its neighbours in a ring of lines, which runs anticlockwise. */
  previous: Line;
  next: Line;
  /** Where it meets the next line, once it is an edge of a polygon. */
  end: Pair = f64x2.splat(0);
  /** True if it was added because it is parallel to a neighbour, but farther in. */
  replacesParallel: bool = false;

  /** A line whose direction is exact. */
  static along(anchor: Pair, direction: Pair, spreads: Pair): Line {
    const line = create<Line>();
    line.anchor = line.other = anchor;
    line.direction = direction;
    line.spreads = spreads;
    return line;
  }

  /** The line through two rows that runs from `anchor` to `other` if `sense` is 1, and back if it is −1. */
  static through(anchor: Pair, other: Pair, sense: f64, spreads: Pair): Line {
    const offset = f64x2.sub(other, anchor);
    const error = times(offsetErrors(other, anchor, spreads), 1 / l1Norm(offset));
    const line = Line.along(anchor, times(offset, sense / l1Norm(offset)), spreads);
    line.other = other;
    line.directionError = f64x2.pmin(error, f64x2.splat(MOST_DIRECTION_ERROR));
    return line;
  }

  /** How far a point is outside. */
  @inline
  height(point: Pair): f64 {
    return cross(f64x2.sub(point, this.anchor), this.direction);
  }

  @inline
  heightError(point: Pair): f64 {
    const offset = f64x2.sub(point, this.anchor);
    return crossError(offset, offsetErrors(point, this.anchor, this.spreads), this.direction, this.directionError);
  }

  /** 1 outside, 0 on the line, −1 inside. @noinline */
  side(point: Pair): i32 {
    return signWithin(this.height(point), this.heightError(point));
  }

  /** 1 if `later` points to the left of this line, 0 if they are parallel. @noinline */
  turn(later: Line): i32 {
    return turnSign(this.direction, this.directionError, later.direction, later.directionError);
  }

  /** Makes `next` follow this line in its ring. */
  link(next: Line): void {
    this.next = next;
    next.previous = this;
  }
}
