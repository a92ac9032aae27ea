// Mahalanobis depth, 1 / (1 + squared distance), in O(d²) a point.
import { Doubles } from "../core/span";
import { Affine, mappedSquares } from "../linear/affine";

export function mahalanobisDepths(whitening: Affine, points: Doubles, count: i32, depths: Doubles): void {
  mappedSquares(whitening, points, count, depths);
  const one = f64x2.splat(1);
  for (let i = 0; i + 1 < count; i += 2) depths.setLanes(i, f64x2.div(one, f64x2.add(one, depths.lanes(i))));
  if (count & 1) depths[count - 1] = 1 / (1 + depths[count - 1]);
}
