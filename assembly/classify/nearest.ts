// Settles ties between classes by the nearest training row, in O(n·d) for each point that has a tie.
import { allocate, mark, release } from "../core/arena";
import { laneMin } from "../core/math";
import { Doubles, Ints, Span } from "../core/span";
import { PANEL, panelAt, panelCount, panelDistances, panelLeast } from "../linear/panels";

/** Squared distances this close are equal: rounded data give many such, which a change of units must not reorder. */
export const SAME_DISTANCE: f64 = 1 + 1e-8;

function nearestSquare(panels: Doubles, rows: i32, columns: i32, point: Doubles, squares: Doubles): f64 {
  let least = f64x2.splat(Infinity);
  for (let p = 0; p < panelCount(rows); p++) {
    inline.always(panelDistances(panelAt(panels, p, columns), columns, point, squares));
    least = f64x2.pmin(least, panelLeast(squares));
  }
  return laneMin(least);
}

/** Where other classes score as high as `winners[i]`, replaces it by the one of them that has the nearest row. */
export function breakTiesByDistance(
  classPanels: Span<Doubles>,
  classSizes: Ints,
  classes: i32,
  columns: i32,
  points: Doubles,
  count: i32,
  scores: Doubles,
  winners: Ints,
): void {
  const start = mark();
  const squares = allocate<f64>(PANEL);
  for (let i = 0; i < count; i++) {
    const row = scores.row(i, classes);
    const highest = row[winners[i]];
    let tied = 0;
    for (let k = 0; k < classes; k++) tied += i32(row[k] == highest);
    let least = Infinity;
    for (let k = 0; k < classes && tied > 1; k++) {
      if (row[k] != highest) continue;
      const square = nearestSquare(classPanels[k], classSizes[k], columns, points.row(i, columns), squares);
      if (square * SAME_DISTANCE >= least) continue;
      least = square;
      winners[i] = k;
    }
  }
  release(start);
}
