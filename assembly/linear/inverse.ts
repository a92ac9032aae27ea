import { allocate, mark, release } from "../core/arena";
import { Doubles } from "../core/span";
import { addScaled, dot, scale } from "./vector";

/** Each round halves the largest singular value, which is under 2⁵³, and the last few square the error. */
const MOST_ROUNDS = 60;
/** After a step this small, the error is its square: below rounding. */
const SETTLED = 1e-9;

export function setIdentity(matrix: Doubles, size: i32): void {
  matrix.clear(size * size);
  for (let j = 0; j < size; j++) matrix[j * size + j] = 1;
}

/** Inverts a square matrix by Gauss–Jordan elimination with partial pivoting, in O(d³). Writes over `matrix`. */
export function invert(matrix: Doubles, size: i32, inverse: Doubles): void {
  setIdentity(inverse, size);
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

/**
 * Writes the orthogonal factor Q of the polar decomposition `matrix` = Q · S, where S is symmetric and positive
 * definite. By Newton's iteration (Higham 1986), which averages a matrix with the transpose of its inverse.
 */
export function orthogonalFactor(matrix: Doubles, size: i32, orthogonal: Doubles): void {
  const start = mark();
  const transposed = allocate<f64>(size, size);
  const inverse = allocate<f64>(size, size);
  orthogonal.copy(matrix, size * size);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    for (let i = 0; i < size; i++) for (let j = 0; j < size; j++) transposed[j * size + i] = orthogonal[i * size + j];
    invert(transposed, size, inverse);
    if (moveHalfway(orthogonal, inverse, size * size) < SETTLED) break;
  }
  release(start);
}

/** Moves `values` halfway to `target`, and returns the relative size of the gap between them. Writes over `target`. */
function moveHalfway(values: Doubles, target: Doubles, count: i32): f64 {
  addScaled(target, -1, values, count);
  addScaled(values, 0.5, target, count);
  return sqrt(dot(target, target, count) / dot(values, values, count));
}
