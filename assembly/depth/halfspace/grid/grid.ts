// A sample as its distinct rows, in coordinates that make its coarse columns whole numbers.
import { allocate, create, mark, release, zeros } from "../../../core/arena";
import { distinctRows } from "../../../core/distinct";
import { Doubles, Ints } from "../../../core/span";
import { Cloud } from "../../ties/cloud";
import { hasCodesOnCoarseGrid } from "./codes";
import { Steps } from "./steps";

/**
 * Every point costs a pass over the distinct rows. These many keep that near the time of the planar index, which makes
 * no such pass, and elsewhere keep their digits within some tens of megabytes.
 */
const MOST_PLANAR_ROWS = 1000;
const MOST_ROWS = 50000;

@unmanaged
export class Grid {
  steps: Steps;
  /** The distinct rows' coordinates, how often each occurs, and which of them each row is. */
  count: i32 = 0;
  cells: Doubles;
  weights: Ints;
  kinds: Ints;
}

/** Null unless the sample needs a grid, by codes.ts, and can have one. */
export function prepareGrid(cloud: Cloud): Grid | null {
  const rows = cloud.rows;
  const columns = cloud.columns;
  if (!hasCodesOnCoarseGrid(cloud)) return null;

  const start = mark();
  const grid = create<Grid>();
  const steps = (grid.steps = Steps.create(cloud));
  const cells = (grid.cells = allocate<f64>(rows, columns));
  grid.weights = zeros<i32>(rows);
  grid.kinds = allocate<i32>(rows);
  const scratch = mark();
  steps.countRows(cells);
  if (steps.unrounded != 0) {
    steps.replaceDependentColumns();
    steps.countRows(cells);
  }
  const firsts = allocate<i32>(rows);
  grid.count = distinctRows(cells, rows, columns, firsts, grid.kinds);
  for (let i = 0; i < rows; i++) grid.weights[grid.kinds[i]]++;
  for (let k = 0; k < grid.count; k++) cells.row(k, columns).copy(cells.row(firsts[k], columns), columns);
  const fits = grid.count <= (columns == 2 ? MOST_PLANAR_ROWS : MOST_ROWS);
  release(fits ? scratch : start);
  return fits ? grid : null;
}
