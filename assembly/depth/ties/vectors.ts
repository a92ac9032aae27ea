// Vectors that carry the tie rule's errors, stored by column so that lanes follow rows:
//
//   | column 0: values … | errors … | column 1: values … | errors … | …
//
// Each run has room for an even number of rows, and loops may run into the spare one.
import { allocate, create } from "../../core/arena";
import { roundUp } from "../../core/math";
import { Doubles, Ints } from "../../core/span";
import { turnSign } from "./pair";
import { areSignificant, signWithin } from "./rule";

@unmanaged
export class Vectors {
  count: i32 = 0;
  size: i32 = 0;
  stride: i32 = 0;
  cells: Doubles;

  /** Room for `count` vectors of `size` coordinates. */
  static create(count: i32, size: i32): Vectors {
    const vectors = create<Vectors>();
    vectors.count = count;
    vectors.size = size;
    vectors.stride = roundUp(count, 2);
    vectors.cells = allocate<f64>(2 * size, vectors.stride);
    return vectors;
  }

  /** Zero vectors, without errors. */
  static zeros(count: i32, size: i32): Vectors {
    const vectors = Vectors.create(count, size);
    vectors.cells.clear(2 * size * vectors.stride);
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

  copy(): Vectors {
    return this.withoutColumn(this.size);
  }

  /** A copy of `count` chosen rows. */
  choose(rows: Ints, count: i32): Vectors {
    const chosen = Vectors.create(count, this.size);
    for (let run = 0; run < 2 * this.size; run++) {
      const source = this.cells.row(run, this.stride);
      const target = chosen.cells.row(run, chosen.stride);
      for (let i = 0; i < count; i++) target[i] = source[rows[i]];
      if (count & 1) target[count] = 0;
    }
    return chosen;
  }

  /** A copy, which is whole if `column` is past the last. */
  withoutColumn(column: i32): Vectors {
    const rest = Vectors.create(this.count, this.size - i32(column < this.size));
    for (let run = 0; run < 2 * rest.size; run++) {
      rest.cells.row(run, rest.stride).copy(this.cells.row(run < 2 * column ? run : run + 2, this.stride), rest.stride);
    }
    return rest;
  }

  row(i: i32, out: Doubles): void {
    for (let j = 0; j < this.size; j++) out[j] = this.values(j)[i];
  }

  isZero(row: i32): bool {
    for (let j = 0; j < this.size; j++) if (this.values(j)[row] != 0) return false;
    return true;
  }

  /** direction · vector */
  height(row: i32, direction: Doubles): f64 {
    let sum = 0.0;
    for (let j = 0; j < this.size; j++) sum += direction[j] * this.values(j)[row];
    return sum;
  }

  /** The error of `height`, for a direction that is taken as exact. */
  heightError(row: i32, direction: Doubles): f64 {
    let error = 0.0;
    for (let j = 0; j < this.size; j++) error += abs(direction[j]) * this.errors(j)[row];
    return error;
  }

  /** The sign of `height`. */
  side(row: i32, direction: Doubles): i32 {
    return signWithin(this.height(row, direction), this.heightError(row, direction));
  }

  /** The sign of the turn from row a to row b in the plane of two columns: 1 is anticlockwise, 0 is along one line. */
  turn(a: i32, b: i32, xColumn: i32, yColumn: i32): i32 {
    const x = this.values(xColumn);
    const y = this.values(yColumn);
    const xErrors = this.errors(xColumn);
    const yErrors = this.errors(yColumn);
    const first = f64x2(x[a], y[a]);
    const second = f64x2(x[b], y[b]);
    return inline.always(turnSign(first, f64x2(xErrors[a], yErrors[a]), second, f64x2(xErrors[b], yErrors[b])));
  }
}

/** Stores rows i and i + 1 of a column, making whatever is within its error exactly zero. */
export function storeSignificant(values: Doubles, errors: Doubles, i: i32, value: v128, error: v128): void {
  const significant = areSignificant(value, error);
  values.setLanes(i, v128.and(value, significant));
  errors.setLanes(i, v128.and(error, significant));
}
