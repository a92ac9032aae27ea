// Mahalanobis depth, 1 / (1 + squared distance), in O(d²) a point.
import { Doubles } from "../core/span";
import { squaredDistances } from "../linear/transform";

export function mahalanobisDepths(
  center: Doubles,
  whitener: Doubles,
  columns: i32,
  points: Doubles,
  count: i32,
  depths: Doubles,
): void {
  squaredDistances(points, count, columns, center, whitener, depths);
  for (let i = 0; i < count; i++) depths[i] = 1 / (1 + depths[i]);
}
