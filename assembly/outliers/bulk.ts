// Fits an ellipsoid to the three quarters of the rows that lie nearest to it, by the MCD's concentration steps.
//
// The steps start from the rows nearest to the columns' medians, but for far clusters (start.ts). Each group keeps three
// quarters of its own rows. Tied columns get their noise added, so the fit cannot collapse onto one of their values,
// and gaps are filled again at each step, as in the EM algorithm. A step costs O(n · d · width).
import { allocate, mark, release, zeros } from "../core/arena";
import { Sample, sampleOf } from "../core/sample";
import { median, quantile } from "../core/select";
import { Doubles, Ints } from "../core/span";
import { medianDeviation } from "../linear/columns";
import { copyCells, whitenChosen } from "../linear/subsets";
import { addScaled, areFinite, dot, scale } from "../linear/vector";
import { Columns } from "./columns";
import { Ellipsoid } from "./ellipsoid";
import { deletedSquare } from "./hotelling";
import { NO_GROUP } from "./groups";
import { measureFromMedians, setBackFarClusters } from "./start";

const KEPT_SHARE = 0.75;
/** Later steps trade only a few rows at the edge. */
const STEPS = 4;
/** Every column is blurred by this much, in units of its scale, so that rounding does not break an exact relation. */
const LEAST_NOISE = 1e-9;
/** The same as a share of the column's size, for values that were written with 15 digits. */
const ROUNDING_OF_SIZE = 1e-14;
/** With this many complete rows for each column, the first step rests on them alone. */
const COMPLETE_ROWS_PER_COLUMN = 3;
/** A residual is flat if half of the rows lie within this many of its standard deviations; at the normal, 0.67. */
const FLAT = 0.4;
/** A flat residual is widened to no more than this share of its column's scale. */
const WIDEST_RESIDUAL = 0.25;

/** Lists the nearest three quarters of each group, and whatever other rows are as near. Returns their number. */
function chooseNearest(distances: Doubles, rows: i32, labels: Ints, groups: i32, chosen: Ints): i32 {
  const start = mark();
  const values = allocate<f64>(rows);
  const limits = zeros<f64>(groups + 1).from(1);
  for (let group = groups > 0 ? 0 : NO_GROUP; group < groups; group++) {
    let size = 0;
    for (let i = 0; i < rows; i++) if (labels[i] == group) values[size++] = distances[i];
    // Rows that are level but for rounding go together.
    limits[group] = quantile(values, size, KEPT_SHARE) * (1 + 1e-6);
    limits[NO_GROUP] = max(limits[NO_GROUP], limits[group]);
  }
  let count = 0;
  for (let i = 0; i < rows; i++) if (distances[i] <= limits[labels[i]]) chosen[count++] = i;
  release(start);
  return count;
}

/**
 * Rounded parts add up to their total exactly in most rows, and miss it by a digit in the others. Where a relation is
 * flat like that, it is widened until nine rows in ten lie within two standard deviations of it.
 */
function widenFlatResiduals(ellipsoid: Ellipsoid, first: i32, cells: Doubles, rows: i32, noises: Doubles): void {
  const start = mark();
  const size = ellipsoid.sizeAt(first);
  const residuals = allocate<f64>(rows + 1);
  for (let j = 1; j < size; j++) {
    const weights = ellipsoid.whitenerAt(first).row(j, size);
    if (noises[j] > 0 || weights[j] * WIDEST_RESIDUAL <= 1) continue;
    for (let i = 0; i < rows; i++) residuals[i] = dot(weights, cells.row(i, size), j + 1);
    if (medianDeviation(residuals, rows, median(residuals, rows)) > FLAT) continue;
    const widening = min(quantile(residuals, rows, 0.9) / 2, weights[j] * WIDEST_RESIDUAL);
    if (widening > 1) scale(weights, 1 / widening, j + 1);
  }
  release(start);
}

/**
 * Lists the chosen rows to fit a block on, and returns their number. Only the first step meets gaps. It takes the complete
 * rows if there are enough, and otherwise fills the gaps with the medians.
 */
function listFittedRows(block: Sample, chosen: Ints, count: i32, fitted: Ints): i32 {
  const cells = block.data;
  const size = block.columns;
  let found = 0;
  for (let k = 0; k < count; k++) if (areFinite(block.row(chosen[k]), size)) fitted[found++] = chosen[k];
  if (found > COMPLETE_ROWS_PER_COLUMN * size) return found;
  for (let cell = 0; cell < block.rows * size; cell++) if (isNaN(cells[cell])) cells[cell] = 0;
  fitted.copy(chosen, count);
  return count;
}

/**
 * Fits `ellipsoid` to standardised rows in the `groups` that `labels` give. Writes each row's squared distance from the
 * fit without it, and the rows with their gaps filled.
 */
export function fitBulk(
  rows: Sample,
  columns: Columns,
  noises: Doubles,
  labels: Ints,
  groups: i32,
  ellipsoid: Ellipsoid,
  squares: Doubles,
  completed: Doubles,
): void {
  const start = mark();
  const total = rows.rows;
  const width = ellipsoid.width;
  const chosen = allocate<i32>(total);
  const complete = allocate<i32>(total);
  const cells = allocate<f64>(total, width);
  const part = allocate<f64>(total);
  const blurs = allocate<f64>(width);
  const covariance = allocate<f64>(width, width);
  const hasGaps = !areFinite(rows.data, total * rows.columns);
  measureFromMedians(rows, columns, squares);
  if (groups == 0 && width == rows.columns) setBackFarClusters(rows, squares);
  for (let step = 0; step < STEPS; step++) {
    const count = chooseNearest(squares, total, labels, groups, chosen);
    squares.clear(total);
    for (let first = 0; first < rows.columns; first += width) {
      const size = ellipsoid.sizeAt(first);
      for (let j = 0, column = first; j < size; j++, column++) {
        const rounding = (ROUNDING_OF_SIZE * abs(columns.centers[column])) / columns.scales[column];
        blurs[j] = max(noises[column], max(LEAST_NOISE, rounding));
        if (step == 0 || !hasGaps) continue;
        // A filled cell lacks the variance that the other columns leave unexplained.
        let gaps = 0;
        for (let k = 0; k < count; k++) gaps += i32(isNaN(rows.row(chosen[k])[column]));
        blurs[j] = sqrt(blurs[j] * blurs[j] + f64(gaps) / f64(count) / max(ellipsoid.precisionOf(column), 1));
      }
      const block = sampleOf(cells, total, size);
      copyCells((step == 0 ? rows.data : completed).from(first), rows.columns, total, size, cells, size);
      const fitted = listFittedRows(block, chosen, count, complete);
      whitenChosen(
        block,
        complete,
        fitted,
        ellipsoid.center.from(first),
        covariance,
        ellipsoid.whitenerAt(first),
        blurs,
      );
      if (step == STEPS - 1) widenFlatResiduals(ellipsoid, first, cells, total, noises.from(first));
      ellipsoid.measureBlock(rows, first, cells, part);
      copyCells(cells, size, total, size, completed.from(first), rows.columns);
      for (let k = 0; k < count; k++) part[chosen[k]] = deletedSquare(part[chosen[k]], count);
      addScaled(squares, 1, part, total);
    }
  }
  release(start);
}
