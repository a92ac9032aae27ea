// The steps that fit a screen, once its columns are described. Wild values count as gaps throughout, so codes blind it
// in no share of the rows.
import { allocate, mark, release } from "../core/arena";
import { Sample } from "../core/sample";
import { median } from "../core/select";
import { Doubles, Ints } from "../core/span";
import { sortByDistance } from "../linear/row-order";
import { fitTailAt, sortPresent, Tail } from "../linear/tail";
import { fitBulk } from "./bulk";
import { Columns, isWild } from "./columns";
import { Ellipsoid } from "./ellipsoid";
import { findGroups, NO_GROUP } from "./groups";
import { BULK, CELL, NEIGHBOURS, Screen, viewOf, VIEWS } from "./screen";

/** Near 0 a logarithm has a long tail of its own, so each view is raised by a little: in its own units, by these. */
const BULK_OFFSET = 0.2;
const NEIGHBOURS_OFFSET = 0.1;
const CELL_OFFSET = 0.3;
/** The distance from neighbours grows with the columns, so it is also raised by this share of its median. */
const NEIGHBOURS_OFFSET_SHARE = 0.3;
/** The quantile that each view's tail is fitted to. Density falls off fast, so the neighbours' shows only far up. */
const USUAL_LEVEL = 0.75;
const NEIGHBOURS_LEVEL = 0.95;
/** The rows that may be neighbours are chosen while outliers may still hold a quarter, so by a quantile below that. */
const UNCLEANED_LEVEL = 0.7;
/** They lie within this many standard deviations of that tail. */
const FARTHEST_NEIGHBOUR: f64 = 5;
/** The farthest cell's tail is no lower or narrower than this, so that one cell is not flagged within about four. */
const LEAST_CELL_CENTER = 2.2;
const LEAST_CELL_SPREAD = 0.3;
/** In d columns the neighbours' spread is at least this over d: in one or two, gaps between rows are mostly chance. */
const LEAST_NEIGHBOURS_SPREAD = 1.2;

/**
 * Replaces the rows by standardised ones, with gaps for their wild values, and drops those that have no cell left. Writes the
 * former place of each, or −1 for one that had a wild value, and returns how many are left.
 */
export function standardizeTameRows(rows: Sample, columns: Columns, limits: Doubles, places: Ints): i32 {
  const width = rows.columns;
  let left = 0;
  for (let i = 0; i < rows.rows; i++) {
    const row = rows.row(i);
    const kept = rows.row(left);
    let present = 0;
    places[left] = i;
    for (let j = 0; j < width; j++) {
      const wild = isWild(row[j], limits, j);
      if (wild) places[left] = -1;
      kept[j] = wild ? NaN : row[j];
      present += i32(!isNaN(kept[j]));
    }
    if (present > 0) left++;
  }
  rows.rows = left;
  rows.data = columns.standardize(rows.data, left).data;
  return left;
}

/** Writes what each view is raised by, with what the noise of the tied columns would add to it. */
function chooseOffsets(ellipsoid: Ellipsoid, noises: Doubles, offsets: Doubles): void {
  offsets[BULK] = BULK_OFFSET;
  offsets[NEIGHBOURS] = NEIGHBOURS_OFFSET;
  offsets[CELL] = CELL_OFFSET;
  for (let j = 0; j < ellipsoid.columns; j++) {
    offsets[BULK] += noises[j] * noises[j] * ellipsoid.precisionOf(j);
    offsets[NEIGHBOURS] += noises[j] / 2;
  }
}

/** Ties may not narrow a view further than this, which is a little under the spread of a normal row's log distance. */
function leastSpread(dimensions: i32): f64 {
  return 0.6 / sqrt(f64(dimensions) + 3);
}

/** Sorts `lifted`, and fits a tail to it. @noinline */
function tailOf(lifted: Doubles, count: i32, least: f64, level: f64): Tail {
  return fitTailAt(lifted, sortPresent(lifted, count), least, level);
}

/**
 * Fits the bulk (bulk.ts) and the views' `offsets`. Lists the rows that may serve as neighbours, and returns their number:
 * those in a group, or not far from the bulk. They are listed by their distance, so that their order in the data has no say.
 */
export function findOrdinaryRows(
  rows: Sample,
  columns: Columns,
  noises: Doubles,
  dimensions: i32,
  ellipsoid: Ellipsoid,
  offsets: Doubles,
  squares: Doubles,
  completed: Doubles,
  out: Ints,
): i32 {
  const start = mark();
  const count = rows.rows;
  const labels = allocate<i32>(count);
  fitBulk(rows, columns, noises, labels, findGroups(rows, columns, labels), ellipsoid, squares, completed);
  chooseOffsets(ellipsoid, noises, offsets);
  const offset = offsets[BULK];
  const lifted = allocate<f64>(count);
  for (let i = 0; i < count; i++) lifted[i] = sqrt(squares[i] + offset);
  const tail = tailOf(lifted, count, leastSpread(dimensions), UNCLEANED_LEVEL);
  const farthest = min(tail.scoreAt(FARTHEST_NEIGHBOUR), lifted[tail.kept - 1]);
  let found = 0;
  for (let i = 0; i < count; i++) if (sqrt(squares[i] + offset) <= farthest || labels[i] != NO_GROUP) out[found++] = i;
  sortByDistance(out, found, squares);
  release(start);
  return found;
}

/** Fits each view's centre and spread to the prepared rows, and writes their scores. `squares` are from `fitBulk`. */
export function calibrateViews(
  screen: Screen,
  rows: Sample,
  squares: Doubles,
  ordinary: Ints,
  listed: i32,
  dimensions: i32,
  scores: Doubles,
): void {
  const start = mark();
  const count = rows.rows;
  const views = screen.measureLocally(rows);
  const lifted = allocate<f64>(count);
  viewOf(views, BULK, count).copy(squares, count);
  lifted.copy(viewOf(views, NEIGHBOURS, count), count);
  screen.offsets[NEIGHBOURS] += NEIGHBOURS_OFFSET_SHARE * median(lifted, count);
  screen.lift(views, count);
  const least = leastSpread(dimensions);
  const leastOfNeighbours = max(least, LEAST_NEIGHBOURS_SPREAD / f64(max(dimensions, 1)));
  for (let view = 0; view < VIEWS; view++) {
    for (let k = 0; k < listed; k++) lifted[k] = viewOf(views, view, count)[ordinary[k]];
    const spread = view == BULK ? least : view == NEIGHBOURS ? leastOfNeighbours : LEAST_CELL_SPREAD;
    const tail = tailOf(lifted, listed, spread, view == NEIGHBOURS ? NEIGHBOURS_LEVEL : USUAL_LEVEL);
    screen.centers[view] = tail.center;
    screen.spreads[view] = tail.spread;
  }
  screen.centers[CELL] = max(screen.centers[CELL], Math.log(LEAST_CELL_CENTER));
  screen.toDeviates(views, count);
  screen.combine(views, count, scores);
  release(start);
}
