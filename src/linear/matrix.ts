// Products and inverses of small row-major matrices.
import { kernels } from "../engine/instance.js";
import { copyDoubles, doubles, readDoubles, withScratch } from "../engine/memory.js";

/** a · bᵀ, for two matrices of `columns` columns: the dot product of each row of `a` with each row of `b`. */
export function rowProducts(a: Float64Array, b: Float64Array, columns: number): Float64Array {
  return withScratch(() => {
    const [rows, outputs] = [a.length / columns, b.length / columns];
    const [left, origin, right] = [a, new Float64Array(columns), b].map(copyDoubles);
    const out = doubles(rows * outputs);
    kernels().transform(left, rows, columns, origin, right, outputs, out);
    return readDoubles(out, rows * outputs);
  });
}

export function transpose(matrix: Float64Array, columns: number): Float64Array {
  const rows = matrix.length / columns;
  return matrix.map((_, cell) => matrix[(cell % rows) * columns + Math.floor(cell / rows)]);
}

/** Runs a kernel that makes one square matrix from another. */
export function mapSquare(
  kernel: "invert" | "invertRoot" | "invertSymmetricRoot",
  matrix: Float64Array,
  size: number,
): Float64Array {
  return withScratch(() => {
    const out = doubles(matrix.length);
    kernels()[kernel](copyDoubles(matrix), size, out);
    return readDoubles(out, matrix.length);
  });
}
