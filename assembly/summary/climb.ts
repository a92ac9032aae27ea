// One step of the climb to a deep point in any dimension, in O(n·d).
import { allocate, mark, release, zeros } from "../core/arena";
import { Doubles } from "../core/span";
import { addScaled, dot } from "../linear/vector";

/**
 * Moves `point` away from `direction`, in which too few rows lie, by about `size` standard deviations. The step runs
 * from the mean of the rows on that side to the mean of the rest, so it follows the data's shape and stays in their
 * span. Rows are first pulled in to one spread a column, which bounds the say of a far one.
 */
export function climb(
  data: Doubles,
  rows: i32,
  columns: i32,
  spreads: Doubles,
  direction: Doubles,
  size: f64,
  point: Doubles,
): void {
  const start = mark();
  const offset = allocate<f64>(columns);
  const step = zeros<f64>(columns);
  for (let i = 0; i < rows; i++) {
    const row = data.row(i, columns);
    let square = 0.0;
    for (let j = 0; j < columns; j++) {
      offset[j] = row[j] - point[j];
      const scaled = spreads[j] > 0 ? offset[j] / spreads[j] : 0;
      square += scaled * scaled;
    }
    const weight = 1 / sqrt(max(square / f64(columns), 1));
    addScaled(step, -copysign(weight, dot(offset, direction, columns)), offset, columns);
  }
  addScaled(point, size / f64(rows), step, columns);
  release(start);
}
