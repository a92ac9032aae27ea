// Halfspace, simplicial and majority depth on the line. All follow from the numbers of rows strictly below and strictly
// above the point: O(log n) a point once the rows are sorted.
import { allocate } from "../core/arena";
import { sortDoubles } from "../core/sort";
import { Doubles } from "../core/span";
import { Cloud } from "./ties/cloud";

/** A sorted copy of a sample's only column. */
export function sortedLine(cloud: Cloud): Doubles {
  const sorted = allocate<f64>(cloud.rows);
  sorted.copy(cloud.column(0), cloud.rows);
  sortDoubles(sorted, cloud.rows);
  return sorted;
}

/** How many rows are on a side of `point` that is less than `side`: 0 counts those below it, 1 adds those tied. @noinline */
function rowsBefore(cloud: Cloud, sorted: Doubles, point: f64, side: i32): i32 {
  return cloud.countBefore(sorted, cloud.rows, cloud.scaled(point, 0), 0, side);
}

/** The lesser of the shares of rows at or below the point, and at or above it. */
export function halfspaceOnLine(cloud: Cloud, sorted: Doubles, points: Doubles, count: i32, depths: Doubles): void {
  for (let i = 0; i < count; i++) {
    const atMost = rowsBefore(cloud, sorted, points[i], 1);
    const atLeast = cloud.rows - rowsBefore(cloud, sorted, points[i], 0);
    depths[i] = f64(min(atMost, atLeast)) / f64(cloud.rows);
  }
}

/** A row's minority side is its outer one, so a point loses the rows that lie between it and the median. */
export function majorityOnLine(cloud: Cloud, sorted: Doubles, points: Doubles, count: i32, depths: Doubles): void {
  const rows = cloud.rows;
  const middle = sorted[rows / 2] / cloud.scales[0];
  const below = rowsBefore(cloud, sorted, middle, 0);
  const above = rows - rowsBefore(cloud, sorted, middle, 1);
  const lowRows = below < above ? rows - above : below;
  const highRows = above < below ? rows - below : above;
  for (let i = 0; i < count; i++) {
    const atMost = rowsBefore(cloud, sorted, points[i], 1);
    const atLeast = rows - rowsBefore(cloud, sorted, points[i], 0);
    depths[i] = f64(rows - max(lowRows - atMost, 0) - max(highRows - atLeast, 0)) / f64(rows);
  }
}

function pairs(count: i32): i64 {
  return (i64(count) * i64(count - 1)) / 2;
}

/** The share of the pairs of rows that are not both strictly on one side of the point. */
export function simplicialOnLine(cloud: Cloud, sorted: Doubles, points: Doubles, count: i32, depths: Doubles): void {
  const all = pairs(cloud.rows);
  for (let i = 0; i < count; i++) {
    const below = rowsBefore(cloud, sorted, points[i], 0);
    const above = cloud.rows - rowsBefore(cloud, sorted, points[i], 1);
    depths[i] = f64(all - pairs(below) - pairs(above)) / f64(all);
  }
}
