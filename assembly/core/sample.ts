import { allocate, create } from "./arena";
import { Doubles } from "./span";

/** A row-major table of numbers: what a model is fitted on. */
@unmanaged
export class Sample {
  data: Doubles;
  rows: i32 = 0;
  columns: i32 = 0;

  @inline
  row(i: i32): Doubles {
    return this.data.row(i, this.columns);
  }
}

/** A sample over cells that are already in memory. */
export function sampleOf(data: Doubles, rows: i32, columns: i32): Sample {
  const sample = create<Sample>();
  sample.data = data;
  sample.rows = rows;
  sample.columns = columns;
  return sample;
}

/** A sample with uninitialised cells of its own. */
export function allocateSample(rows: i32, columns: i32): Sample {
  return sampleOf(allocate<f64>(rows, columns), rows, columns);
}
