// Takes columns out of a row-major table.
import { Doubles } from "./span";

/** Copies the first `width` columns of a table, so that column j starts at `out[j * stride]`. */
export function copyColumns(data: Doubles, rows: i32, columns: i32, width: i32, out: Doubles, stride: i32): void {
  for (let j = 0; j < width; j++) {
    const column = out.row(j, stride);
    let cell = data.from(j);
    let i = 0;
    for (; i + 4 <= rows; i += 4) {
      const third = cell.from(2 * columns);
      column.setLanes(i, pairFrom(cell, columns), 0);
      column.setLanes(i, pairFrom(third, columns), 1);
      cell = third.from(2 * columns);
    }
    for (; i < rows; i++) column[i] = data[i * columns + j];
  }
}

function pairFrom(cell: Doubles, columns: i32): v128 {
  return v128.load_lane<f64>(cell.address(columns), v128.load64_zero(cell.address(0)), 1);
}
