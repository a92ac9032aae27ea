// Exact halfspace depth in any dimension: the lightest halfspace among the vectors from the point to the rows.
// Where the sample has a grid, that answers for each point that it can, and the tie rule for the rest.
import { allocate, mark, release } from "../../core/arena";
import { Doubles } from "../../core/span";
import { Cloud } from "../ties/cloud";
import { Vectors } from "../ties/vectors";
import { fewestInHalfspace } from "./extremes";
import { fewestInGrid } from "./grid/depth";
import { Grid } from "./grid/grid";
import { UNSOLVED } from "./grid/search";
import { Plane } from "./planar/plane";

/**
 * Writes each point's depth, too high by at most `tolerance`. Unless `directions` is null, it also writes a unit direction
 * that has that depth, in the user's units. A `plane` is quicker in two columns, but finds no directions.
 */
export function exactHalfspaceDepths(
  cloud: Cloud,
  grid: Grid | null,
  plane: Plane | null,
  tolerance: f64,
  points: Doubles,
  count: i32,
  depths: Doubles,
  directions: Doubles | null,
): void {
  const start = mark();
  const rows = cloud.rows;
  const columns = cloud.columns;
  const slack = plane ? 0 : i32(tolerance * f64(rows));
  const query = allocate<f64>(columns);
  const direction = allocate<f64>(columns);
  const offsets = Vectors.create(plane ? 0 : rows, columns);
  if (plane && !grid) plane.considerIndex(count);
  for (let i = 0; i < count; i++) {
    cloud.allowFor(points.row(i, columns));
    cloud.rescale(points.row(i, columns), query);
    let fewest = grid ? fewestInGrid(grid, query, slack, direction) : UNSOLVED;
    if (fewest == UNSOLVED && plane) fewest = plane.fewestRows(query);
    if (fewest == UNSOLVED) {
      cloud.offsets(query, offsets);
      fewest = fewestInHalfspace(offsets, slack, direction);
    }
    depths[i] = f64(fewest) / f64(rows);
    if (directions) cloud.directionToUser(direction, directions.row(i, columns));
  }
  release(start);
}
