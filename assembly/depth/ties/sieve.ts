// Tells the side of a hyperplane in single precision, sixteen at a time, wherever the tie rule could not disagree.
//
// A point x has the height n·(x − centre) + b. With s the largest |x − centre| of any column, the tie rule's error and
// the rounding are together below some A·s + B. So the point becomes a probe, (x − centre, 1) / (1 + s), and the
// hyperplane a gauge, (n, b) / max(A, B). Their dot product is sure of its sign if it is beyond ±1.
import { allocate, create, mark, release } from "../../core/arena";
import { median } from "../../core/select";
import { Doubles, Floats } from "../../core/span";
import { STRIP, Strips, toFloats } from "../../linear/strips";
import { scale } from "../../linear/vector";
import { Cloud } from "./cloud";
import { Flat, Sight } from "./flat";
import { offsetError, RELATIVE_ERROR } from "./rule";

/** A bit for each of the first `count` vectors of a strip. */
export function firstOfStrip(count: i32): i32 {
  return (1 << min(count, STRIP)) - 1;
}

@unmanaged
export class Sieve {
  cloud: Cloud;
  private center: Doubles;
  private sight: Sight;
  private dots: Floats;
  /** The latest probe or gauge, and the same in single precision once it is `held`. */
  private vector: Doubles;
  private held: Floats;
  /** Set by `sift`: a bit for each vector that is surely above, and for each that is surely below. */
  above: i32 = 0;
  below: i32 = 0;

  static create(cloud: Cloud): Sieve {
    const sieve = create<Sieve>();
    sieve.cloud = cloud;
    sieve.center = allocate<f64>(cloud.columns);
    sieve.sight = create<Sight>();
    sieve.dots = allocate<f32>(STRIP);
    sieve.vector = allocate<f64>(cloud.columns + 1);
    sieve.held = allocate<f32>(cloud.columns + 1);
    const start = mark();
    const values = allocate<f64>(cloud.rows);
    for (let j = 0; j < cloud.columns; j++) {
      values.copy(cloud.column(j), cloud.rows);
      sieve.center[j] = median(values, cloud.rows);
    }
    release(start);
    return sieve;
  }

  /** `point` is in the cloud's units. The result lasts until the next probe or gauge. */
  probe(point: Doubles): Doubles {
    const columns = this.cloud.columns;
    const probe = this.vector;
    let size = 0.0;
    for (let j = 0; j < columns; j++) size = max(size, abs((probe[j] = point[j] - this.center[j])));
    probe[columns] = 1;
    scale(probe, 1 / (1 + size), columns + 1);
    return probe;
  }

  /** Positive on the given `side` of the hyperplane. For side 0 it is never sure. */
  gauge(plane: Flat, side: i32): Doubles {
    const columns = this.cloud.columns;
    const gauge = this.vector;
    // An offset that the rule takes for zero is missed once in the height, and once in its error.
    const rounding = 2 * RELATIVE_ERROR + f64(columns + 5) * f32.EPSILON;
    let perSize = 0.0;
    let fixed = 0.0;
    gauge[columns] = 0;
    for (let j = 0; j < columns; j++) {
      const weight = (gauge[j] = plane.column(j)[0]);
      const weightError = plane.column(j)[1] + rounding * abs(weight);
      const anchor = plane.column(j)[2];
      gauge[columns] += weight * (this.center[j] - anchor);
      perSize += weightError;
      fixed += weightError * abs(this.center[j] - anchor);
      fixed += 2 * abs(weight) * offsetError(anchor, anchor, this.cloud.spreads[j]);
    }
    scale(gauge, f64(side) / max(perSize, fixed), columns + 1);
    return gauge;
  }

  /** Sets the probe or gauge that `sift` tries strips of the other kind against. */
  hold(vector: Doubles): void {
    toFloats(vector, this.cloud.columns + 1, this.held);
  }

  /** Sets `above` and `below` for the strip that starts at vector `first`. */
  @inline
  sift(strips: Strips, first: i32): void {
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

  /** A point's side by the tie rule itself. */
  side(plane: Flat, point: Doubles): i32 {
    return plane.side(this.cloud, point, this.sight);
  }
}

/** Eight floats as 16-bit numbers: 1 above 1, −1 below −1, and otherwise 0. */
function narrowed(left: v128, right: v128): v128 {
  return i16x8.narrow_i32x4_s(sureSigns(left), sureSigns(right));
}

function sureSigns(four: v128): v128 {
  return i32x4.sub(f32x4.lt(four, f32x4.splat(-1)), f32x4.gt(four, f32x4.splat(1)));
}
