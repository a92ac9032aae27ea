// Exact halfspace depth in any dimension: the lightest halfspace among the vectors from the point to the rows.
import { allocate, mark, release } from "../../core/arena";
import { Doubles } from "../../core/span";
import { Cloud } from "../ties/cloud";
import { Vectors } from "../ties/vectors";
import { fewestInHalfspace } from "./extremes";

/** Writes each point's depth, too high by at most `tolerance`, and a unit direction that has it in the user's units. */
export function exactHalfspaceDepths(
  cloud: Cloud,
  tolerance: f64,
  points: Doubles,
  count: i32,
  depths: Doubles,
  directions: Doubles,
): void {
  const start = mark();
  const rows = cloud.rows;
  const columns = cloud.columns;
  const query = allocate<f64>(columns);
  const offsets = Vectors.create(rows, columns);
  for (let i = 0; i < count; i++) {
    const direction = directions.row(i, columns);
    cloud.rescale(points.row(i, columns), query);
    cloud.offsets(query, offsets);
    depths[i] = f64(fewestInHalfspace(offsets, i32(tolerance * f64(rows)), direction)) / f64(rows);
    cloud.directionToUser(direction);
  }
  release(start);
}
