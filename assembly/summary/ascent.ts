// One step of the climb to a deep point in any dimension, in O(n·d).
import { allocate, mark, release, zeros } from "../core/arena";
import { Doubles } from "../core/span";
import { addScaled, dot } from "../linear/vector";

/**
 * Moves `point` away from `direction`, in which too few rows lie, by about `size` standard deviations. The step is
 * −S·u / √(u·S·u), for the scatter S of the rows about the point, so it follows their shape and stays in their span.
 * Rows are first pulled in to one spread a column, which bounds the say of a far one.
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
    addScaled(step, dot(offset, direction, columns) / max(square / f64(columns), 1), offset, columns);
  }
  const squares = dot(step, direction, columns);
  if (squares > 0) addScaled(point, -size / sqrt(f64(rows) * squares), step, columns);
  release(start);
}
