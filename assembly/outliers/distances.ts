// The score of `method: "mcd"` for new rows, and its explanation: a plain Mahalanobis distance, of standardised rows.
import { mark, release } from "../core/arena";
import { allocateSample } from "../core/sample";
import { Doubles } from "../core/span";
import { Columns } from "./columns";
import { Ellipsoid } from "./ellipsoid";
import { shareDistance } from "./explain";

/** Writes each point's distance: NaN if it has nothing but gaps. */
export function ellipsoidScores(
  columns: Columns,
  ellipsoid: Ellipsoid,
  points: Doubles,
  count: i32,
  scores: Doubles,
): void {
  const start = mark();
  const rows = allocateSample(count, columns.count);
  columns.standardize(points, count, rows.data);
  ellipsoid.measure(rows, scores);
  for (let i = 0; i < count; i++)
    scores[i] = isNaN(columns.farthestCell(rows.row(i))) ? NaN : sqrt(min(scores[i], f64.MAX_VALUE));
  release(start);
}

/** As `explainScreen`. */
export function explainEllipsoid(
  columns: Columns,
  ellipsoid: Ellipsoid,
  points: Doubles,
  count: i32,
  shares: Doubles,
  deviations: Doubles,
): void {
  const start = mark();
  const size = columns.count;
  const rows = allocateSample(count, size);
  columns.standardize(points, count, rows.data);
  for (let i = 0; i < count; i++) {
    for (let j = 0; j < size; j++) deviations[i * size + j] = columns.deviation(j, rows.row(i)[j]);
    shareDistance(ellipsoid, rows.row(i), deviations.row(i, size), shares.row(i, size));
  }
  release(start);
}
