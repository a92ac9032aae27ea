// What "smoothed" and "annealing" search over: the rows' spatial signs, which are the unit vectors from the point to the
// whitened rows. A halfspace holds the same rows however far away they are, so heavy tails make no difference.
//
// The signs are rounded to a fixed grid. A change of units then nearly always leaves every bit as it was, where
// otherwise a search would magnify the difference in rounding into another answer.
import { allocate, create, mark, release, zeros } from "../../../core/arena";
import { total } from "../../../core/lanes";
import { addProduct } from "../../../core/math";
import { Sample } from "../../../core/sample";
import { Doubles, Floats } from "../../../core/span";
import { copyColumn } from "../../../linear/columns";
import { addProducts, STRIP, Strips, toFloats } from "../../../linear/strips";
import { normalize } from "../../../linear/vector";
import { prepareExactCounter, ExactCounter } from "./exact-counter";

/** Doubles near 1.5 · 2³⁶ are 2⁻¹⁶ apart, so adding this and taking it off again rounds to a multiple of 2⁻¹⁶. */
const TO_GRID: f64 = 1.5 * f64(u64(1) << 36);
/** A sign may be in a halfspace unless its margin is below this, which is a little over one step of that grid. */
const OUTSIDE: f32 = -2e-5;
/** A whitened row coincides with the point within this squared distance: (1e-9)², far above the whitening's rounding. */
const COINCIDENT = 1e-18;

@unmanaged
export class SpatialSigns {
  counter: ExactCounter;
  /** The whitened rows, by column. */
  whitenedRows: Doubles;
  /** The signs, in single precision. */
  strips: Strips;
  /** Each sign's dot product with the direction that was measured last. */
  margins: Floats;
  /** The best direction so far, and the signs in its halfspace. Rows at the point have none. */
  best: Doubles;
  fewest: i32 = 0;
  /** The number of rows that are not at the point. */
  nonzeroCount: i32 = 0;

  /** Computes the signs about the counter's point, and starts from the direction opposite to their mean. */
  compute(): void {
    const start = mark();
    const strips = this.strips;
    const reciprocals = allocate<f64>(strips.length);
    this.reciprocalDistances(reciprocals);
    for (let j = 0; j < strips.columns; j++) this.fillColumn(j, reciprocals);

    for (let i = 0; i < strips.length; i += 4) this.margins.setLanes(i, f32x4.splat(-1));
    strips.weightedSum(this.margins, this.best);
    if (normalize(this.best, strips.columns) == 0) this.best[0] = 1;
    this.fewest = i32.MAX_VALUE;
    this.measure(this.best);
    release(start);
  }

  /** Writes the axis, either way, whose halfspace holds the fewest signs, and returns their number. */
  bestAxis(direction: Doubles): i32 {
    const start = mark();
    const noMargins = zeros<f32>(this.strips.length);
    let fewest = i32.MAX_VALUE;
    for (let k = 0; k < 2 * this.strips.columns; k++) {
      const way: f32 = k & 1 ? -1 : 1;
      const count = this.countInside(noMargins, k >> 1, way);
      if (count >= fewest) continue;
      fewest = count;
      direction.clear(this.strips.columns);
      direction[k >> 1] = way;
    }
    release(start);
    return fewest;
  }

  /** The signs in the halfspace that has these margins, once `step` is added to coordinate `j` of its direction. */
  countInside(margins: Floats, j: i32, step: f32): i32 {
    const column = this.strips.column(j);
    const steps = f32x4.splat(step);
    const boundary = f32x4.splat(OUTSIDE);
    let outside = i32x4.splat(0);
    for (let i = 0, length = this.strips.length; i < length; i += STRIP) {
      const some = margins.from(i);
      const signs = column.from(i);
      const a = f32x4.lt(addProducts(some.lanes(0, 0), steps, signs.lanes(0, 0)), boundary);
      const b = f32x4.lt(addProducts(some.lanes(0, 1), steps, signs.lanes(0, 1)), boundary);
      const c = f32x4.lt(addProducts(some.lanes(0, 2), steps, signs.lanes(0, 2)), boundary);
      const d = f32x4.lt(addProducts(some.lanes(0, 3), steps, signs.lanes(0, 3)), boundary);
      outside = i32x4.sub(outside, i32x4.add(i32x4.add(a, b), i32x4.add(c, d)));
    }
    return this.nonzeroCount - total(outside);
  }

  /** Sets the margins for a unit vector, and returns the signs in its halfspace. */
  measure(direction: Doubles): i32 {
    const start = mark();
    const strips = this.strips;
    const margins = this.margins;
    const single = allocate<f32>(strips.columns);
    toFloats(direction, strips.columns, single);
    strips.dots(single, margins);
    release(start);
    const count = this.countInside(margins, 0, 0);
    this.record(direction, count);
    return count;
  }

  /** Keeps a direction if its count is the lowest yet. */
  record(direction: Doubles, count: i32): void {
    if (count >= this.fewest) return;
    this.fewest = count;
    this.best.copy(direction, this.strips.columns);
  }

  /** Writes one over each row's distance from the point; but zero for a row at the point, and for the padding. */
  private reciprocalDistances(out: Doubles): void {
    const length = this.strips.length;
    const point = this.counter.whitenedPoint;
    const rows = this.counter.cloud.rows;
    out.clear(length);
    for (let j = 0; j < this.strips.columns; j++) {
      const column = this.whitenedRows.row(j, length);
      const q = point.splat(j);
      for (let i = 0; i < length; i += 2) {
        const offset = f64x2.sub(column.lanes(i), q);
        out.setLanes(i, addProduct(out.lanes(i), offset, offset));
      }
    }
    out.from(rows).clear(length - rows);
    let nonzeroCount = 0;
    for (let i = 0; i < length; i += 2) {
      const present = f64x2.gt(out.lanes(i), f64x2.splat(COINCIDENT));
      out.setLanes(i, v128.and(f64x2.div(f64x2.splat(1), f64x2.sqrt(out.lanes(i))), present));
      nonzeroCount += popcnt(i64x2.bitmask(present));
    }
    this.nonzeroCount = nonzeroCount;
  }

  /** Writes coordinate j of every sign. */
  private fillColumn(j: i32, reciprocals: Doubles): void {
    const length = this.strips.length;
    const column = this.whitenedRows.row(j, length);
    const out = this.strips.column(j);
    const q = this.counter.whitenedPoint.splat(j);
    const toGrid = f64x2.splat(TO_GRID);
    for (let i = 0; i < length; i += 2) {
      const rounded = f64x2.sub(addProduct(toGrid, f64x2.sub(column.lanes(i), q), reciprocals.lanes(i)), toGrid);
      v128.store64_lane(out.address(i), f32x4.demote_f64x2_zero(rounded), 0);
    }
  }
}

export function prepareSpatialSigns(sample: Sample): SpatialSigns {
  const rows = sample.rows;
  const columns = sample.columns;
  const signs = create<SpatialSigns>();
  signs.counter = prepareExactCounter(sample);
  signs.strips = Strips.create(rows, columns);
  const length = signs.strips.length;
  signs.whitenedRows = zeros<f64>(columns, length);
  for (let j = 0; j < columns; j++) copyColumn(sample.data, rows, columns, j, signs.whitenedRows.row(j, length));
  signs.margins = allocate<f32>(length);
  signs.best = allocate<f64>(columns);
  return signs;
}
