// The score of `method: "mcd"` for new rows: a plain Mahalanobis distance, of standardised rows.
import { allocate, mark, release } from "../core/arena";
import { Doubles } from "../core/span";
import { Columns } from "./columns";
import { Ellipsoid } from "./ellipsoid";

/** Writes each point's distance: NaN if it has nothing but gaps. */
export function ellipsoidScores(
  columns: Columns,
  ellipsoid: Ellipsoid,
  points: Doubles,
  count: i32,
  scores: Doubles,
): void {
  const start = mark();
  const rows = columns.standardize(points, count);
  const farthest = allocate<f64>(count);
  columns.farthestCells(rows, farthest);
  ellipsoid.measure(rows, scores);
  for (let i = 0; i < count; i++) scores[i] = isNaN(farthest[i]) ? NaN : sqrt(min(scores[i], f64.MAX_VALUE));
  release(start);
}
