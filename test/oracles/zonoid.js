import { determinant, Matrix, solve } from "ml-matrix";
import { subsets } from "./exact.js";

const dot = (a, b) => a.reduce((sum, value, j) => sum + value * b[j], 0);

/**
 * Zonoid depth of small integer rows by brute force. By duality it is the least mean of max(1 − u·z, 0) over all u,
 * which is reached where u·z = 1 for some independent rows and u lies in their span.
 */
export function zonoidByBruteForce(point, data) {
  const offsets = data.map((row) => row.map((value, j) => value - point[j]));
  let least = data.length;
  for (let size = 1; size <= point.length; size++) {
    for (const basis of subsets(offsets, size)) {
      const gram = new Matrix(basis.map((a) => basis.map((b) => dot(a, b))));
      if (determinant(gram) < 0.5) continue;
      const u = solve(gram, Matrix.ones(size, 1)).transpose().mmul(new Matrix(basis)).getRow(0);
      least = Math.min(
        least,
        offsets.reduce((sum, z) => sum + Math.max(1 - dot(u, z), 0), 0),
      );
    }
  }
  return least / data.length;
}
