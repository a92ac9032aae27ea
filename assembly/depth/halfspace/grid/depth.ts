// Exact halfspace depth in a grid, whose steps are divided for each point until that is whole too.
import { allocate, filled, mark, release, zeros } from "../../../core/arena";
import { binaryScale } from "../../../core/math";
import { Doubles, Ints } from "../../../core/span";
import { addScaled } from "../../../linear/vector";
import { MOST_FACTOR, wholeFactor } from "../../ties/decimals";
import { Vectors } from "../../ties/vectors";
import { Extreme } from "../extremes";
import { mergeLines } from "../problem";
import { Arrangement } from "./arrangement";
import { Grid } from "./grid";
import { roomFor } from "./integers";
import { lightestCone, UNSOLVED } from "./search";
import { Steps } from "./steps";

/** Products of two coordinates below this are exact, so `mergeLines` needs no tolerance for them. */
const SHORT = f64(1 << 26);
/** A point that is computed from tied rows, such as their median, is a fraction with a denominator below this. */
const MOST_DENOMINATOR: f64 = 1000;
/** An unrounded column's spread is cut into about so many steps, which are finer than the tie rule's 2⁻⁴⁰. */
const FINE_STEPS = f64(u64(1) << 44);
/** A computed point, such as a region's vertex, needs the tie rule's tolerance. In so few columns that is quick on any data. */
const MOST_COLUMNS_FOR_TIE_RULE = 3;

/**
 * The fewest rows in a halfspace through the point, or at most `slack` more, and its direction; or `UNSOLVED`. The point
 * and the direction are in the cloud's units.
 */
export function fewestInGrid(grid: Grid, point: Doubles, slack: i32, direction: Doubles): i32 {
  const steps = grid.steps;
  const size = steps.cloud.columns;
  let unrounded = steps.unrounded;
  let parts = 1.0;
  for (let j = 0; j < size; j++) {
    if ((unrounded >> j) & 1) continue;
    const value = steps.count(point, j);
    const more = parts * denominator(value * parts, steps.error * parts);
    if (more <= MOST_FACTOR) parts = more;
    else if (size <= MOST_COLUMNS_FOR_TIE_RULE) return UNSOLVED;
    else unrounded |= 1 << j;
  }

  const start = mark();
  const query = allocate<f64>(size);
  const factors = allocate<f64>(size);
  const rows = Vectors.zeros(grid.count, size);
  for (let j = 0; j < size; j++) {
    const factor = (factors[j] = parts * ((unrounded >> j) & 1 ? fineFactor(steps, j) : 1));
    for (let i = 0; i < grid.count; i++) rows.values(j)[i] = nearest(grid.cells[i * size + j] * factor);
    query[j] = nearest(steps.count(point, j) * factor);
  }
  const inSteps = zeros<f64>(size);
  const fewest = lightestAround(query, rows, grid.weights, slack, inSteps);
  direction.clear(size);
  for (let j = 0; j < size; j++) addScaled(direction, inSteps[j] * factors[j], steps.weights.row(j, size), size);
  release(start);
  return fewest;
}

/** The fewest of the vectors sign · (row, 1) in a halfspace, with a sign for each of the cloud's rows; or `UNSOLVED`. */
export function fewestSignedInGrid(grid: Grid, signs: Ints): i32 {
  const start = mark();
  const steps = grid.steps;
  const count = steps.cloud.rows;
  const size = steps.cloud.columns;
  const rows = Vectors.zeros(count, size + 1);
  for (let j = 0; j <= size; j++) {
    const factor = (steps.unrounded >> j) & 1 ? fineFactor(steps, j) : 1;
    for (let i = 0; i < count; i++) {
      rows.values(j)[i] = f64(signs[i]) * (j < size ? nearest(grid.cells[grid.kinds[i] * size + j] * factor) : 1);
    }
  }
  const fewest = lightestAround(zeros<f64>(size + 1), rows, filled<i32>(count, 1), 0, allocate<f64>(size + 1));
  release(start);
  return fewest;
}

/** The power of two that cuts the spread of coordinate j into `FINE_STEPS`. A cloud's spreads are near 1. @noinline */
function fineFactor(steps: Steps, j: i32): f64 {
  return max(binaryScale(steps.weights[j * steps.cloud.columns + j] / FINE_STEPS), 1);
}

/** A small number that makes a value whole, to within its error; infinite if there is none. */
function denominator(value: f64, error: f64): f64 {
  for (let parts = 1.0; parts < MOST_DENOMINATOR; parts++) {
    if (abs(value * parts - nearest(value * parts)) <= error * parts) return parts;
  }
  return wholeFactor(value, 1);
}

/** `fewestInGrid` for whole numbers. It overwrites the query. */
function lightestAround(query: Doubles, rows: Vectors, weights: Ints, slack: i32, direction: Doubles): i32 {
  const size = rows.size;
  const offsets = rows.copy();
  let largestDeterminant = 1.0;
  for (let j = 0; j < size; j++) {
    let largest = 1.0;
    for (let i = 0; i < rows.count; i++) largest = max(largest, abs((offsets.values(j)[i] -= query[j])));
    largestDeterminant *= f64(j + 1) * largest;
  }
  if (!(largestDeterminant < Infinity)) return UNSOLVED;
  const extreme = Extreme.find(offsets);
  if (!extreme)
    return lightestCone(arrange(query, rows, offsets, weights, roomFor(largestDeterminant)), slack, direction);

  const levelWeights = allocate<i32>(extreme.count);
  for (let i = 0; i < extreme.count; i++) levelWeights[i] = weights[extreme.level[i]];
  query.from(extreme.column).copy(query.from(extreme.column + 1), size - 1 - extreme.column);
  const lightest =
    extreme.count > 0 ? lightestAround(query, extreme.reduce(rows), levelWeights, slack, extreme.toward) : 0;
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
