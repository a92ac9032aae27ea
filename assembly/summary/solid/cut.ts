// A closed halfspace in a cloud's units that knows its own errors under the tie rule, in any dimension.
//
// A point's height is how far it lies outside: zero on the boundary, negative inside. A cut is at level k if its boundary
// passes through the k-th row from the outside. It then holds every point of depth k / n or more.
import { allocate, create, mark, release, zeros } from "../../core/arena";
import { addProduct } from "../../core/math";
import { Doubles } from "../../core/span";
import { placeOfRank } from "../../depth/ranks";
import { Cloud } from "../../depth/ties/cloud";
import { offsetError, RELATIVE_ERROR } from "../../depth/ties/rule";
import { storeSignificant } from "../../depth/ties/vectors";

@unmanaged
export class Cut {
  cloud: Cloud;
  /** It points outwards. This and the anchor have room for one coordinate more than the cloud, which centre.ts uses. */
  normal: Doubles;
  /** A row on the boundary. */
  anchor: Doubles;
  /** For each of up to d − 1 other rows that the boundary rests on, how far its error may change the normal. */
  sways: Doubles;

  static create(cloud: Cloud): Cut {
    const cut = create<Cut>();
    const size = cloud.columns + 1;
    cut.cloud = cloud;
    cut.normal = zeros<f64>(size, size);
    cut.anchor = cut.normal.row(1, size);
    cut.sways = cut.normal.row(2, size);
    return cut;
  }

  /** The cut at level k that faces along a column, up if `way` is 1 and down if it is −1. */
  static alongAxis(cloud: Cloud, column: i32, way: f64, k: i32, middle: Doubles): Cut {
    const cut = Cut.create(cloud);
    cut.normal[column] = way;
    cut.moveToLevel(k, middle);
    return cut;
  }

  copyFrom(other: Cut): void {
    const size = this.cloud.columns + 1;
    this.normal.copy(other.normal, size * size);
  }

  height(point: Doubles): f64 {
    let sum = 0.0;
    for (let j = 0; j < this.cloud.columns; j++) sum += this.normal[j] * (point[j] - this.anchor[j]);
    return sum;
  }

  /** The error of a point's height, were the normal exact. Corners are rounded at a scale of 1, also where an IQR is 0. */
  ownError(point: Doubles): f64 {
    let error = 0.0;
    for (let j = 0; j < this.cloud.columns; j++)
      error += abs(this.normal[j]) * offsetError(point[j], this.anchor[j], max(this.cloud.spreads[j], 1));
    return error;
  }

  heightError(point: Doubles): f64 {
    const columns = this.cloud.columns;
    let error = this.ownError(point);
    for (let s = 0; s < columns - 1; s++) {
      let sway = 0.0;
      for (let j = 0; j < columns; j++) sway += this.sways[s * columns + j] * (point[j] - this.anchor[j]);
      error += abs(sway);
    }
    return error;
  }

  excludes(point: Doubles): bool {
    return this.height(point) > this.heightError(point);
  }

  /** Writes every row's height and its error, with zero for the rows on the boundary. Returns how many are outside. */
  measure(heights: Doubles, errors: Doubles): i32 {
    const rows = this.cloud.rows;
    const start = mark();
    const outside =
      this.cloud.columns == 3 ? this.measureInSpace(heights, errors) : this.measureInAnyColumns(heights, errors);
    release(start);
    return rows & 1 ? outside - i32(heights[rows] > 0) : outside;
  }

  private measureInAnyColumns(heights: Doubles, errors: Doubles): i32 {
    const cloud = this.cloud;
    const columns = cloud.columns;
    const normal = this.normal;
    const sways = this.sways;
    const errorAtAnchor = f64x2.splat(this.ownError(this.anchor));
    const offsets = allocate<f64>(columns, 2);
    let outside = 0;
    for (let i = 0; i < cloud.rows; i += 2) {
      let height = f64x2.splat(0);
      let size = height;
      for (let j = 0; j < columns; j++) {
        const offset = f64x2.sub(cloud.column(j).lanes(i), this.anchor.splat(j));
        const term = f64x2.mul(normal.splat(j), offset);
        offsets.setLanes(2 * j, offset);
        height = f64x2.add(height, term);
        size = f64x2.add(size, f64x2.abs(term));
      }
      let error = addProduct(errorAtAnchor, f64x2.splat(RELATIVE_ERROR), size);
      for (let s = 0; s < columns - 1; s++) {
        let sway = f64x2.splat(0);
        for (let j = 0; j < columns; j++) sway = addProduct(sway, sways.splat(s * columns + j), offsets.lanes(2 * j));
        error = f64x2.add(error, f64x2.abs(sway));
      }
      storeSignificant(heights, errors, i, height, error);
      outside += popcnt(i64x2.bitmask(f64x2.gt(height, error)));
    }
    return outside;
  }

  /** The same without inner loops, as a region spends most of its time here. */
  private measureInSpace(heights: Doubles, errors: Doubles): i32 {
    const xs = this.cloud.column(0);
    const ys = this.cloud.column(1);
    const zs = this.cloud.column(2);
    const normal = this.normal;
    const anchor = this.anchor;
    const sways = this.sways;
    const otherSways = sways.from(3);
    const errorAtAnchor = f64x2.splat(this.ownError(this.anchor));
    let outside = 0;
    for (let i = 0, rows = this.cloud.rows; i < rows; i += 2) {
      const x = f64x2.sub(xs.lanes(i), anchor.splat(0));
      const y = f64x2.sub(ys.lanes(i), anchor.splat(1));
      const z = f64x2.sub(zs.lanes(i), anchor.splat(2));
      const a = f64x2.mul(normal.splat(0), x);
      const b = f64x2.mul(normal.splat(1), y);
      const c = f64x2.mul(normal.splat(2), z);
      const height = f64x2.add(f64x2.add(a, b), c);
      const size = f64x2.add(f64x2.add(f64x2.abs(a), f64x2.abs(b)), f64x2.abs(c));
      const sway = f64x2.add(
        f64x2.abs(inline.always(along(sways, x, y, z))),
        f64x2.abs(inline.always(along(otherSways, x, y, z))),
      );
      const error = addProduct(f64x2.add(errorAtAnchor, sway), f64x2.splat(RELATIVE_ERROR), size);
      storeSignificant(heights, errors, i, height, error);
      outside += popcnt(i64x2.bitmask(f64x2.gt(height, error)));
    }
    return outside;
  }

  /** Moves the boundary, without turning it, to level k. Returns the row that it then passes through. */
  moveToLevel(k: i32, middle: Doubles): i32 {
    const row = this.rowAtLevel(k, middle);
    this.cloud.row(row, this.anchor);
    // Where the normal is exactly zero, a wild value in that row would only magnify the errors.
    for (let j = 0; j < this.cloud.columns; j++) if (this.normal[j] == 0) this.anchor[j] = middle[j];
    return row;
  }

  private rowAtLevel(k: i32, origin: Doubles): i32 {
    const cloud = this.cloud;
    const rows = cloud.rows;
    const start = mark();
    const heights = zeros<f64>(rows + 1);
    for (let j = 0; j < cloud.columns; j++) {
      const column = cloud.column(j);
      const factor = this.normal.splat(j);
      const from = origin.splat(j);
      for (let i = 0; i < rows; i += 2)
        heights.setLanes(i, addProduct(heights.lanes(i), factor, f64x2.sub(column.lanes(i), from)));
    }
    const row = placeOfRank(heights, rows, rows - k);
    release(start);
    return row;
  }
}

function along(vector: Doubles, x: v128, y: v128, z: v128): v128 {
  return addProduct(addProduct(f64x2.mul(vector.splat(0), x), vector.splat(1), y), vector.splat(2), z);
}
