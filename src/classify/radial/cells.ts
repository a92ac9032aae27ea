// A centre at every one of many rows. They are cut into cells (assembly/classify/radial/cells.ts), and each cell is
// fitted by itself, so that time grows only as the rows do.
import { kernels } from "../../engine/instance.js";
import { copyDoubles, copySample, doubles, ints, readDoubles, readInts, withScratch } from "../../engine/memory.js";
import { joined } from "../../input/lists.js";
import { takeRows } from "../../input/points.js";
import { putRows } from "../../model/scoring.js";
import { type Basis, withBandwidth } from "./basis.js";
import { chooseRidge, MOST_EXACT_ROWS, PILOT_ROWS, type Problem, type Solution, solve, someRows } from "./ridge.js";

/** Cells shrink as the rows grow, to keep the time level. Below this size they would lose too many neighbours. */
const FEWEST_CELL_ROWS = 1000;
/** The bandwidth and the ridge are learned in the cells at these places in the list, one in each half of the rows. */
const PILOT_PLACES = [0.25, 0.75];
/** The cells take no more rows than make so many numbers in the model, which is some 15 MB of JSON. */
const MOST_NUMBERS = 2e6;

export function solveInCells(basis: Basis, whole: Problem): Solution {
  const classes = whole.targets.columns;
  const count = Math.max(Math.floor(MOST_NUMBERS / (whole.rows.columns + classes)), MOST_EXACT_ROWS + 1);
  const problem = { ...someRows(whole, count, Math.max(whole.rows.rows - count, 0)), checked: whole.checked };
  const firstChecked = problem.rows.rows - problem.checked;
  const { planes, cells } = cutIntoCells(problem, basis);
  const checkedIn = (cell: Int32Array): Int32Array => cell.map((row) => row - firstChecked).filter((row) => row >= 0);
  const problemIn = (cell: Int32Array): Problem => ({
    rows: takeRows(problem.rows, cell),
    targets: takeRows(problem.targets, cell),
    checked: checkedIn(cell).length,
  });

  const pilots = PILOT_PLACES.map((place) => someRows(problemIn(cells[Math.floor(place * cells.length)]), PILOT_ROWS));
  // The wider cell sets the bandwidth, as the other may hold nothing but near copies.
  const [narrowed] = pilots
    .map(({ rows }) => withBandwidth({ ...basis, centers: rows.data }))
    .sort((a, b) => a.factors[0] - b.factors[0]);
  const { ridge } = chooseRidge(narrowed, pilots);

  const leftOut = new Float64Array(problem.checked * classes);
  const sums = cells.map((cell) => {
    const own = solve(narrowed, problemIn(cell), ridge);
    putRows(own.leftOut, checkedIn(cell), classes, leftOut);
    return own.sum;
  });
  const [centers, coefficients] = (["centers", "coefficients"] as const).map((key) =>
    joined(
      sums.map((sum) => sum[key]!),
      Float64Array,
    ),
  );
  return { sum: { ...narrowed, centers, coefficients, planes }, leftOut };
}

/** Each cell's rows keep their order, so that the checked ones come last. */
function cutIntoCells({ rows }: Problem, { factors }: Basis): { planes: Float64Array; cells: Int32Array[] } {
  // A cell's time grows as the cube of its rows.
  const size = Math.max(MOST_EXACT_ROWS * Math.sqrt(MOST_EXACT_ROWS / rows.rows), FEWEST_CELL_ROWS);
  const count = Math.ceil(rows.rows / size);
  const width = rows.columns + 1;
  return withScratch(() => {
    const [planes, order, ends] = [doubles((count - 1) * width), ints(rows.rows), ints(count)];
    kernels().cutIntoCells(
      copySample(rows),
      copyDoubles(factors),
      kernels().sampleOf(planes, count - 1, width),
      order,
      ends,
    );
    const [all, bounds] = [readInts(order, rows.rows), [0, ...readInts(ends, count)]];
    return {
      planes: readDoubles(planes, (count - 1) * width),
      cells: bounds.slice(1).map((end, c) => all.subarray(bounds[c], end)),
    };
  });
}
