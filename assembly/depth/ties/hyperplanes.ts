// Many hyperplanes through rows of a cloud, and the side of each that one point is on.
//
// The single-precision test of side-filter.ts decides most. On rounded data nearly all of the rest hold the point, which the
// same test shows in double precision. Only what is left goes through the elimination.
import { allocate, create, filled, zeros } from "../../core/arena";
import { Doubles, Ints } from "../../core/span";
import { Strips } from "../../linear/strips";
import { dot } from "../../linear/vector";
import { Cloud } from "./cloud";
import { SideFilter } from "./side-filter";

/** The rounding of a scaled height in double precision, on a scale where that of single precision is 1. */
const ROUNDING: f64 = f64.EPSILON / f64(f32.EPSILON);

/** Whether a scaled height in double precision is within the tie rule's least `tolerance`, whatever its rounding. */
export function isSurelyOn(height: f64, tolerance: f64): bool {
  return abs(height) + ROUNDING <= tolerance;
}

@unmanaged
export class Hyperplanes {
  filter: SideFilter;
  strips: Strips;
  /** For each: its d rows, the side that counts as 1, its scaled form, and the largest scaled height of a point on it. */
  private rows: Ints;
  private ways: Ints;
  private scaledPlanes: Doubles;
  private tolerances: Doubles;
  /** The present point, and its scaled form. */
  private point: Doubles;
  private scaledPoint: Doubles;

  /** Until it is set, each holds every point. */
  static create(cloud: Cloud, count: i32): Hyperplanes {
    const planes = create<Hyperplanes>();
    const size = cloud.columns + 1;
    planes.filter = SideFilter.create(cloud);
    planes.strips = Strips.create(count, size);
    planes.rows = zeros<i32>(count, cloud.columns);
    planes.ways = allocate<i32>(count);
    planes.scaledPlanes = zeros<f64>(count, size);
    planes.tolerances = filled<f64>(count, Infinity);
    planes.scaledPoint = allocate<f64>(size);
    return planes;
  }

  /** Keeps the hyperplane through `rows`, which must be the filter's present one, with its side `way` as 1. */
  set(i: i32, rows: Ints, way: i32): void {
    const columns = this.filter.cloud.columns;
    const scaled = this.scaledPlanes.row(i, columns + 1);
    this.rows.row(i, columns).copy(rows, columns);
    this.ways[i] = way;
    this.tolerances[i] = this.filter.scaleHyperplane(way, scaled);
    this.strips.put(i, scaled);
  }

  /** Makes a point, in the cloud's units, the present one. */
  moveTo(point: Doubles): void {
    this.point = point;
    this.filter.scalePoint(point, this.scaledPoint);
    this.filter.setOperand(this.scaledPoint);
  }

  /** The present point's side of hyperplane i: −1, 0 or 1. */
  side(i: i32): i32 {
    const columns = this.filter.cloud.columns;
    const height = dot(this.scaledPlanes.row(i, columns + 1), this.scaledPoint, columns + 1);
    if (abs(height) > 1) return height > 0 ? 1 : -1;
    if (isSurelyOn(height, this.tolerances[i] * this.scaledPoint[columns])) return 0;
    this.filter.setHyperplane(this.rows.row(i, columns));
    return this.ways[i] * this.filter.side(this.point);
  }
}
