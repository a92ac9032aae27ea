// Mahalanobis depth, 1 / (1 + squared distance), in O(d²) a point.
import { allocate } from "../core/arena";
import { Sample } from "../core/sample";
import { Doubles } from "../core/span";
import { Affine, mappedSquares, prepareAffine } from "../linear/affine";
import { moments } from "../linear/moments";
import { hasThinDirection, invertRoot } from "../linear/whitening";

/** The whitening by a sample's mean and covariance; or null if that is singular or thin, and so needs more care. */
export function plainWhitening(sample: Sample): Affine | null {
  const size = sample.columns;
  const mean = allocate<f64>(size);
  const scatter = allocate<f64>(size, size);
  const whitener = allocate<f64>(size, size);
  moments(sample, mean, scatter);
  for (let cell = 0; cell < size * size; cell++) scatter[cell] /= f64(sample.rows - 1);
  if (invertRoot(scatter, size, whitener) < size || hasThinDirection(scatter, size, whitener)) return null;
  return prepareAffine(mean, whitener, size, size);
}

export function mahalanobisDepths(whitening: Affine, points: Doubles, count: i32, depths: Doubles): void {
  mappedSquares(whitening, points, count, depths);
  const one = f64x2.splat(1);
  for (let i = 0; i + 1 < count; i += 2) depths.setLanes(i, f64x2.div(one, f64x2.add(one, depths.lanes(i))));
  if (count & 1) depths[count - 1] = 1 / (1 + depths[count - 1]);
}
