// Exact halfspace depth in a grid, whose steps are divided for each point until that is whole too.
import { allocate, mark, release, zeros } from "../../../core/arena";
import { binaryScale } from "../../../core/math";
import { Doubles, Ints } from "../../../core/span";
import { directionToUnits } from "../../ties/cloud";
import { MOST_FACTOR, wholeFactor } from "../../ties/decimals";
import { Vectors } from "../../ties/vectors";
import { Extreme } from "../extremes";
import { mergeLines } from "../problem";
import { Arrangement } from "./arrangement";
import { Grid } from "./grid";
import { roomFor } from "./integers";
import { lightestCone, UNSOLVED } from "./search";

/** Products of two coordinates below this are exact, so `mergeLines` needs no tolerance for them. */
const SHORT = f64(1 << 26);
/** A point that is computed from tied rows, such as their median, is a fraction with a denominator below this. */
const MOST_DENOMINATOR: f64 = 1000;
/** An unrounded column's spread is cut into about so many steps, which are finer than the tie rule's 2⁻⁴⁰. */
const FINE_STEPS = f64(u64(1) << 44);
/** In so few columns the tie rule is quick on any data, so it keeps the points, such as a region's vertices, that need it. */
const MOST_COLUMNS_FOR_TIE_RULE = 3;

/** Overwrites the depth of each point that the grid can solve. */
export function correctDepthsInGrid(grid: Grid, points: Doubles, count: i32, depths: Doubles): void {
  const start = mark();
  const direction = allocate<f64>(grid.cloud.columns);
  for (let i = 0; i < count; i++) {
    const fewest = fewestInGrid(grid, points.row(i, grid.cloud.columns), 0, direction);
    if (fewest != UNSOLVED) depths[i] = f64(fewest) / f64(grid.cloud.rows);
  }
  release(start);
}

/** The fewest rows in a halfspace through the point, or at most `slack` more, and its unit direction; or `UNSOLVED`. */
export function fewestInGrid(grid: Grid, point: Doubles, slack: i32, direction: Doubles): i32 {
  const size = grid.cloud.columns;
  let unrounded = grid.unrounded;
  let parts = 1.0;
  for (let j = 0; j < size; j++) {
    if ((unrounded >> j) & 1) continue;
    const more = parts * denominator(grid.inSteps(point[j], j) * parts, grid.error(point[j], j) * parts);
    if (more <= MOST_FACTOR) parts = more;
    else if (size <= MOST_COLUMNS_FOR_TIE_RULE) return UNSOLVED;
    else unrounded |= 1 << j;
  }

  const start = mark();
  const query = allocate<f64>(size);
  const factors = allocate<f64>(size);
  const rows = zeroVectors(grid.count, size);
  let largestDeterminant = 1.0;
  for (let j = 0; j < size; j++) {
    const spread = max(grid.spread(j) * grid.factors[j], 1);
    const finer = (unrounded >> j) & 1 ? parts * max(binaryScale(spread / FINE_STEPS), 1) : parts;
    const values = rows.values(j);
    let largest = 0.0;
    for (let i = 0; i < grid.count; i++) largest = max(largest, abs((values[i] = nearest(grid.cells[i * size + j] * finer))));
    query[j] = nearest(grid.inSteps(point[j], j) * finer);
    factors[j] = grid.factors[j] * finer;
    largestDeterminant *= f64(j + 1) * (1 + largest + abs(query[j]));
  }
  const fewest =
    largestDeterminant < Infinity
      ? lightestAround(query, rows, grid.weights, roomFor(largestDeterminant), slack, direction)
      : UNSOLVED;
  directionToUnits(direction, factors, size);
  release(start);
  return fewest;
}

/** A small number that makes a value whole, to within its error; infinite if there is none. */
function denominator(value: f64, error: f64): f64 {
  for (let parts = 1.0; parts < MOST_DENOMINATOR; parts++) {
    if (abs(value * parts - nearest(value * parts)) <= error * parts) return parts;
  }
  return wholeFactor(value, 1);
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
