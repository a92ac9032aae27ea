// Tells the side of a hyperplane in single precision, sixteen at a time, and leaves only close calls to the tie rule.
//
// A point x has the height n·(x − centre) + b. With s the largest |x − centre| of any column, the tie rule's error and
// the rounding are together below some A·s + B. So the point is scaled to (x − centre, 1) / (1 + s), and the
// hyperplane to (n, b) / max(A, B). The sign of their dot product is certain if it is beyond ±1.
import { allocate, create } from "../../core/arena";
import { Doubles, Floats, Ints } from "../../core/span";
import { STRIP, Strips, toFloats } from "../../linear/strips";
import { scale } from "../../linear/vector";
import { Cloud } from "./cloud";
import { Flat, FlatOffset } from "./flat";
import { offsetError, RELATIVE_ERROR } from "./rule";

/** A bit for each of the first `count` vectors of a strip. */
export function firstOfStrip(count: i32): i32 {
  return (1 << min(count, STRIP)) - 1;
}

@unmanaged
export class SideFilter {
  cloud: Cloud;
  private center: Doubles;
  /** The present hyperplane. */
  private plane: Flat;
  private corners: Ints;
  private offset: FlatOffset;
  private dots: Floats;
  /** The scaled point or hyperplane that `classify` tests strips against. */
  private held: Floats;
  /** Set by `classify`: a bit for each vector that is surely above, and for each that is surely below. */
  above: i32 = 0;
  below: i32 = 0;

  static create(cloud: Cloud): SideFilter {
    const filter = create<SideFilter>();
    filter.cloud = cloud;
    filter.center = cloud.medians();
    filter.plane = Flat.create(cloud, cloud.columns);
    filter.corners = allocate<i32>(cloud.columns + 1);
    filter.offset = FlatOffset.create(cloud.columns);
    filter.dots = allocate<f32>(STRIP);
    filter.held = allocate<f32>(cloud.columns + 1);
    return filter;
  }

  /** Makes the hyperplane through d rows the present one. Returns false if they lie in a smaller flat. */
  setHyperplane(rows: Ints): bool {
    const count = this.cloud.columns;
    const corners = this.corners;
    const remoteness = this.offset.values;
    // It loses least to rounding to measure from the nearest row, and to eliminate the others from the farthest on.
    for (let k = 0; k < count; k++) {
      corners[k + 1] = rows[k];
      remoteness[k] = this.cloud.remoteness(rows[k], this.center);
      for (let place = k; place > 0 && remoteness[place] > remoteness[place - 1]; place--) {
        remoteness.swap(place, place - 1);
        corners.swap(place + 1, place);
      }
    }
    corners[0] = corners[count];
    return this.plane.fit(corners, count, this.offset);
  }

  /** A point's side of the present hyperplane, by the tie rule. */
  side(point: Doubles): i32 {
    return this.plane.side(point, this.offset);
  }

  rowSide(row: i32): i32 {
    this.cloud.row(row, this.offset.values);
    return this.side(this.offset.values);
  }

  /** Writes the scaled form of a point in the cloud's units. */
  scalePoint(point: Doubles, out: Doubles): void {
    const columns = this.cloud.columns;
    let size = 0.0;
    for (let j = 0; j < columns; j++) size = max(size, abs((out[j] = point[j] - this.center[j])));
    out[columns] = 1;
    scale(out, 1 / (1 + size), columns + 1);
  }

  /**
   * Writes the scaled form of the present hyperplane, positive on one `side`. Returns the least error that the tie rule
   * gives a height, on that scale: that of one column, since the offsets in the others may be exactly zero.
   */
  scaleHyperplane(side: i32, out: Doubles): f64 {
    const columns = this.cloud.columns;
    // An offset that the rule takes for zero is missed once in the height, and once in its error.
    const rounding = 2 * RELATIVE_ERROR + f64(columns + 5) * f32.EPSILON;
    let perSize = 0.0;
    let fixed = 0.0;
    let anchorError = 0.0;
    let least = Infinity;
    out[columns] = 0;
    this.plane.normal(this.offset);
    for (let j = 0; j < columns; j++) {
      const weight = (out[j] = this.offset.values[j]);
      const weightError = this.offset.errors[j] + rounding * abs(weight);
      const anchor = this.plane.anchor[j];
      out[columns] += weight * (this.center[j] - anchor);
      perSize += weightError;
      fixed += weightError * abs(this.center[j] - anchor);
      const error = abs(weight) * offsetError(anchor, anchor, this.cloud.spreads[j]);
      anchorError += error;
      if (abs(weight) > this.offset.errors[j]) least = min(least, error);
    }
    const unit = max(perSize, fixed + 2 * anchorError);
    scale(out, f64(side) / unit, columns + 1);
    return least / unit;
  }

  /** Sets the scaled point that `classify` tests strips of hyperplanes against, or the reverse. */
  setOperand(vector: Doubles): void {
    toFloats(vector, this.cloud.columns + 1, this.held);
  }

  /** Sets `above` and `below` for the strip that starts at vector `first`. */
  @inline
  classify(strips: Strips, first: i32): void {
    const dots = this.dots;
    strips.stripDots(first, this.held, dots);
    const wholes = i8x16.narrow_i16x8_s(
      narrowed(dots.lanes(0, 0), dots.lanes(0, 1)),
      narrowed(dots.lanes(0, 2), dots.lanes(0, 3)),
    );
    this.above = i8x16.bitmask(i8x16.gt_s(wholes, i8x16.splat(0)));
    this.below = i8x16.bitmask(wholes);
  }

  /** A bit for each of the strip's first `count` vectors that is neither. */
  @inline
  unsure(count: i32): i32 {
    return firstOfStrip(count) & ~(this.above | this.below);
  }
}

/** Eight floats as 16-bit numbers: 1 above 1, −1 below −1, and otherwise 0. */
function narrowed(left: v128, right: v128): v128 {
  return i16x8.narrow_i32x4_s(sureSigns(left), sureSigns(right));
}

function sureSigns(four: v128): v128 {
  return i32x4.sub(f32x4.lt(four, f32x4.splat(-1)), f32x4.gt(four, f32x4.splat(1)));
}
