import { Doubles } from "../core/span";
import { addScaled, scale } from "./vector";

/** Inverts a square matrix by Gauss–Jordan elimination with partial pivoting, in O(d³). Writes over `matrix`. */
export function invert(matrix: Doubles, size: i32, inverse: Doubles): void {
  inverse.clear(size * size);
  for (let j = 0; j < size; j++) inverse[j * size + j] = 1;
  for (let j = 0; j < size; j++) {
    let pivot = j;
    for (let i = j + 1; i < size; i++) if (abs(matrix[i * size + j]) > abs(matrix[pivot * size + j])) pivot = i;
    for (let k = 0; k < size; k++) {
      matrix.swap(j * size + k, pivot * size + k);
      inverse.swap(j * size + k, pivot * size + k);
    }
    const rest = matrix.row(j, size).from(j);
    const reciprocal = 1 / rest[0];
    scale(rest, reciprocal, size - j);
    scale(inverse.row(j, size), reciprocal, size);
    for (let i = 0; i < size; i++) {
      const factor = -matrix[i * size + j];
      if (i == j || factor == 0) continue;
      addScaled(matrix.row(i, size).from(j), factor, rest, size - j);
      addScaled(inverse.row(i, size), factor, inverse.row(j, size), size);
    }
  }
}
