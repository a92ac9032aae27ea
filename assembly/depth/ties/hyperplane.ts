// A hyperplane through d rows of a cloud, kept so that the tie rule can tell the side of any point in O(d).
import { allocate, create, mark, release } from "../../core/arena";
import { addProduct } from "../../core/math";
import { Doubles, Ints } from "../../core/span";
import { Cloud } from "./cloud";
import { createViews, eliminate } from "./elimination";
import { areSignificant, offsetErrors, productErrors } from "./rule";

@unmanaged
export class Hyperplane {
  /** For each column: the coordinate of a row on the hyperplane, that of the normal, and the normal's error. */
  terms: Doubles;
  /** A side, −1 or 1, that the owner has singled out; or 0. */
  favored: i32 = 0;

  /** The hyperplane through d `rows`, or null if they lie in a smaller flat. */
  static through(cloud: Cloud, rows: Ints): Hyperplane | null {
    const size = cloud.columns;
    const before = mark();
    const plane = create<Hyperplane>();
    plane.terms = allocate<f64>(size, 3);

    // Seen along the d − 1 edges, the d unit vectors that follow them turn into the coordinates of the normal.
    const start = mark();
    const edges = size - 1;
    const anchor = allocate<f64>(size);
    const views = createViews(edges + size, size);
    cloud.row(rows[edges], anchor);
    cloud.chosenOffsets(anchor, rows, edges, views[0]);
    views[0].count = edges + size;
    for (let j = 0; j < size; j++) {
      views[0].values(j).from(edges).clear(size);
      views[0].errors(j).from(edges).clear(size);
      views[0].values(j)[edges + j] = 1;
    }
    for (let step = 0; step < edges; step++) {
      if (views[step].isZero(step)) {
        release(before);
        return null;
      }
      eliminate(views[step], step, views[step + 1]);
    }
    for (let j = 0; j < size; j++) {
      plane.terms[3 * j] = anchor[j];
      plane.terms[3 * j + 1] = views[edges].values(0)[edges + j];
      plane.terms[3 * j + 2] = views[edges].errors(0)[edges + j];
    }
    release(start);
    return plane;
  }

  /** The sides, −1, 0 or 1 in two 64-bit lanes, of rows i and i + 1 of a cloud in the same units. */
  sides(cloud: Cloud, i: i32): v128 {
    let height = f64x2.splat(0);
    let error = height;
    let terms = this.terms;
    for (let j = 0; j < cloud.columns; j++, terms = terms.from(3)) {
      const x = cloud.column(j).lanes(i);
      const offset = f64x2.sub(x, terms.splat(0));
      const offsetError = offsetErrors(x, terms.splat(0), cloud.spreads.splat(j));
      const kept = areSignificant(offset, offsetError);
      height = addProduct(height, terms.splat(1), v128.and(offset, kept));
      error = f64x2.add(error, v128.and(productErrors(terms.splat(1), terms.splat(2), offset, offsetError), kept));
    }
    return i64x2.sub(f64x2.lt(height, f64x2.neg(error)), f64x2.gt(height, error));
  }

  side(cloud: Cloud, row: i32): i32 {
    const sides = this.sides(cloud, row & ~1);
    return i32(row & 1 ? i64x2.extract_lane(sides, 1) : i64x2.extract_lane(sides, 0));
  }
}
