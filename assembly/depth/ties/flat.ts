// The flat through a few rows of a cloud, kept as the steps of their elimination (elimination.ts), so that one point
// after another can go through the same steps in O(d²). Here the lanes follow the columns:
//
//   | the first row | step 0: ratios | their errors | step 1: ratios | their errors | …
//
// A step makes its pivot column zero. What is left of a point is one coordinate beside a hyperplane, through d rows,
// and two beside the flat through d − 1.
import { allocate, create } from "../../core/arena";
import { roundUp } from "../../core/math";
import { Doubles, Ints } from "../../core/span";
import { Cloud } from "./cloud";
import { offsetErrors, productErrors, ratioError, signWithin } from "./rule";
import { storeSignificant } from "./vectors";

/** What is left of a point after a flat's elimination steps, with its errors: its offset from the flat. */
@unmanaged
export class FlatOffset {
  values: Doubles;
  errors: Doubles;

  static create(columns: i32): FlatOffset {
    const offset = create<FlatOffset>();
    offset.values = allocate<f64>(columns + 1);
    offset.errors = allocate<f64>(columns + 1);
    return offset;
  }
}

@unmanaged
export class Flat {
  cloud: Cloud;
  steps: i32 = 0;
  /** Each step's pivot, and then the columns that are left, in rising order. */
  order: Ints;
  anchor: Doubles;
  private stride: i32 = 0;

  /** Room for the flat through so many rows. */
  static create(cloud: Cloud, rows: i32): Flat {
    const flat = create<Flat>();
    flat.cloud = cloud;
    flat.stride = roundUp(cloud.columns, 2);
    flat.order = allocate<i32>(cloud.columns);
    flat.anchor = allocate<f64>(2 * rows - 1, flat.stride);
    return flat;
  }

  @inline
  ratios(step: i32): Doubles {
    return this.anchor.row(2 * step + 1, this.stride);
  }

  @inline
  ratioErrors(step: i32): Doubles {
    return this.anchor.row(2 * step + 2, this.stride);
  }

  /** Lays it through `count` rows. Returns false if they lie in a smaller flat. */
  fit(rows: Ints, count: i32, offset: FlatOffset): bool {
    const cloud = this.cloud;
    cloud.row(rows[0], this.anchor);
    for (let j = 0; j < cloud.columns; j++) this.order[j] = j;
    for (this.steps = 0; this.steps < count - 1; this.steps++) {
      cloud.row(rows[this.steps + 1], offset.values);
      this.offsetOf(offset.values, offset);
      if (!this.addStep(offset)) return false;
    }
    return true;
  }

  /**
   * Adds a step that pivots on the largest coordinate left of a row. Returns false if the flat already holds that row.
   */
  private addStep(offset: FlatOffset): bool {
    const columns = this.cloud.columns;
    const order = this.order;
    const step = this.steps;
    const values = offset.values;
    let place = step;
    for (let k = step + 1; k < columns; k++)
      place = select(k, place, abs(values[order[k]]) > abs(values[order[place]]));
    const pivot = order[place];
    if (values[pivot] == 0) return false;
    for (; place > step; place--) order.swap(place, place - 1);

    const perLead = 1 / values[pivot];
    for (let j = 0; j < columns; j++) {
      const ratio = (this.ratios(step)[j] = values[j] * perLead);
      this.ratioErrors(step)[j] = ratioError(ratio, offset.errors[j], offset.errors[pivot], perLead);
    }
    return true;
  }

  /** Puts a point in the cloud's units through the elimination steps. */
  offsetOf(point: Doubles, offset: FlatOffset): void {
    const columns = this.cloud.columns;
    const spreads = this.cloud.spreads;
    const anchor = this.anchor;
    const values = offset.values;
    const errors = offset.errors;
    for (let j = 0; j < columns; j += 2) {
      const x = point.lanes(j);
      storeSignificant(
        values,
        errors,
        j,
        f64x2.sub(x, anchor.lanes(j)),
        offsetErrors(x, anchor.lanes(j), spreads.lanes(j)),
      );
    }
    for (let step = 0; step < this.steps; step++) {
      const lead = values.splat(this.order[step]);
      const leadError = errors.splat(this.order[step]);
      const ratios = this.ratios(step);
      const ratioErrors = this.ratioErrors(step);
      for (let j = 0; j < columns; j += 2) {
        const error = f64x2.add(errors.lanes(j), productErrors(ratios.lanes(j), ratioErrors.lanes(j), lead, leadError));
        storeSignificant(values, errors, j, f64x2.sub(values.lanes(j), f64x2.mul(ratios.lanes(j), lead)), error);
      }
    }
  }

  /** A point's side of a hyperplane: −1, 0 or 1. */
  side(point: Doubles, offset: FlatOffset): i32 {
    this.offsetOf(point, offset);
    return signWithin(offset.values[this.order[this.steps]], 0);
  }

  /** Writes a hyperplane's normal, which points to side 1, and bounds on the errors of its coordinates. */
  normal(out: FlatOffset): void {
    const order = this.order;
    out.values[order[this.steps]] = 1;
    out.errors[order[this.steps]] = 0;
    for (let step = this.steps - 1; step >= 0; step--) {
      let value = 0.0;
      let error = 0.0;
      for (let k = step + 1; k <= this.steps; k++) {
        const j = order[k];
        value -= this.ratios(step)[j] * out.values[j];
        error += this.ratioErrors(step)[j] * abs(out.values[j]) + abs(this.ratios(step)[j]) * out.errors[j];
      }
      out.values[order[step]] = value;
      out.errors[order[step]] = error;
    }
  }
}
