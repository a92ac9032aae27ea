// Scores points by a surface for each pair of classes. One surface is a row of numbers:
//
//   | the centre of each column | the factor of each column | the coefficient of each term |
//
// In a batch the lanes follow the points. For a point alone they follow the surfaces, which are kept in panels too.
import { allocate, create, mark, release } from "../../core/arena";
import { clamp, roundUp } from "../../core/math";
import { Doubles } from "../../core/span";
import { newPanels, PANEL, panelAt, panelCount, panelledRows } from "../../linear/panels";
import { countVotes, coupleOdds } from "./combine";
import { Monomials, panelHeights, polynomialHeights, roomToLift } from "./monomials";

/** Points are scored so many at a time, which bounds the table of heights. */
const TILE = 64;

@unmanaged
export class Surfaces {
  terms: Monomials;
  classes: i32 = 0;
  count: i32 = 0;
  /** The length of a surface's row. */
  width: i32 = 0;
  rows: Doubles;
  panels: Doubles;

  /** Writes the points' heights, in a row for each surface. */
  measure(points: Doubles, count: i32, stride: i32, heights: Doubles): void {
    const panelled = panelledRows(count);
    if (panelled > 0) this.measureBatch(points, panelled, stride, heights);
    for (let i = panelled; i < count; i++) this.measureOne(points.row(i, this.terms.columns), stride, heights.from(i));
  }

  private measureBatch(points: Doubles, count: i32, stride: i32, heights: Doubles): void {
    const columns = this.terms.columns;
    const limit = f64x2.splat(this.terms.limit);
    const panels = newPanels(points, count, columns);
    const scaled = allocate<f64>(stride, columns);
    for (let s = 0; s < this.count; s++) {
      const surface = this.rows.row(s, this.width);
      for (let p = 0; p < panelCount(count); p++) {
        scaleBatch(surface, columns, limit, panelAt(panels, p, columns), panelAt(scaled, p, columns));
      }
      polynomialHeights(this.terms, surface.row(2, columns), scaled, count, heights.row(s, stride));
    }
  }

  private measureOne(point: Doubles, stride: i32, heights: Doubles): void {
    const columns = this.terms.columns;
    const limit = f64x2.splat(this.terms.limit);
    const scaled = allocate<f64>(columns, PANEL);
    const lifted = roomToLift(this.terms);
    const eight = allocate<f64>(PANEL);
    for (let first = 0; first < this.count; first += PANEL) {
      const surfaces = this.panels.row(first, this.width);
      scaleOne(surfaces, columns, limit, point, scaled);
      panelHeights(this.terms, panelAt(surfaces, 2, columns), true, scaled, lifted, eight);
      for (let s = first; s < min(first + PANEL, this.count); s++) heights[s * stride] = eight[s - first];
    }
  }
}

/** A panel of points, as one surface takes them. */
function scaleBatch(surface: Doubles, columns: i32, limit: v128, panel: Doubles, out: Doubles): void {
  for (let j = 0; j < columns; j++, panel = panel.from(PANEL), out = out.from(PANEL)) {
    const center = surface.splat(j);
    const factor = surface.splat(columns + j);
    out.setLanes(0, scalePair(panel.lanes(0, 0), center, factor, limit), 0);
    out.setLanes(0, scalePair(panel.lanes(0, 1), center, factor, limit), 1);
    out.setLanes(0, scalePair(panel.lanes(0, 2), center, factor, limit), 2);
    out.setLanes(0, scalePair(panel.lanes(0, 3), center, factor, limit), 3);
  }
}

/** One point, as each of a panel of surfaces takes it. */
function scaleOne(surfaces: Doubles, columns: i32, limit: v128, point: Doubles, out: Doubles): void {
  const factors = surfaces.row(columns, PANEL);
  for (let i = 0; i < columns * PANEL; i += 2)
    out.setLanes(i, scalePair(point.splat(i / PANEL), surfaces.lanes(i), factors.lanes(i), limit));
}

function scalePair(values: v128, centers: v128, factors: v128, limit: v128): v128 {
  return clamp(f64x2.mul(f64x2.sub(values, centers), factors), limit);
}

export function prepareSurfaces(terms: Monomials, rows: Doubles, classes: i32): Surfaces {
  const surfaces = create<Surfaces>();
  surfaces.terms = terms;
  surfaces.classes = classes;
  surfaces.count = (classes * (classes - 1)) / 2;
  surfaces.width = 2 * terms.columns + terms.count;
  surfaces.rows = rows;
  surfaces.panels = newPanels(rows, surfaces.count, surfaces.width);
  return surfaces;
}

/** Writes a row of class scores for each point: by votes, or else by coupling. */
export function surfaceScores(surfaces: Surfaces, byVotes: bool, points: Doubles, total: i32, scores: Doubles): void {
  const classes = surfaces.classes;
  for (let first = 0; first < total; first += TILE) {
    const start = mark();
    const count = min(total - first, TILE);
    const stride = roundUp(count, PANEL);
    const heights = allocate<f64>(surfaces.count, stride);
    surfaces.measure(points.row(first, surfaces.terms.columns), count, stride, heights);
    if (byVotes) countVotes(heights, stride, count, classes, scores.row(first, classes));
    else coupleOdds(heights, stride, count, classes, scores.row(first, classes));
    release(start);
  }
}
