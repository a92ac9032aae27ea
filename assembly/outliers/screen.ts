// The score of `method: "auto"`. A row is looked at in three ways:
//
//   BULK         its robust Mahalanobis distance, which sees a broken relation between columns
//   NEIGHBOURS   its distance from nearby rows, which sees the empty space between groups and beside a curved cloud
//   CELL         its farthest single cell, which many columns would otherwise drown
//
// Each view's logarithm is standardised by its tail in the reference rows. The row's deviate is the mean of the first
// two or, if that is more, nearly all of any one: so views that agree count most, and one alone still counts.
import { create, mark, release, zeros } from "../core/arena";
import { Sample } from "../core/sample";
import { Doubles } from "../core/span";
import { Columns } from "./columns";
import { Ellipsoid } from "./ellipsoid";
import { Neighbours } from "./neighbours";

export const BULK = 0;
export const NEIGHBOURS = 1;
export const CELL = 2;
export const VIEWS = 3;
/** A lone distance counts for this many standard deviations less than two that agree. */
const LONE_HANDICAP = 0.7;
/** Keeps a score finite and positive. */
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
      for (let i = 0, offset = this.offsets[view]; i < count; i++)
        values[i] = view == BULK ? sqrt(values[i] + offset) : values[i] + offset;
    }
  }

  /** Turns each view's lifted measures into deviates: their logarithms, standardised by the view's tail. */
  toDeviates(views: Doubles, count: i32): void {
    for (let view = 0; view < VIEWS; view++) {
      const values = viewOf(views, view, count);
      const center = this.centers[view];
      const factor = 1 / this.spreads[view];
      for (let i = 0; i < count; i++) values[i] = (Math.log(values[i]) - center) * factor;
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
    const views = zeros<f64>(VIEWS, count);
    this.neighbours.measure(rows, viewOf(views, NEIGHBOURS, count));
    this.columns.farthestCells(rows, viewOf(views, CELL, count));
    return views;
  }

  /** A score is in the bulk's units: 1 for a typical row, and 5 for one that is as odd as five times as far out. */
  combine(deviates: Doubles, count: i32, scores: Doubles): void {
    for (let i = 0, spread = this.spreads[BULK]; i < count; i++) {
      const bulk = viewOf(deviates, BULK, count)[i];
      const near = viewOf(deviates, NEIGHBOURS, count)[i];
      const distance = max((bulk + near) / 2, max(bulk, near) - LONE_HANDICAP);
      const logScore = spread * max(distance, viewOf(deviates, CELL, count)[i]);
      scores[i] = Math.exp(max(min(logScore, MOST_LOG_SCORE), -MOST_LOG_SCORE));
    }
  }
}

/** The views of `count` rows come one after another. */
export function viewOf(views: Doubles, view: i32, count: i32): Doubles {
  return views.row(view, count);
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
