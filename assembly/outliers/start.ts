// Where the search for the bulk starts. Neither a seed nor the order of the rows has a say in it.
import { allocate, filled, mark, release } from "../core/arena";
import { Sample } from "../core/sample";
import { sortItems } from "../core/sort";
import { Doubles, Ints } from "../core/span";
import { areFinite } from "../linear/vector";
import { Columns } from "./columns";
import { dropFarClusters } from "./far-clusters";

/** Beyond any sum of squares of values that are not wild. */
const SET_BACK = 1e12;

/** Sorts a list of rows by their `distances`. Single precision keeps a change of units from reordering it. */
export function sortByDistance(list: Ints, count: i32, distances: Doubles): void {
  const start = mark();
  const items = allocate<u64>(count);
  for (let k = 0; k < count; k++) items[k] = (u64(reinterpret<u32>(f32(distances[list[k]]))) << 32) | u64(list[k]);
  sortItems(items, count, 0);
  for (let k = 0; k < count; k++) list[k] = i32(items[k]);
  release(start);
}

/** Writes each standardised row's sum of squares, with its cells in robust standard deviations. */
export function measureFromMedians(rows: Sample, columns: Columns, distances: Doubles): void {
  const sides = columns.sides;
  for (let i = 0; i < rows.rows; i++) {
    const row = rows.row(i);
    let sum = 0.0;
    for (let j = 0; j < rows.columns; j++) {
      const deviation = (2 * row[j]) / (sides[2 * j] + sides[2 * j + 1]);
      sum += isNaN(deviation) ? 1 : deviation * deviation;
    }
    distances[i] = sum;
  }
}

/** Puts the rows of far clusters behind all others. One that lies across a correlation may be near the medians. */
export function setBackFarClusters(rows: Sample, distances: Doubles): void {
  const start = mark();
  const complete = allocate<i32>(rows.rows);
  const penalties = filled<f64>(rows.rows, 0);
  let count = 0;
  for (let i = 0; i < rows.rows; i++) {
    if (!areFinite(rows.row(i), rows.columns)) continue;
    complete[count++] = i;
    penalties[i] = SET_BACK;
  }
  if (count > 2 * rows.columns + 3) {
    sortByDistance(complete, count, distances);
    const left = dropFarClusters(rows, complete, count, 0);
    for (let k = 0; k < left; k++) penalties[complete[k]] = 0;
    for (let i = 0; i < rows.rows; i++) distances[i] += penalties[i] * (1 + distances[i]);
  }
  release(start);
}
