// Vectors that carry the tie rule's errors, stored by column so that lanes follow rows:
//
//   | column 0: values … | errors … | column 1: values … | errors … | …
//
// Each run has room for an even number of rows, and loops may run into the spare one.
import { allocate, create } from "../../core/arena";
import { laneSum, roundUp } from "../../core/math";
import { Doubles } from "../../core/span";
import { areSignificant, productErrors, signWithin } from "./rule";

@unmanaged
export class Vectors {
  count: i32 = 0;
  size: i32 = 0;
  stride: i32 = 0;
  cells!: Doubles;

  /** Room for `count` vectors of `size` coordinates. */
  static create(count: i32, size: i32): Vectors {
    const vectors = create<Vectors>();
    vectors.count = count;
    vectors.size = size;
    vectors.stride = roundUp(count, 2);
    vectors.cells = allocate<f64>(2 * size, vectors.stride);
    return vectors;
  }

  @inline
  values(column: i32): Doubles {
    return this.cells.row(2 * column, this.stride);
  }

  @inline
  errors(column: i32): Doubles {
    return this.cells.row(2 * column + 1, this.stride);
  }

  /** The sign of the turn from planar vector a to planar vector b: 1 is anticlockwise, 0 is along one line. */
  turn(a: i32, b: i32): i32 {
    const x = this.values(0);
    const y = this.values(1);
    const xErrors = this.errors(0);
    const yErrors = this.errors(1);
    const errors = productErrors(
      f64x2(x[a], y[a]),
      f64x2(xErrors[a], yErrors[a]),
      f64x2(y[b], x[b]),
      f64x2(yErrors[b], xErrors[b]),
    );
    return signWithin(x[a] * y[b] - y[a] * x[b], laneSum(errors));
  }
}

/** Stores rows i and i + 1 of a column, making whatever is within its error exactly zero. */
export function settle(values: Doubles, errors: Doubles, i: i32, value: v128, error: v128): void {
  const significant = areSignificant(value, error);
  values.setLanes(i, v128.and(value, significant));
  errors.setLanes(i, v128.and(error, significant));
}
