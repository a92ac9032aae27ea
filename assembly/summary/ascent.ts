// One step of the ascent to a deep point in any dimension, in O(n·d).
import { allocate, mark, release, zeros } from "../core/arena";
import { distinctRows } from "../core/distinct";
import { Sample } from "../core/sample";
import { Doubles } from "../core/span";
import { addScaled, dot } from "../linear/vector";

/**
 * Moves `point` away from `direction`, in which too few rows lie, by about `size` standard deviations. The step is
 * −S·u / √(u·S·u), for the scatter S of the rows about the point, so it follows their shape and stays in their span.
 * A row that is over one spread a column away counts as if it were just that far, which bounds its influence.
 */
export function stepDeeper(sample: Sample, spreads: Doubles, direction: Doubles, size: f64, point: Doubles): void {
  const start = mark();
  const rows = sample.rows;
  const columns = sample.columns;
  const offset = allocate<f64>(columns);
  const step = zeros<f64>(columns);
  for (let i = 0; i < rows; i++) {
    const row = sample.row(i);
    let square = 0.0;
    for (let j = 0; j < columns; j++) {
      offset[j] = row[j] - point[j];
      const scaled = spreads[j] > 0 ? offset[j] / spreads[j] : 0;
      square += scaled * scaled;
    }
    addScaled(step, dot(offset, direction, columns) / max(square / f64(columns), 1), offset, columns);
  }
  const squares = dot(step, direction, columns);
  if (squares > 0) addScaled(point, -size / sqrt(f64(rows) * squares), step, columns);
  release(start);
}

/** The row that is repeated most often. */
export function commonestRow(sample: Sample): i32 {
  const start = mark();
  const firsts = allocate<i32>(sample.rows);
  const kinds = allocate<i32>(sample.rows);
  const repeats = zeros<i32>(distinctRows(sample.data, sample.rows, sample.columns, firsts, kinds));
  let commonest = 0;
  for (let i = 0; i < sample.rows; i++) if (++repeats[kinds[i]] > repeats[commonest]) commonest = kinds[i];
  const row = firsts[commonest];
  release(start);
  return row;
}
