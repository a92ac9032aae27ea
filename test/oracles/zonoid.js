import { dot, offsets, subsets } from "./exact.js";

function determinant([first, ...rest]) {
  if (!first) return 1n;
  const minor = (j) => determinant(rest.map((row) => row.toSpliced(j, 1)));
  return first.reduce((sum, value, j) => sum + (j % 2 ? -value : value) * minor(j), 0n);
}

/**
 * Zonoid depth of integer rows by brute force, in exact arithmetic. By duality it is the least mean of max(1 − u·z, 0)
 * over all u, which is reached where u·z = 1 for some independent rows and u lies in their span.
 */
export function zonoidByBruteForce(point, data) {
  const vectors = offsets(data, point);
  let least = data.length;
  for (let size = 1; size <= point.length; size++) {
    for (const basis of subsets(vectors, size)) {
      const gram = basis.map((a) => basis.map((b) => dot(a, b)));
      const whole = determinant(gram);
      if (whole === 0n) continue;
      // Cramer's rule, for u times `whole`.
      const shares = basis.map((_, k) => determinant(gram.map((row) => row.with(k, 1n))));
      const u = point.map((_, j) => basis.reduce((sum, z, k) => sum + shares[k] * z[j], 0n));
      const total = vectors.map((z) => whole - dot(u, z)).reduce((sum, gain) => (gain > 0n ? sum + gain : sum), 0n);
      least = Math.min(least, Number(total) / Number(whole));
    }
  }
  return least / data.length;
}
