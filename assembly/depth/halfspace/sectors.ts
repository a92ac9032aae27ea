// Files the rows of a planar sample under sectors around a query point, in O(n) and four lanes.
//
// Sectors cut the folded pseudo-angle of ../ties/fan.ts evenly, after a shear that undoes correlation so that they fill
// evenly too. A row's slot is 2 · sector + lower. Single precision settles nearly every row; the rest, those near an
// edge or near the query, are filed by the tie rule. If even that cannot tell on which side of an edge a row lies, the
// edge is marked as blurred, and counts taken at it must not be trusted.
import { allocate, create, mark, release } from "../../core/arena";
import { roundUp } from "../../core/math";
import { median } from "../../core/select";
import { Doubles, Floats, Ints, Span } from "../../core/span";
import { robustSpread } from "../../linear/columns";
import { Cloud } from "../ties/cloud";
import { offsetError, RELATIVE_ERROR } from "../ties/rule";
import { Vectors } from "../ties/vectors";

/** The shear only affects speed, so a few rows are enough to choose it. */
const SHEAR_SAMPLE = 128;
const MOST_STRETCH: f64 = 4096;
/** An irrational tilt keeps the edges off the lines of a grid. */
const TILT: f64 = 0.07179676972449083;
const FLOAT_EPSILON: f64 = f32.EPSILON;
/** Adding this to a float leaves the nearest integer in its low bits. */
const TO_INTEGER: f32 = 12582912;

@unmanaged
export class Sectors {
  cloud!: Cloud;
  count: i32 = 0;

  // The sheared plane: u = stretch · (x − centerX − slope · v), v = y − centerY.
  centerX: f64 = 0;
  centerY: f64 = 0;
  slope: f64 = 0;
  stretch: f64 = 0;
  us!: Floats;
  vs!: Floats;

  /** Each row's slot. A row that coincides with the query gets `coincident`. */
  slots!: Ints;
  /** Per edge, 1 if it is blurred. Edge k opens sector k. */
  blurred!: Span<u8>;
  anyBlurred: bool = false;
  private doubtful!: Ints;

  @inline
  get coincident(): i32 {
    return 2 * this.count;
  }

  static create(cloud: Cloud, count: i32): Sectors {
    const sectors = create<Sectors>();
    const padded = roundUp(cloud.rows, 4);
    sectors.cloud = cloud;
    sectors.count = count;
    sectors.us = allocate<f32>(padded);
    sectors.vs = allocate<f32>(padded);
    sectors.slots = allocate<i32>(padded);
    sectors.doubtful = allocate<i32>(padded);
    sectors.blurred = allocate<u8>(count + 1);
    sectors.anyBlurred = true;
    sectors.chooseShear();
    const xs = cloud.column(0);
    const ys = cloud.column(1);
    for (let i = 0; i < padded; i++) {
      const row = min(i, cloud.rows - 1);
      const v = ys[row] - sectors.centerY;
      sectors.us[i] = toFloat(sectors.shear(xs[row] - sectors.centerX, v));
      sectors.vs[i] = toFloat(v);
    }
    return sectors;
  }

  @inline
  private shear(x: f64, y: f64): f64 {
    return this.stretch * (x - this.slope * y);
  }

  /** Fits a line through the medians, with the median of the slopes towards the rows. */
  private chooseShear(): void {
    const start = mark();
    const xs = this.cloud.column(0);
    const ys = this.cloud.column(1);
    const size = min(this.cloud.rows, SHEAR_SAMPLE);
    const step = this.cloud.rows / size;
    const values = allocate<f64>(size);

    for (let i = 0; i < size; i++) values[i] = xs[i * step];
    this.centerX = median(values, size);
    for (let i = 0; i < size; i++) values[i] = ys[i * step];
    this.centerY = median(values, size);
    const height = robustSpread(values, size, this.centerY);

    let slopes = 0;
    for (let i = 0, j = size / 2; j < size; i++, j++) {
      const rise = ys[j * step] - ys[i * step];
      if (rise != 0) values[slopes++] = (xs[j * step] - xs[i * step]) / rise;
    }
    const slope = slopes > 0 ? max(min(median(values, slopes), 4), -4) : 0;
    for (let i = 0; i < size; i++) values[i] = xs[i * step] - slope * ys[i * step];
    const width = robustSpread(values, size, median(values, size));

    this.stretch = (1 + TILT) * (height > 0 && width > 0 ? max(min(height / width, MOST_STRETCH), 0.25) : 1);
    this.slope = slope + TILT / this.stretch;
    release(start);
  }

  /** Fills `slots` and `blurred` for a query in the cloud's units. */
  file(query: Doubles): void {
    if (this.anyBlurred) this.blurred.clear(this.count + 1);
    this.anyBlurred = false;
    const doubts = this.fileRoughly(query);
    if (doubts == 0) return;

    const start = mark();
    const offsets = Vectors.create(doubts, 2);
    this.cloud.chosenOffsets(query, this.doubtful, doubts, offsets);
    for (let i = 0; i < doubts; i++) this.slots[this.doubtful[i]] = this.carefulSlot(offsets, i);
    release(start);
  }

  /** How far errors in x and y can move a vector in the sheared plane. */
  @inline
  private shearedError(xError: f64, yError: f64): f64 {
    return this.stretch * (xError + abs(this.slope) * yError) + yError;
  }

  /** Files every row in single precision, lists those that this may have misfiled, and returns their number. */
  private fileRoughly(query: Doubles): i32 {
    const spreads = this.cloud.spreads;
    const queryV = query[1] - this.centerY;
    const queryU = this.shear(query[0] - this.centerX, queryV);
    const half = 0.5 * f64(this.count);

    // In sectors, a row's place is off by less than absolute / length + relative.
    const tieError = this.shearedError(
      offsetError(query[0], query[0], spreads[0]),
      offsetError(query[1], query[1], spreads[1]),
    );
    const absolute = half * (2 * tieError + FLOAT_EPSILON * (abs(queryU) + abs(queryV)));
    const relative = half * (6 * FLOAT_EPSILON + 4 * RELATIVE_ERROR * (1 + this.stretch * abs(this.slope)));

    const us = this.us;
    const vs = this.vs;
    const slots = this.slots;
    const doubtful = this.doubtful;
    const rows = this.cloud.rows;
    const u0 = f32x4.splat(toFloat(queryU));
    const v0 = f32x4.splat(toFloat(queryV));
    const halves = f32x4.splat(f32(half));
    const middle = f32x4.splat(f32(half - 0.5));
    const absolutes = f32x4.splat(f32(absolute / half));
    const clearance = f32x4.splat(f32(0.5 - relative));
    const toInteger = f32x4.splat(TO_INTEGER);
    const signBit = f32x4.splat(-0.0);
    let doubts = 0;
    for (let i = 0; i < rows; i += 4) {
      const u = f32x4.sub(us.lanes(i), u0);
      const v = f32x4.sub(vs.lanes(i), v0);
      const perLength = f32x4.div(halves, f32x4.add(v128.andnot(u, signBit), v128.andnot(v, signBit)));
      const place = f32x4.sub(middle, f32x4.mul(v128.xor(u, v128.and(v, signBit)), perLength));
      const rounded = f32x4.add(place, toInteger);
      const offCenter = v128.andnot(f32x4.sub(place, f32x4.sub(rounded, toInteger)), signBit);
      slots.setLanes(i, v128.or(i32x4.shl(i32x4.sub(rounded, toInteger), 1), i32x4.shr_u(v, 31)));

      const sure = f32x4.lt(f32x4.add(offCenter, f32x4.mul(absolutes, perLength)), clearance);
      for (let lanes = i32x4.bitmask(sure) ^ 15; lanes != 0; lanes &= lanes - 1) {
        doubtful[doubts] = i + ctz(lanes);
        doubts += i32(i + ctz(lanes) < rows);
      }
    }
    return doubts;
  }

  private carefulSlot(offsets: Vectors, i: i32): i32 {
    const x = offsets.values(0)[i];
    const y = offsets.values(1)[i];
    if (y == 0) return x == 0 ? this.coincident : i32(x < 0);

    const u = this.shear(x, y);
    const half = 0.5 * f64(this.count);
    const perLength = half / (abs(u) + abs(y));
    const place = half - (y < 0 ? -u : u) * perLength;
    const error = 2 * this.shearedError(offsets.errors(0)[i], offsets.errors(1)[i]) * perLength;
    const last = f64(this.count - 1);
    for (let edge = i32(max(ceil(place - error), 1)); edge <= i32(min(place + error, last)); edge++) {
      this.blurred[edge] = 1;
      this.anyBlurred = true;
    }
    return 2 * i32(min(max(place, 0), last)) + i32(y < 0);
  }

  /** Writes a vector along edge `edge`, in the cloud's units. */
  edgeDirection(edge: i32, out: Doubles): void {
    const u = 1 - f64(2 * edge) / f64(this.count);
    out[1] = 1 - abs(u);
    out[0] = u / this.stretch + this.slope * out[1];
  }
}

/** Values too large to add in single precision become NaN, which fails every test of being sure. */
function toFloat(value: f64): f32 {
  return abs(value) < 1e30 ? f32(value) : f32.NaN;
}
