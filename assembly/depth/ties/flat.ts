// The flat through some rows of a cloud, kept so that the tie rule can place any point beside it in O(d).
//
// Seen along a hyperplane, through d rows, a point has one coordinate; along the flat through d − 1 rows, two. Each is a
// weighted sum of the point's offsets from one of the rows, the anchor. To find the weights, the d axes go through the
// same elimination as the rows. For each column the flat keeps:
//
//   | a weight for each coordinate | the error of each weight | the anchor's value |
import { allocate, create, mark, release } from "../../core/arena";
import { addProduct, roundUp } from "../../core/math";
import { Doubles, Ints } from "../../core/span";
import { Cloud } from "./cloud";
import { createViews, eliminate } from "./elimination";
import { Pair, xOf } from "./pair";
import { areSignificant, offsetErrors, productErrors } from "./rule";
import { Vectors } from "./vectors";

/** Adds the unit vectors to a view, which needs room for d + 1 more rows. */
export function appendAxes(view: Vectors): void {
  const first = roundUp(view.count, 2);
  view.count = first + view.size;
  for (let j = 0; j < view.size; j++) {
    view.values(j).from(first).clear(view.size);
    view.errors(j).from(first).clear(view.size);
    view.values(j)[first + j] = 1;
  }
}

/** A point as seen along a flat. Along a hyperplane, only lane 0 has a meaning. */
@unmanaged
export class Sight {
  place: Pair = f64x2.splat(0);
  error: Pair = f64x2.splat(0);
}

@unmanaged
export class Flat {
  /** The number of coordinates. */
  width: i32 = 0;
  terms: Doubles;
  /** A side of a hyperplane, −1 or 1, that the owner has singled out; or 0. */
  favored: i32 = 0;

  static create(columns: i32, width: i32): Flat {
    const flat = create<Flat>();
    flat.width = width;
    flat.terms = allocate<f64>(columns, 2 * width + 1);
    return flat;
  }

  /** The hyperplane through d `rows`, or null if they lie in a smaller flat. */
  static through(cloud: Cloud, rows: Ints): Flat | null {
    const before = mark();
    const size = cloud.columns;
    const plane = Flat.create(size, 1);
    const start = mark();
    const edges = size - 1;
    const anchor = allocate<f64>(size);
    const views = createViews(roundUp(edges, 2) + size, size);
    cloud.row(rows[edges], anchor);
    cloud.chosenOffsets(anchor, rows, edges, views[0]);
    appendAxes(views[0]);
    for (let step = 0; step < edges; step++) {
      if (views[step].isZero(step)) {
        release(before);
        return null;
      }
      eliminate(views[step], step, views[step + 1]);
    }
    plane.read(views[edges], anchor, size);
    release(start);
    return plane;
  }

  /** Takes the weights from a view along the flat, which ends in what is left of the axes. */
  read(view: Vectors, anchor: Doubles, columns: i32): void {
    const width = this.width;
    for (let j = 0, axis = view.count - columns; j < columns; j++, axis++) {
      const terms = this.column(j);
      for (let k = 0; k < width; k++) {
        terms[k] = view.values(k)[axis];
        terms[width + k] = view.errors(k)[axis];
      }
      terms[2 * width] = anchor[j];
    }
  }

  @inline
  column(j: i32): Doubles {
    return this.terms.row(j, 2 * this.width + 1);
  }

  /** `point` is in the cloud's units. */
  see(cloud: Cloud, point: Doubles, sight: Sight): void {
    const width = this.width;
    let place = f64x2.splat(0);
    let error = place;
    for (let j = 0; j < cloud.columns; j++) {
      const terms = this.column(j);
      const offset = f64x2.sub(point.splat(j), terms.splat(2 * width));
      const offsetError = offsetErrors(point.splat(j), terms.splat(2 * width), cloud.spreads.splat(j));
      const kept = areSignificant(offset, offsetError);
      place = addProduct(place, terms.lanes(0), v128.and(offset, kept));
      error = f64x2.add(error, v128.and(productErrors(terms.lanes(0), terms.lanes(width), offset, offsetError), kept));
    }
    const significant = areSignificant(place, error);
    sight.place = v128.and(place, significant);
    sight.error = v128.and(error, significant);
  }

  /** A point's side of a hyperplane: −1, 0 or 1. */
  side(cloud: Cloud, point: Doubles, sight: Sight): i32 {
    this.see(cloud, point, sight);
    return i32(xOf(sight.place) > 0) - i32(xOf(sight.place) < 0);
  }
}
