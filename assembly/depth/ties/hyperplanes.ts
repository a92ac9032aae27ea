// Many hyperplanes through rows of a cloud, and the side of each that one point is on.
//
// The sieve decides most. On rounded data nearly all of the rest hold the point, which the gauge shows in double
// precision. Only what is left goes through the elimination.
import { allocate, create, filled, zeros } from "../../core/arena";
import { Doubles, Ints } from "../../core/span";
import { Strips } from "../../linear/strips";
import { dot } from "../../linear/vector";
import { Cloud } from "./cloud";
import { Sieve } from "./sieve";

/** In a reading. A gauge's unit is the rounding of single precision, and this is that of double. */
const ROUNDING: f64 = f64.EPSILON / f64(f32.EPSILON);

@unmanaged
export class Hyperplanes {
  sieve: Sieve;
  strips: Strips;
  /** For each: its d rows, the side that counts as 1, its gauge, and the most that this reads if it holds a point. */
  private rows: Ints;
  private ways: Ints;
  private gauges: Doubles;
  private tolerances: Doubles;
  /** The point in hand, and its probe. */
  private point: Doubles;
  private probe: Doubles;

  /** Until it is set, each holds every point. */
  static create(cloud: Cloud, count: i32): Hyperplanes {
    const planes = create<Hyperplanes>();
    const size = cloud.columns + 1;
    planes.sieve = Sieve.create(cloud);
    planes.strips = Strips.create(count, size);
    planes.rows = zeros<i32>(count, cloud.columns);
    planes.ways = allocate<i32>(count);
    planes.gauges = zeros<f64>(count, size);
    planes.tolerances = filled<f64>(count, Infinity);
    planes.probe = allocate<f64>(size);
    return planes;
  }

  /** Keeps the hyperplane through `rows`, which the sieve has in hand, with its side `way` as 1. */
  set(i: i32, rows: Ints, way: i32): void {
    const columns = this.sieve.cloud.columns;
    const gauge = this.gauges.row(i, columns + 1);
    this.rows.row(i, columns).copy(rows, columns);
    this.ways[i] = way;
    this.tolerances[i] = this.sieve.gauge(way, gauge);
    this.strips.put(i, gauge);
  }

  /** Takes a point in hand, in the cloud's units. */
  moveTo(point: Doubles): void {
    this.point = point;
    this.sieve.probe(point, this.probe);
    this.sieve.hold(this.probe);
  }

  /** Its side of hyperplane i: −1, 0 or 1. */
  side(i: i32): i32 {
    const columns = this.sieve.cloud.columns;
    const reading = dot(this.gauges.row(i, columns + 1), this.probe, columns + 1);
    if (abs(reading) > 1) return reading > 0 ? 1 : -1;
    if (abs(reading) + ROUNDING <= this.tolerances[i] * this.probe[columns]) return 0;
    this.sieve.take(this.rows.row(i, columns));
    return this.ways[i] * this.sieve.side(this.point);
  }
}
