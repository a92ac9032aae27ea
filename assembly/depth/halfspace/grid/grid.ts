// A sample of short decimals as its distinct rows in whole numbers, whose signs need no tolerance.
import { allocate, create, mark, release, zeros } from "../../../core/arena";
import { EPSILON } from "../../../core/math";
import { Doubles, Ints } from "../../../core/span";
import { Cloud } from "../../ties/cloud";
import { areCodesBeyond, hasCodesOnCoarseGrid, mayHaveCodes } from "./codes";
import { EXACT_LIMIT } from "./integers";

/** Decimals are short up to six places. */
const MOST_FACTOR: f64 = 1e6;
/** Values below this stay exact when they are multiplied by any factor. Only codes may be larger. */
const LARGEST_VALUE: f64 = EXACT_LIMIT / MOST_FACTOR;
/** With more digits than this, too many numbers are whole but for rounding by mere chance. */
const LONGEST_DECIMAL: f64 = 1e13;
/**
 * Every point costs a pass over the distinct rows. These many keep that near the time of the planar index, which makes
 * no such pass, and elsewhere keep their digits within some tens of megabytes.
 */
const MOST_PLANAR_ROWS = 1000;
const MOST_ROWS = 50000;

@unmanaged
export class Grid {
  rows: i32 = 0;
  columns: i32 = 0;
  /** The distinct rows, times `factor`, and how often each occurs. */
  count: i32 = 0;
  cells: Doubles;
  weights: Ints;
  /** The power of ten that makes every value whole. */
  factor: f64 = 1;
  /** Each column's largest absolute value, times `factor`. */
  largest: Doubles;

  @inline
  row(i: i32): Doubles {
    return this.cells.row(i, this.columns);
  }
}

/** The least of `factor` and its multiples by ten that makes a value whole but for rounding; infinite if it is too long. */
export function wholeFactor(value: f64, factor: f64): f64 {
  if (value == nearest(value)) return factor;
  for (; factor <= MOST_FACTOR && abs(value * factor) < LONGEST_DECIMAL; factor *= 10) {
    const scaled = value * factor;
    if (abs(scaled - nearest(scaled)) <= 4 * EPSILON * abs(scaled)) return factor;
  }
  return Infinity;
}

/** Null unless the sample needs a grid, by codes.ts, and can have one. */
export function prepareGrid(cloud: Cloud): Grid | null {
  const columns = cloud.columns;
  if (columns == 1 || !mayHaveCodes(cloud)) return null;
  const factor = commonFactor(cloud);
  if (factor == Infinity || !hasCodesOnCoarseGrid(cloud)) return null;

  const start = mark();
  const grid = create<Grid>();
  const most = min(cloud.rows, columns == 2 ? MOST_PLANAR_ROWS : MOST_ROWS);
  grid.columns = columns;
  grid.rows = cloud.rows;
  grid.factor = factor;
  grid.cells = allocate<f64>(most + 1, columns);
  grid.weights = zeros<i32>(most + 1);
  grid.largest = allocate<f64>(columns);
  for (let j = 0; j < columns; j++)
    grid.largest[j] = (max(-cloud.lowest[j], cloud.highest[j]) / cloud.scales[j]) * factor;
  keepDistinctRows(cloud, grid, most);
  if (grid.count <= most) return grid;
  release(start);
  return null;
}

/** The `wholeFactor` of all the values; infinite too if it could round any but codes. */
function commonFactor(cloud: Cloud): f64 {
  let factor = 1.0;
  for (let j = 0; j < cloud.columns; j++) {
    const column = cloud.column(j);
    const perScale = 1 / cloud.scales[j];
    for (let i = 0; i < cloud.rows && factor < Infinity; i++) factor = wholeFactor(column[i] * perScale, factor);
    if (factor == Infinity || !areCodesBeyond(cloud, j, 0, LARGEST_VALUE * cloud.scales[j])) return Infinity;
  }
  return factor;
}

/** Stops once there are more than `most`. */
function keepDistinctRows(cloud: Cloud, grid: Grid, most: i32): void {
  const start = mark();
  const columns = cloud.columns;
  // A hash table of the distinct rows' numbers, plus 1.
  const slotBits = 33 - clz(most);
  const slots = zeros<i32>(1 << slotBits);
  for (let i = 0; i < cloud.rows && grid.count <= most; i++) {
    const row = grid.row(grid.count);
    let hash: u64 = 0;
    for (let j = 0; j < columns; j++) {
      // Adding 0 turns −0 into 0. The multiplier is Knuth's, 2⁶⁴ over the golden ratio.
      row[j] = nearest((cloud.column(j)[i] / cloud.scales[j]) * grid.factor) + 0;
      hash = rotl(hash ^ reinterpret<u64>(row[j]), 32) * ((u64(0x9e3779b9) << 32) | 0x7f4a7c15);
    }
    let slot = i32(hash >> (64 - slotBits));
    while (slots[slot] != 0 && !areEqual(grid.row(slots[slot] - 1), row, columns))
      slot = (slot + 1) & ((1 << slotBits) - 1);
    if (slots[slot] == 0) slots[slot] = ++grid.count;
    grid.weights[slots[slot] - 1]++;
  }
  release(start);
}

function areEqual(a: Doubles, b: Doubles, size: i32): bool {
  for (let j = 0; j < size; j++) if (a[j] != b[j]) return false;
  return true;
}
