// Settles ties between classes by the nearest training rows, in O(n·d) for each point that has a tie.
import { allocate, create, mark, release } from "../core/arena";
import { laneMin } from "../core/math";
import { Doubles, Ints, Span } from "../core/span";
import { PANEL, panelAt, panelCount, panelDistances, panelLeast } from "../linear/panels";

/** Squared distances this close are equal: rounded data give many such, which a change of units must not reorder. */
export const SAME_DISTANCE: f64 = 1 + 1e-8;
/** Rows at so many distances may settle a tie. Classes that are level even then have the same rows thereabouts. */
const MOST_DISTANCES = 8;

/** Each class's training rows, in panels. */
@unmanaged
export class ClassRows {
  panels: Span<Doubles>;
  sizes: Ints;
  classes: i32 = 0;
  columns: i32 = 0;
}

export function createClassRows(panels: Span<Doubles>, sizes: Ints, classes: i32, columns: i32): ClassRows {
  const rows = create<ClassRows>();
  rows.panels = panels;
  rows.sizes = sizes;
  rows.classes = classes;
  rows.columns = columns;
  return rows;
}

/** Writes the squared distances from `point` to class k's rows, and returns the least. */
function measureClass(rows: ClassRows, k: i32, point: Doubles, squares: Doubles): f64 {
  const columns = rows.columns;
  const panels = rows.panels[k];
  let least = f64x2.splat(Infinity);
  for (let p = 0, end = panelCount(rows.sizes[k]); p < end; p++) {
    const eight = squares.row(p, PANEL);
    panelDistances(panelAt(panels, p, columns), columns, point, eight);
    least = f64x2.pmin(least, panelLeast(eight));
  }
  return laneMin(least);
}

/**
 * Of `count` tied classes, the one with the nearest row. If several have rows that near, it is the one with the most,
 * and then the rows at the next distance decide likewise. `tied` is overwritten.
 */
function nearestClass(
  rows: ClassRows,
  tied: Ints,
  count: i32,
  point: Doubles,
  squares: Span<Doubles>,
  least: Doubles,
): i32 {
  for (let i = 0; i < count; i++) least[tied[i]] = measureClass(rows, tied[i], point, squares[tied[i]]);
  for (let round = 0; round < MOST_DISTANCES && count > 1; round++) {
    let reach = Infinity;
    for (let i = 0; i < count; i++) reach = min(reach, least[tied[i]] * SAME_DISTANCE);
    let kept = 0;
    for (let i = 0; i < count; i++) if (least[tied[i]] <= reach) tied[kept++] = tied[i];
    if (kept == 1) break;
    count = 0;
    for (let i = 0, most = 0; i < kept; i++) {
      const k = tied[i];
      const within = removeWithin(squares[k], rows.sizes[k], reach, least.from(k));
      if (within > most) count = 0;
      if (within >= most) tied[count++] = k;
      most = max(most, within);
    }
  }
  return tied[0];
}

/** Counts the squares up to `reach` and makes them infinite; writes the least of the others. */
function removeWithin(squares: Doubles, size: i32, reach: f64, least: Doubles): i32 {
  let within = 0;
  let next = Infinity;
  for (let i = 0; i < size; i++) {
    const isWithin = squares[i] <= reach;
    within += i32(isWithin);
    if (isWithin) squares[i] = Infinity;
    else if (squares[i] < next) next = squares[i];
  }
  least[0] = next;
  return within;
}

/** Where other classes score as high as `winners[i]`, replaces it by the one of them that is nearest. */
export function breakTiesByDistance(
  rows: ClassRows,
  points: Doubles,
  count: i32,
  scores: Doubles,
  winners: Ints,
): void {
  const start = mark();
  const classes = rows.classes;
  const tied = allocate<i32>(classes);
  const least = allocate<f64>(classes);
  const squares = allocate<Doubles>(classes);
  for (let k = 0; k < classes; k++) squares[k] = allocate<f64>(panelCount(rows.sizes[k]), PANEL);
  for (let i = 0; i < count; i++) {
    const row = scores.row(i, classes);
    let ties = 0;
    for (let k = 0; k < classes; k++) if (row[k] == row[winners[i]]) tied[ties++] = k;
    if (ties > 1) winners[i] = nearestClass(rows, tied, ties, points.row(i, rows.columns), squares, least);
  }
  release(start);
}
