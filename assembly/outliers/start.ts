// Where the search for the bulk starts. Neither a seed nor the order of the rows has a say in it.
import { allocate, mark, release, zeros } from "../core/arena";
import { Sample } from "../core/sample";
import { Doubles } from "../core/span";
import { sortByDistance } from "../linear/row-order";
import { areFinite } from "../linear/vector";
import { Columns } from "./columns";
import { dropFarClusters } from "./far-clusters";

/**
 * A suspect row's distance is raised by this many upper quartiles: past the ordinary rows, but not past those that are
 * far from the medians, since among tied rows the suspects may be good ones.
 */
const SET_BACK: f64 = 4;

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

/** Puts the rows of far clusters behind the ordinary ones. One that lies across a correlation may be near the medians. */
export function setBackFarClusters(rows: Sample, distances: Doubles): void {
  const start = mark();
  const complete = allocate<i32>(rows.rows);
  const isSuspect = zeros<u8>(rows.rows);
  let count = 0;
  for (let i = 0; i < rows.rows; i++) {
    if (!areFinite(rows.row(i), rows.columns)) continue;
    complete[count++] = i;
    isSuspect[i] = 1;
  }
  if (count > 2 * rows.columns + 3) {
    sortByDistance(complete, count, distances);
    const penalty = SET_BACK * distances[complete[count - 1 - count / 4]];
    const left = dropFarClusters(rows, complete, count);
    for (let k = 0; k < left; k++) isSuspect[complete[k]] = 0;
    for (let i = 0; i < rows.rows; i++) if (isSuspect[i]) distances[i] += penalty;
  }
  release(start);
}
