// Gauss-Jordan elimination with complete pivoting, in O(d³). Entries that are far larger than the rest go first, so the
// small ones keep their digits. `invert` searches only one column for each pivot, and leaves their order to its caller.
import { allocate, indices, mark, release } from "../core/arena";
import { Doubles } from "../core/span";
import { setIdentity } from "./inverse";
import { addScaled, scale } from "./vector";

/**
 * Writes the dual basis: row i of `dual` has a dot product of 1 with row i of `matrix`, and of 0 with the others. Only
 * `given` rows are read, all or all but the last, which is then taken to be the axis that they leave most free. Returns
 * the size of the determinant, which is 0 if the rows are dependent. Overwrites `matrix`.
 */
export function invertByLargestPivots(matrix: Doubles, size: i32, dual: Doubles, given: i32 = size): f64 {
  const start = mark();
  const rows = indices(size);
  const columns = indices(size);
  const inverse = allocate<f64>(size, size);
  setIdentity(inverse, size);
  if (given < size) matrix.row(given, size).clear(size);

  let determinant = 1.0;
  let step = 0;
  for (; step < size; step++) {
    let largest = 0.0;
    let bestRow = step;
    let bestColumn = step;
    for (let a = step; a < given; a++) {
      for (let b = step; b < size; b++) {
        const entry = abs(matrix[rows[a] * size + columns[b]]);
        if (entry <= largest) continue;
        largest = entry;
        bestRow = a;
        bestColumn = b;
      }
    }
    rows.swap(step, bestRow);
    columns.swap(step, bestColumn);
    const row = rows[step];
    const column = columns[step];
    if (step == given) matrix[row * size + column] = 1;
    else if (!(largest > 0 && largest < Infinity)) break;

    const lead = matrix[row * size + column];
    determinant *= abs(lead);
    for (let j = 0; j < size; j++) matrix[row * size + j] /= lead;
    scale(inverse.row(row, size), 1 / lead, size);
    for (let other = 0; other < size; other++) {
      const factor = -matrix[other * size + column];
      if (other == row || factor == 0) continue;
      addScaled(matrix.row(other, size), factor, matrix.row(row, size), size);
      addScaled(inverse.row(other, size), factor, inverse.row(row, size), size);
    }
  }
  for (let a = 0; a < step; a++)
    for (let i = 0; i < size; i++) dual[i * size + columns[a]] = inverse[rows[a] * size + i];
  release(start);
  return step == size ? max(determinant, f64.MIN_NORMAL_VALUE) : 0;
}
