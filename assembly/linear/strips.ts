// Vectors in single precision, for searches whose results are checked afterwards. They are stored by column, and
// padded with zero vectors to whole strips of sixteen, which fill four SIMD registers:
//
//   | column 0: v0 v1 v2 v3 | v4 … v15 | v16 … | column 1: v0 v1 v2 v3 | …
import { create, zeros } from "../core/arena";
import { roundUp } from "../core/math";
import { Doubles, Floats } from "../core/span";

export const STRIP = 16;

@unmanaged
export class Strips {
  /** The number of vectors, padding included. */
  length: i32 = 0;
  columns: i32 = 0;
  cells: Floats;

  static create(count: i32, columns: i32): Strips {
    const strips = create<Strips>();
    strips.length = roundUp(count, STRIP);
    strips.columns = columns;
    strips.cells = zeros<f32>(columns, strips.length);
    return strips;
  }

  static of(data: Doubles, rows: i32, columns: i32): Strips {
    const strips = Strips.create(rows, columns);
    for (let i = 0; i < rows; i++) strips.put(i, data.row(i, columns));
    return strips;
  }

  @inline
  column(j: i32): Floats {
    return this.cells.row(j, this.length);
  }

  put(i: i32, vector: Doubles): void {
    for (let j = 0; j < this.columns; j++) this.column(j)[i] = f32(vector[j]);
  }

  /** Writes every vector's dot product with `weights`. */
  dots(weights: Floats, out: Floats): void {
    for (let i = 0, length = this.length; i < length; i += STRIP) this.stripDots(i, weights, out.from(i));
  }

  /** The same for the strip that starts at vector `first`. */
  @inline
  stripDots(first: i32, weights: Floats, out: Floats): void {
    const length = this.length;
    const columns = this.columns;
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let j = 0, strip = this.cells.from(first); j < columns; j++, strip = strip.from(length)) {
      const weight = weights.splat(j);
      a = addProducts(a, weight, strip.lanes(0, 0));
      b = addProducts(b, weight, strip.lanes(0, 1));
      c = addProducts(c, weight, strip.lanes(0, 2));
      d = addProducts(d, weight, strip.lanes(0, 3));
    }
    out.setLanes(0, a, 0);
    out.setLanes(0, b, 1);
    out.setLanes(0, c, 2);
    out.setLanes(0, d, 3);
  }

  /** Writes the sum of the vectors, each times its weight. */
  weightedSum(weights: Floats, out: Doubles): void {
    const length = this.length;
    for (let j = 0; j < this.columns; j++) {
      let a = f32x4.splat(0);
      let b = a;
      let c = a;
      let d = a;
      for (let i = 0, strip = this.column(j); i < length; i += STRIP, strip = strip.from(STRIP)) {
        const some = weights.from(i);
        a = addProducts(a, some.lanes(0, 0), strip.lanes(0, 0));
        b = addProducts(b, some.lanes(0, 1), strip.lanes(0, 1));
        c = addProducts(c, some.lanes(0, 2), strip.lanes(0, 2));
        d = addProducts(d, some.lanes(0, 3), strip.lanes(0, 3));
      }
      const four = f32x4.add(f32x4.add(a, b), f32x4.add(c, d));
      const two = f32x4.add(four, f32x4.shuffle(four, four, 2, 3, 0, 1));
      out[j] = f32x4.extract_lane(two, 0) + f32x4.extract_lane(two, 1);
    }
  }
}

/** sum + a·b in four f32 lanes. */
export function addProducts(sum: v128, a: v128, b: v128): v128 {
  return f32x4.add(sum, f32x4.mul(a, b));
}

export function toFloats(values: Doubles, count: i32, out: Floats): void {
  for (let i = 0; i < count; i++) out[i] = f32(values[i]);
}
