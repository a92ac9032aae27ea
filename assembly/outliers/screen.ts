// The score of `method: "auto"`. A row is looked at in three ways:
//
//   BULK         its robust Mahalanobis distance, which sees a broken relation between columns
//   NEIGHBOURS   its distance from nearby rows, which sees the empty space between groups and beside a curved cloud
//   CELL         its farthest single cell, which many columns would otherwise drown
//
// Each view's logarithm is standardised by its tail in the reference rows. The row's deviate is the mean of the first
// two or, if that is more, nearly all of any one: so views that agree count most, and one alone still counts.
import { create, mark, release, zeros } from "../core/arena";
import { exponentials } from "../core/exponential";
import { roundUp } from "../core/math";
import { Sample } from "../core/sample";
import { Doubles } from "../core/span";
import { logarithms } from "../linear/logarithm";
import { Columns } from "./columns";
import { Ellipsoid } from "./ellipsoid";
import { Neighbours } from "./neighbours";

export const BULK = 0;
export const NEIGHBOURS = 1;
export const CELL = 2;
export const VIEWS = 3;
/** A lone distance counts for this many standard deviations less than two that agree. */
const LONE_HANDICAP = 0.7;
/** Keeps a score finite, and within the reach of `exponentials`. */
const MOST_LOG_SCORE: f64 = 699;

@unmanaged
export class Screen {
  columns: Columns;
  ellipsoid: Ellipsoid;
  neighbours: Neighbours;
  /** For each view, what is added to it before its logarithm is taken. The bulk's is added to its square. */
  offsets: Doubles;
  centers: Doubles;
  spreads: Doubles;

  /** Raises each view's measures by its offset. The bulk's are squares, and become distances. */
  lift(views: Doubles, count: i32): void {
    for (let view = 0; view < VIEWS; view++) {
      const values = viewOf(views, view, count);
      for (let i = 0, offset = this.offsets.splat(view); i < count; i += 2) {
        const raised = f64x2.add(values.lanes(i), offset);
        values.setLanes(i, view == BULK ? f64x2.sqrt(raised) : raised);
      }
    }
  }

  /** Turns each view's lifted measures into deviates: their logarithms, standardised by the view's tail. */
  toDeviates(views: Doubles, count: i32): void {
    for (let view = 0; view < VIEWS; view++) {
      const values = viewOf(views, view, count);
      const center = this.centers.splat(view);
      const factor = f64x2.splat(1 / this.spreads[view]);
      for (let i = 0; i < count; i += 2)
        values.setLanes(i, f64x2.mul(f64x2.sub(inline.always(logarithms(values.lanes(i))), center), factor));
    }
  }

  /** The deviates of standardised rows. */
  deviatesOf(rows: Sample): Doubles {
    const views = this.measureLocally(rows);
    this.ellipsoid.measure(rows, viewOf(views, BULK, rows.rows));
    this.lift(views, rows.rows);
    this.toDeviates(views, rows.rows);
    return views;
  }

  /** The views of standardised rows, with the bulk's left to be filled in. */
  measureLocally(rows: Sample): Doubles {
    const count = rows.rows;
    const views = zeros<f64>(VIEWS, roundUp(count, 2));
    const cells = viewOf(views, CELL, count);
    this.neighbours.measure(rows, viewOf(views, NEIGHBOURS, count));
    for (let i = 0; i < count; i++) cells[i] = this.columns.farthestCell(rows.row(i));
    return views;
  }

  /**
   * A score is in the bulk's units: 1 for a typical row, and 5 for one that is as odd as five times as far out. Writes
   * over the `deviates`.
   */
  combine(deviates: Doubles, count: i32, scores: Doubles): void {
    const bulks = viewOf(deviates, BULK, count);
    const nears = viewOf(deviates, NEIGHBOURS, count);
    const cells = viewOf(deviates, CELL, count);
    for (let i = 0, spread = this.spreads.splat(BULK); i < count; i += 2) {
      const agreed = f64x2.mul(f64x2.add(bulks.lanes(i), nears.lanes(i)), f64x2.splat(0.5));
      const lone = f64x2.sub(f64x2.pmax(bulks.lanes(i), nears.lanes(i)), f64x2.splat(LONE_HANDICAP));
      // The NaN of a row without cells must come first to be kept.
      const deviate = f64x2.pmax(cells.lanes(i), f64x2.pmax(agreed, lone));
      const logScore = f64x2.pmin(f64x2.mul(deviate, spread), f64x2.splat(MOST_LOG_SCORE));
      const score = exponentials(f64x2.pmax(logScore, f64x2.splat(-MOST_LOG_SCORE)));
      bulks.setLanes(i, f64x2.add(score, f64x2.sub(logScore, logScore)));
    }
    scores.copy(bulks, count);
  }
}

/** The views of `count` rows come one after another, each with room for an even number. */
export function viewOf(views: Doubles, view: i32, count: i32): Doubles {
  return views.row(view, roundUp(count, 2));
}

export function screenOf(
  columns: Columns,
  ellipsoid: Ellipsoid,
  neighbours: Neighbours,
  offsets: Doubles,
  centers: Doubles,
  spreads: Doubles,
): Screen {
  const screen = create<Screen>();
  screen.columns = columns;
  screen.ellipsoid = ellipsoid;
  screen.neighbours = neighbours;
  screen.offsets = offsets;
  screen.centers = centers;
  screen.spreads = spreads;
  return screen;
}

/** Writes each point's score: NaN if it has nothing but gaps. */
export function screenScores(screen: Screen, points: Doubles, count: i32, scores: Doubles): void {
  const start = mark();
  screen.combine(screen.deviatesOf(screen.columns.standardize(points, count)), count, scores);
  release(start);
}
