// The score of `method: "auto"`. A row is looked at in three ways:
//
//   BULK         its robust Mahalanobis distance, which sees a broken relation between columns
//   NEIGHBOURS   its distance from nearby rows, which sees the empty space between groups and beside a curved cloud
//   CELL         its farthest single cell, which many columns would otherwise drown
//
// Each view's logarithm is standardised by its tail in the reference rows. The row's deviate is the mean of the first
// two or, if that is more, nearly all of any one: so views that agree count most, and one alone still counts.
import { allocate, create, mark, release } from "../core/arena";
import { allocateSample, Sample } from "../core/sample";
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

@unmanaged
export class Screen {
  columns: Columns;
  ellipsoid: Ellipsoid;
  neighbours: Neighbours;
  /** For each view, what is added to it before its logarithm is taken. The bulk's is added to its square. */
  offsets: Doubles;
  centers: Doubles;
  spreads: Doubles;

  /** `measure` is the view's distance, or for the bulk its square. */
  lifted(view: i32, measure: f64): f64 {
    return view == BULK ? sqrt(measure + this.offsets[BULK]) : measure + this.offsets[view];
  }

  deviate(view: i32, measure: f64): f64 {
    return (Math.log(this.lifted(view, measure)) - this.centers[view]) / this.spreads[view];
  }

  /** Writes the views of standardised rows, one view after another. */
  measure(rows: Sample, views: Doubles): void {
    this.ellipsoid.measure(rows, views.row(BULK, rows.rows));
    this.measureLocally(rows, views);
  }

  /** Writes the views but for the bulk's. */
  measureLocally(rows: Sample, views: Doubles): void {
    const count = rows.rows;
    this.neighbours.measure(rows, views.row(NEIGHBOURS, count));
    for (let i = 0; i < count; i++) views[CELL * count + i] = this.columns.farthestCell(rows.row(i));
  }

  /** A score is in the bulk's units: 1 for a typical row, and 5 for one that is as odd as five times as far out. */
  combine(views: Doubles, count: i32, scores: Doubles): void {
    for (let i = 0; i < count; i++) {
      const bulk = this.deviate(BULK, views[BULK * count + i]);
      const near = this.deviate(NEIGHBOURS, views[NEIGHBOURS * count + i]);
      const cell = this.deviate(CELL, views[CELL * count + i]);
      const deviate = max((bulk + near) / 2, max(max(bulk, near) - LONE_HANDICAP, cell));
      scores[i] = min(Math.exp(deviate * this.spreads[BULK]), f64.MAX_VALUE);
    }
  }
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
  const rows = allocateSample(count, screen.columns.count);
  const views = allocate<f64>(VIEWS, count);
  screen.columns.standardize(points, count, rows.data);
  screen.measure(rows, views);
  screen.combine(views, count, scores);
  release(start);
}
