// Products and inverses of small row-major matrices.
import { kernels } from "../engine/instance.js";
import { copyDoubles, doubles, readDoubles, withScratch } from "../engine/memory.js";
import type { Doubles, Pointer } from "../engine/pointers.js";

/** Puts the map x ↦ matrix · (x − center) in memory. */
export function loadAffine(center: Float64Array, matrix: Float64Array): Pointer<"Affine"> {
  const columns = center.length;
  return kernels().prepareAffine(copyDoubles(center), copyDoubles(matrix), matrix.length / columns, columns);
}

/** a · bᵀ, for two matrices of `columns` columns: the dot product of each row of `a` with each row of `b`. */
export function rowProducts(a: Float64Array, b: Float64Array, columns: number): Float64Array {
  return withScratch(() => {
    const [rows, outputs] = [a.length / columns, b.length / columns];
    const out = doubles(rows * outputs);
    kernels().mapPoints(loadAffine(new Float64Array(columns), b), copyDoubles(a), rows, out);
    return readDoubles(out, rows * outputs);
  });
}

export function transpose(matrix: Float64Array, columns: number): Float64Array {
  const rows = matrix.length / columns;
  return matrix.map((_, cell) => matrix[(cell % rows) * columns + Math.floor(cell / rows)]);
}

/** Runs a kernel that makes one square matrix from another. */
export function mapSquare(
  kernel: (matrix: Doubles, size: number, out: Doubles) => unknown,
  matrix: Float64Array,
  size: number,
): Float64Array {
  return withScratch(() => {
    const out = doubles(matrix.length);
    kernel(copyDoubles(matrix), size, out);
    return readDoubles(out, matrix.length);
  });
}
