// Mahalanobis depth, 1 / (1 + squared distance), in O(d²) a point.
import { Doubles } from "../core/span";
import { Affine, mappedSquares } from "../linear/affine";

export function mahalanobisDepths(whitening: Affine, points: Doubles, count: i32, depths: Doubles): void {
  mappedSquares(whitening, points, count, depths);
  for (let i = 0; i < count; i++) depths[i] = 1 / (1 + depths[i]);
}
