// The inverse Cholesky factor of a scatter matrix, in O(d³), with a verdict on its rank.
import { allocate, mark, release } from "../core/arena";
import { Doubles } from "../core/span";
import { addScaled, dot, scale } from "./vector";

/** A column is dependent when the columns before it explain all but this share of its variance. */
const RANK_TOLERANCE = 1e-12;

/**
 * Writes the lower triangular W with W · scatter · Wᵀ = I, and returns the rank. A constant or dependent column gets a
 * row of zeros, so that W ignores it.
 */
export function invertRoot(scatter: Doubles, size: i32, whitener: Doubles): i32 {
  const start = mark();
  const loadings = allocate<f64>(size);
  whitener.clear(size * size);
  let rank = 0;
  for (let j = 0; j < size; j++) {
    // How column j loads on the whitened columns before it, and how much of its variance is left over.
    const covariances = scatter.row(j, size);
    for (let k = 0; k < j; k++) {
      const earlier = whitener.row(k, size);
      loadings[k] = earlier[k] == 0 ? 0 : dot(earlier, covariances, k + 1);
    }
    const unexplained = covariances[j] - dot(loadings, loadings, j);
    if (!(unexplained > RANK_TOLERANCE * covariances[j])) continue;

    const row = whitener.row(j, size);
    row[j] = 1;
    for (let k = 0; k < j; k++) addScaled(row, -loadings[k], whitener.row(k, size), k + 1);
    scale(row, 1 / sqrt(unexplained), j + 1);
    rank++;
  }
  release(start);
  return rank;
}

/** `invertRoot` after each variance has been raised by a `share` of itself and by `least`, which gives full rank. */
export function invertPaddedRoot(scatter: Doubles, size: i32, share: f64, least: f64, whitener: Doubles): void {
  for (let j = 0; j < size; j++) scatter[j * size + j] += share * scatter[j * size + j] + least;
  invertRoot(scatter, size, whitener);
}
