// The plane in which the search works: u = stretch · (x − centerX − slope · v), v = y − centerY.
//
// A shear changes no depth, but it undoes correlation, so that discs are compact and equal angles hold about equally
// many rows. As it only affects speed, a few rows are enough to choose it.
import { allocate, create, mark, release } from "../../../core/arena";
import { median } from "../../../core/select";
import { copyColumn, robustSpread } from "../../../linear/columns";
import { Cloud } from "../../ties/cloud";
import { offsetError, RELATIVE_ERROR } from "../../ties/rule";

/** Rows enough to find a slope to within about a tenth. */
const SAMPLE = 128;
/** A stretch magnifies the rounding, and with it every disc; this leaves half of single precision's 24 bits. */
const MOST_STRETCH: f64 = 4096;
/** 7 − 4√3. A small irrational tilt keeps the edges of wedges off the lines of a grid. */
const TILT: f64 = 0.07179676972449083;
/** All the single-precision rounding that a coordinate meets, relative to its size, with room to spare. */
const ROUNDING: f64 = 8 * f32.EPSILON;

@unmanaged
export class Shear {
  cloud: Cloud;
  centerX: f64 = 0;
  centerY: f64 = 0;
  slope: f64 = 0;
  stretch: f64 = 0;

  /** Centres on the medians, and takes the median slope between pairs of rows. */
  static create(cloud: Cloud): Shear {
    const shear = create<Shear>();
    const start = mark();
    const xs = cloud.column(0);
    const ys = cloud.column(1);
    const size = min(cloud.rows, SAMPLE);
    const step = cloud.rows / size;
    const values = allocate<f64>(size);
    shear.cloud = cloud;

    copyColumn(xs, size, step, 0, values);
    shear.centerX = median(values, size);
    copyColumn(ys, size, step, 0, values);
    shear.centerY = median(values, size);
    const height = robustSpread(values, size, shear.centerY);

    let slopes = 0;
    for (let i = 0, j = size / 2; j < size; i++, j++) {
      const rise = ys[j * step] - ys[i * step];
      if (rise != 0) values[slopes++] = (xs[j * step] - xs[i * step]) / rise;
    }
    // Both columns have a spread near 1, so a steeper slope than 4, or a stretch under 1/4, is an accident of the few
    // rows.
    const slope = slopes > 0 ? max(min(median(values, slopes), 4), -4) : 0;
    for (let i = 0; i < size; i++) values[i] = xs[i * step] - slope * ys[i * step];
    const width = robustSpread(values, size, median(values, size));

    shear.stretch = (1 + TILT) * (height > 0 && width > 0 ? max(min(height / width, MOST_STRETCH), 0.25) : 1);
    shear.slope = slope + TILT / shear.stretch;
    release(start);
    return shear;
  }

  @inline
  u(x: f64, y: f64): f64 {
    return this.stretch * (x - this.centerX - this.slope * this.v(y));
  }

  @inline
  v(y: f64): f64 {
    return y - this.centerY;
  }

  /** The share of the margin of error between a row and a query that either has from its place (u, v). */
  @inline
  margin(u: f64, v: f64): f64 {
    return (ROUNDING + 4 * RELATIVE_ERROR * (1 + this.stretch * abs(this.slope))) * (abs(u) + abs(v));
  }

  /** The rest of that margin: what the tie rule allows any offset from a query at (x, y). */
  tieMargin(x: f64, y: f64): f64 {
    const xError = offsetError(x, x, this.cloud.spreads[0]);
    const yError = offsetError(y, y, this.cloud.spreads[1]);
    return 3 * (this.stretch * (xError + abs(this.slope) * yError) + yError);
  }
}
