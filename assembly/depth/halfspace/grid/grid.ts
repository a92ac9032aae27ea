// A sample as its distinct rows, counted in steps that make its coarse columns whole numbers.
//
// The columns of short decimals share one step, a power of ten, so that a huge code is rounded alike in all of them. Any
// other column is counted from its middle value, in steps of the distance to the next one. That makes ratings whole again
// in any units, such as thirds or z-scores. What is still not whole is unrounded, and depth.ts keeps its leading bits.
import { allocate, create, mark, release, zeros } from "../../../core/arena";
import { distinctRows } from "../../../core/distinct";
import { selectRank } from "../../../core/select";
import { Doubles, Ints } from "../../../core/span";
import { Cloud, NEAR_CENTER } from "../../ties/cloud";
import { columnFactor } from "../../ties/decimals";
import { redundantColumns } from "../../ties/elimination";
import { offsetError } from "../../ties/rule";
import { Vectors } from "../../ties/vectors";
import { areCodesBeyond, hasCodesOnCoarseGrid, mayHaveCodes } from "./codes";
import { EXACT_LIMIT } from "./integers";

/**
 * Every point costs a pass over the distinct rows. These many keep that near the time of the planar index, which makes
 * no such pass, and elsewhere keep their digits within some tens of megabytes.
 */
const MOST_PLANAR_ROWS = 1000;
const MOST_ROWS = 50000;
/** The step has an error too, which grows with the count of steps. This many of a value's own errors cover both. */
const STEP_ERRORS: f64 = 4;

@unmanaged
export class Grid {
  cloud: Cloud;
  /** The distinct rows in steps, and how often each occurs. */
  count: i32 = 0;
  cells: Doubles;
  weights: Ints;
  /** By column, in the user's units: the value that is counted from, and the steps in a unit. */
  origins: Doubles;
  factors: Doubles;
  /** A bit for each column that is not whole in those steps. */
  unrounded: i32 = 0;

  /** A column's spread, in the user's units. */
  spread(j: i32): f64 {
    return this.cloud.spreads[j] / this.cloud.scales[j];
  }

  /** How far rounding may have moved a value of column j, in steps. */
  error(value: f64, j: i32): f64 {
    return STEP_ERRORS * offsetError(value, this.origins[j], this.spread(j)) * this.factors[j];
  }

  /** A value of column j in steps: a whole number, if it is one but for rounding. */
  inSteps(value: f64, j: i32): f64 {
    const steps = (value - this.origins[j]) * this.factors[j];
    // Adding 0 turns −0 into 0, so that equal rows have equal bits.
    return (abs(steps - nearest(steps)) <= this.error(value, j) ? nearest(steps) : steps) + 0;
  }
}

/** Null unless the sample needs a grid, by codes.ts, and can have one. */
export function prepareGrid(cloud: Cloud): Grid | null {
  const rows = cloud.rows;
  const columns = cloud.columns;
  if (columns == 1 || !mayHaveCodes(cloud) || !hasCodesOnCoarseGrid(cloud)) return null;

  const start = mark();
  const grid = create<Grid>();
  const cells = (grid.cells = allocate<f64>(rows, columns));
  grid.cloud = cloud;
  grid.weights = zeros<i32>(rows);
  for (let i = 0; i < rows * columns; i++) cells[i] = cloud.column(i % columns)[i / columns] / cloud.scales[i % columns];
  chooseSteps(grid);
  for (let i = 0; i < rows * columns; i++) {
    cells[i] = grid.inSteps(cells[i], i % columns);
    if (cells[i] != nearest(cells[i])) grid.unrounded |= 1 << (i % columns);
  }

  const scratch = mark();
  const firsts = allocate<i32>(rows);
  const kinds = allocate<i32>(rows);
  grid.count = distinctRows(cells, rows, columns, firsts, kinds);
  for (let i = 0; i < rows; i++) grid.weights[kinds[i]]++;
  for (let k = 0; k < grid.count; k++) cells.row(k, columns).copy(cells.row(firsts[k], columns), columns);
  const isUsable = grid.count <= (columns == 2 ? MOST_PLANAR_ROWS : MOST_ROWS) && !hasUnroundedRelation(grid);
  release(isUsable ? scratch : start);
  return isUsable ? grid : null;
}

/** Sets `origins` and `factors`, while the cells are in the user's units. */
function chooseSteps(grid: Grid): void {
  const cloud = grid.cloud;
  const rows = cloud.rows;
  const columns = cloud.columns;
  grid.origins = zeros<f64>(columns);
  grid.factors = zeros<f64>(columns);
  const start = mark();
  const values = allocate<f64>(rows);
  let common = 1.0;
  for (let j = 0; j < columns; j++) {
    const factor = columnFactor(grid.cells.from(j), rows, columns, common);
    if (factor < Infinity && areCodesBeyond(cloud, j, 0, EXACT_LIMIT * cloud.scales[j])) {
      common = factor;
      continue;
    }
    values.copy(cloud.column(j), rows);
    const origin = selectRank(values, rows, rows / 2);
    let step = max(cloud.highest[j] - cloud.lowest[j], 1);
    for (let i = 0; i < rows; i++) if (cloud.compare(values[i], origin, j) != 0) step = min(step, abs(values[i] - origin));
    grid.origins[j] = origin / cloud.scales[j];
    grid.factors[j] = cloud.scales[j] / step;
  }
  for (let j = 0; j < columns; j++) if (grid.factors[j] == 0) grid.factors[j] = common;
  release(start);
}

/**
 * Whether an unrounded column, such as a total, follows from the others in the rows without codes. Only the tie rule
 * sees that through the rounding.
 */
function hasUnroundedRelation(grid: Grid): bool {
  if (grid.unrounded == 0) return false;
  const cloud = grid.cloud;
  const center = cloud.medians();
  const ordinary = zeros<i32>(cloud.rows);
  let count = 0;
  for (let i = 0; i < cloud.rows; i++) if (cloud.remoteness(i, center) == NEAR_CENTER) ordinary[count++] = i;
  let offsets = Vectors.create(count, cloud.columns);
  cloud.row(ordinary[0], center);
  cloud.chosenOffsets(center, ordinary, count, offsets);
  const redundant = allocate<i32>(cloud.columns);
  const relations = redundantColumns(offsets, redundant);
  for (let j = cloud.columns - 1; j >= 0; j--) if ((grid.unrounded >> j) & 1) offsets = offsets.withoutColumn(j);
  return relations > redundantColumns(offsets, redundant);
}
