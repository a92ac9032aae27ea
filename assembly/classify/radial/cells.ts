// Cuts many rows into cells of equal size, each small enough for a centre at every row, in O(n·d·log n).
//
// A run of cells is halved by a plane across the direction in which its rows spread most, and so on down. The plane
// between cells c and c + 1 is row c of a table:   | a slope for each column | the height of the plane |
import { allocate, mark, release, zeros } from "../../core/arena";
import { Sample } from "../../core/sample";
import { Doubles, Ints } from "../../core/span";
import { PANEL, panelCount } from "../../linear/panels";
import { addScaled, dot, normalize } from "../../linear/vector";
import { splitAtRank } from "../tree";

/** So many pairs of rows, and rounds of the power method, come near enough to the widest direction. */
const SAMPLED_PAIRS = 250;
const POWER_ROUNDS = 4;

export function firstPanelOf(cell: i32, cells: i32, panels: i32): i32 {
  return i32((i64(cell) * panels) / cells);
}

/** The cell that a point lies in. */
export function cellOf(planes: Sample, point: Doubles): i32 {
  const columns = planes.columns - 1;
  let first = 0;
  for (let end = planes.rows + 1; end - first > 1;) {
    const middle = (first + end) / 2;
    const plane = planes.row(middle - 1);
    if (dot(plane, point, columns) < plane[columns]) end = middle;
    else first = middle;
  }
  return first;
}

/** Writes the planes, the rows' numbers cell by cell and rising within each, and where each cell ends among those. */
export function cutIntoCells(sample: Sample, scales: Doubles, planes: Sample, order: Ints, ends: Ints): void {
  const cells = planes.rows + 1;
  for (let i = 0; i < sample.rows; i++) order[i] = i;
  for (let c = 0; c < cells; c++)
    ends[c] = min(firstPanelOf(c + 1, cells, panelCount(sample.rows)) * PANEL, sample.rows);
  halve(sample, scales, planes, order, ends, 0, cells);
}

function halve(sample: Sample, scales: Doubles, planes: Sample, order: Ints, ends: Ints, first: i32, end: i32): void {
  if (end - first < 2) return;
  const start = mark();
  const columns = sample.columns;
  const middle = (first + end) / 2;
  const before = first > 0 ? ends[first - 1] : 0;
  const rows = order.from(before);
  const count = ends[end - 1] - before;
  const plane = planes.row(middle - 1);
  widestDirection(sample, scales, rows, count, plane);
  const heights = allocate<f64>(count);
  for (let i = 0; i < count; i++) heights[i] = dot(plane, sample.row(rows[i]), columns);
  plane[columns] = splitAtRank(rows, heights, count, ends[middle - 1] - before);
  release(start);
  halve(sample, scales, planes, order, ends, first, middle);
  halve(sample, scales, planes, order, ends, middle, end);
}

/** The first principal component of the scaled gaps between some rows, as slopes on the rows before scaling. */
function widestDirection(sample: Sample, scales: Doubles, rows: Ints, count: i32, direction: Doubles): void {
  const columns = sample.columns;
  const gaps = allocate<f64>(SAMPLED_PAIRS, columns);
  const next = zeros<f64>(columns);
  for (let i = 0; i < SAMPLED_PAIRS; i++) {
    const place = (i * count) / (2 * SAMPLED_PAIRS);
    const one = sample.row(rows[place]);
    const other = sample.row(rows[place + count / 2]);
    for (let j = 0; j < columns; j++) next[j] += gaps[i * columns + j] = (one[j] - other[j]) * scales[j];
  }
  for (let round = 0; round < POWER_ROUNDS; round++) {
    direction.copy(next, columns);
    next.clear(columns);
    for (let i = 0; i < SAMPLED_PAIRS; i++)
      addScaled(next, dot(gaps.row(i, columns), direction, columns), gaps.row(i, columns), columns);
    normalize(next, columns);
  }
  for (let j = 0; j < columns; j++) direction[j] = next[j] * scales[j];
}
