// Exact halfspace depth in a grid, for a point that is made of short decimals too.
import { allocate, mark, release, zeros } from "../../../core/arena";
import { Doubles, Ints } from "../../../core/span";
import { normalize } from "../../../linear/vector";
import { Vectors } from "../../ties/vectors";
import { Extreme } from "../extremes";
import { mergeLines } from "../problem";
import { Arrangement } from "./arrangement";
import { Grid, wholeFactor } from "./grid";
import { roomFor } from "./integers";
import { lightestCone, UNSOLVED } from "./search";

/** Products of two coordinates below this are exact, so `mergeLines` needs no tolerance for them. */
const SHORT = f64(1 << 26);

/** Overwrites the depth of each point that the grid can solve. */
export function correctDepthsInGrid(grid: Grid, points: Doubles, count: i32, depths: Doubles): void {
  const start = mark();
  const direction = allocate<f64>(grid.columns);
  for (let i = 0; i < count; i++) {
    const fewest = fewestInGrid(grid, points.row(i, grid.columns), 0, direction);
    if (fewest != UNSOLVED) depths[i] = f64(fewest) / f64(grid.rows);
  }
  release(start);
}

/** The fewest rows in a halfspace through the point, or at most `slack` more, and its unit direction; or `UNSOLVED`. */
export function fewestInGrid(grid: Grid, point: Doubles, slack: i32, direction: Doubles): i32 {
  const size = grid.columns;
  let factor = grid.factor;
  for (let j = 0; j < size; j++) factor = wholeFactor(point[j], factor);
  if (factor == Infinity) return UNSOLVED;

  const start = mark();
  const finer = factor / grid.factor;
  const query = allocate<f64>(size);
  const rows = zeroVectors(grid.count, size);
  let largestDeterminant = 1.0;
  for (let j = 0; j < size; j++) {
    // A huge code is rounded by each product, so the point's goes through the same two as the rows'.
    const own = wholeFactor(point[j], grid.factor);
    query[j] = nearest(point[j] * own) * (factor / own);
    for (let i = 0; i < grid.count; i++) rows.values(j)[i] = grid.row(i)[j] * finer;
    largestDeterminant *= f64(j + 1) * (1 + finer * grid.largest[j] + abs(query[j]));
  }
  const fewest =
    largestDeterminant < Infinity
      ? lightestAround(query, rows, grid.weights, roomFor(largestDeterminant), slack, direction)
      : UNSOLVED;
  normalize(direction, size);
  release(start);
  return fewest;
}

/** `fewestInGrid` for whole numbers. `room` holds any determinant of their offsets. It overwrites the query. */
function lightestAround(query: Doubles, rows: Vectors, weights: Ints, room: i32, slack: i32, direction: Doubles): i32 {
  const size = rows.size;
  const offsets = rows.copy();
  for (let j = 0; j < size; j++) for (let i = 0; i < rows.count; i++) offsets.values(j)[i] -= query[j];
  const extreme = Extreme.find(offsets);
  if (!extreme) return lightestCone(arrange(query, rows, offsets, weights, room), slack, direction);

  const levelWeights = allocate<i32>(extreme.count);
  for (let i = 0; i < extreme.count; i++) levelWeights[i] = weights[extreme.level[i]];
  query.from(extreme.column).copy(query.from(extreme.column + 1), size - 1 - extreme.column);
  const lightest =
    extreme.count > 0 ? lightestAround(query, extreme.reduce(rows), levelWeights, room, slack, extreme.toward) : 0;
  extreme.writeDirection(direction);
  return lightest;
}

/** The arrangement of the vectors from the query to the rows, with the short ones merged by line. `offsets` are rounded. */
function arrange(query: Doubles, rows: Vectors, offsets: Vectors, weights: Ints, room: i32): Arrangement {
  const size = rows.size;
  const arrangement = Arrangement.create(rows.count, size, room);
  const shortRows = allocate<i32>(rows.count);
  const shortWeights = allocate<i32>(rows.count);
  const point = allocate<f64>(size);
  let count = 0;
  for (let i = 0; i < rows.count; i++) {
    let length = 0.0;
    for (let j = 0; j < size; j++) length = max(length, abs(offsets.values(j)[i]));
    if (length < SHORT) {
      shortRows[count] = i;
      shortWeights[count++] = weights[i];
    } else {
      rows.row(i, point);
      arrangement.add(point, query, weights[i]);
    }
  }
  const merged = mergeLines(offsets.choose(shortRows, count), shortWeights);
  const origin = zeros<f64>(size);
  for (let i = 0; i < merged.vectors.count; i++) {
    merged.vectors.row(i, point);
    arrangement.add(point, origin, merged.weights[i]);
  }
  arrangement.baseWeight = merged.baseWeight;
  return arrangement;
}

/** Their errors stay zero. */
function zeroVectors(count: i32, size: i32): Vectors {
  const vectors = Vectors.create(count, size);
  vectors.cells.clear(2 * size * vectors.stride);
  return vectors;
}
