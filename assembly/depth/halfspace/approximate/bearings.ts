// What the two searching solvers work on: the unit vectors from the point to the rows, in a round frame. A halfspace
// holds the same rows however far away they are, so heavy tails make no difference.
//
// Bearings are rounded to a fixed grid. A change of units then nearly always leaves every bit as it was, where
// otherwise a search would magnify the difference in rounding into another answer.
import { allocate, create, mark, release, zeros } from "../../../core/arena";
import { total } from "../../../core/lanes";
import { addProduct } from "../../../core/math";
import { Doubles, Floats } from "../../../core/span";
import { copyColumn } from "../../../linear/columns";
import { addProducts, Strips, toFloats } from "../../../linear/strips";
import { normalize } from "../../../linear/vector";
import { prepareWitness, Witness } from "./witness";

/** Adding this to a coordinate and taking it off again rounds it to a multiple of 2⁻¹⁶. */
const TO_GRID: f64 = 103079215104.0;
/** A bearing may be in a halfspace unless its margin is below this, which allows for the grid. */
const OUTSIDE: f32 = -2e-5;
/** The squared distance in the frame below which a row coincides with the point. */
const COINCIDENT = 1e-18;

@unmanaged
export class Bearings {
  witness: Witness;
  /** The rows in the frame, laid out like `strips`. */
  placed: Doubles;
  strips: Strips;
  /** Each bearing's dot product with the direction that was measured last. */
  margins: Floats;
  /** The best direction so far, and the bearings in its halfspace. Rows at the point have none. */
  best: Doubles;
  fewest: i32 = 0;
  /** The number of rows that have a bearing. */
  apart: i32 = 0;

  /** Takes the bearings from the witness's point, and starts from the direction away from their mean. */
  take(): void {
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

  /** Writes the axis, either way, whose halfspace holds the fewest bearings, and returns their number. */
  bestAxis(direction: Doubles): i32 {
    const start = mark();
    const level = zeros<f32>(this.strips.length);
    let fewest = i32.MAX_VALUE;
    for (let k = 0; k < 2 * this.strips.columns; k++) {
      const way: f32 = k & 1 ? -1 : 1;
      const count = this.countInside(level, k >> 1, way);
      if (count >= fewest) continue;
      fewest = count;
      direction.clear(this.strips.columns);
      direction[k >> 1] = way;
    }
    release(start);
    return fewest;
  }

  /** The bearings in the halfspace that has these margins, once `step` is added to coordinate `j` of its direction. */
  countInside(margins: Floats, j: i32, step: f32): i32 {
    const column = this.strips.column(j);
    const steps = f32x4.splat(step);
    const boundary = f32x4.splat(OUTSIDE);
    let outside = i32x4.splat(0);
    for (let i = 0, length = this.strips.length; i < length; i += 4) {
      outside = i32x4.sub(outside, f32x4.lt(addProducts(margins.lanes(i), steps, column.lanes(i)), boundary));
    }
    return this.apart - total(outside);
  }

  /** Sets the margins for a unit vector, and returns the bearings in its halfspace. */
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

  record(direction: Doubles, count: i32): void {
    if (count >= this.fewest) return;
    this.fewest = count;
    this.best.copy(direction, this.strips.columns);
  }

  /** Zero for the padding, and for a row at the point. */
  private reciprocalDistances(out: Doubles): void {
    const length = this.strips.length;
    const point = this.witness.placed;
    const rows = this.witness.cloud.rows;
    out.clear(length);
    for (let j = 0; j < this.strips.columns; j++) {
      const column = this.placed.row(j, length);
      const q = point.splat(j);
      for (let i = 0; i < length; i += 2) {
        const offset = f64x2.sub(column.lanes(i), q);
        out.setLanes(i, addProduct(out.lanes(i), offset, offset));
      }
    }
    out.from(rows).clear(length - rows);
    let apart = 0;
    for (let i = 0; i < length; i += 2) {
      const present = f64x2.gt(out.lanes(i), f64x2.splat(COINCIDENT));
      out.setLanes(i, v128.and(f64x2.div(f64x2.splat(1), f64x2.sqrt(out.lanes(i))), present));
      apart += popcnt(i64x2.bitmask(present));
    }
    this.apart = apart;
  }

  private fillColumn(j: i32, reciprocals: Doubles): void {
    const length = this.strips.length;
    const column = this.placed.row(j, length);
    const out = this.strips.column(j);
    const q = this.witness.placed.splat(j);
    const toGrid = f64x2.splat(TO_GRID);
    for (let i = 0; i < length; i += 2) {
      const rounded = f64x2.sub(addProduct(toGrid, f64x2.sub(column.lanes(i), q), reciprocals.lanes(i)), toGrid);
      v128.store64_lane(out.address(i), f32x4.demote_f64x2_zero(rounded), 0);
    }
  }
}

export function prepareBearings(data: Doubles, rows: i32, columns: i32): Bearings {
  const bearings = create<Bearings>();
  bearings.witness = prepareWitness(data, rows, columns);
  bearings.strips = Strips.create(rows, columns);
  const length = bearings.strips.length;
  bearings.placed = zeros<f64>(columns, length);
  for (let j = 0; j < columns; j++) copyColumn(data, rows, columns, j, bearings.placed.row(j, length));
  bearings.margins = allocate<f32>(length);
  bearings.best = allocate<f64>(columns);
  return bearings;
}
