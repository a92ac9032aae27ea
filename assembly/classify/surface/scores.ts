// Scores points by a surface for each pair of classes. One surface is a row of numbers:
//
//   | the centre of each column | the factor of each column | the coefficient of each term |
import { allocate, mark, release } from "../../core/arena";
import { clamp } from "../../core/math";
import { Doubles } from "../../core/span";
import { newPanels, PANEL, panelAt, panelCount, panelledRows } from "../../linear/panels";
import { countVotes, coupleOdds } from "./combine";
import { Monomials, pointHeight, polynomialHeights } from "./monomials";

/** Points are judged so many at a time, which bounds the table of heights. */
const TILE = 64;

export function surfaceScores(
  terms: Monomials,
  surfaces: Doubles,
  classes: i32,
  byVotes: bool,
  points: Doubles,
  total: i32,
  scores: Doubles,
): void {
  const pairs = (classes * (classes - 1)) / 2;
  for (let first = 0; first < total; first += TILE) {
    const start = mark();
    const count = min(total - first, TILE);
    const stride = panelCount(count) * PANEL;
    const heights = allocate<f64>(pairs, stride);
    measure(terms, surfaces, pairs, points.row(first, terms.columns), count, stride, heights);
    if (byVotes) countVotes(heights, stride, count, classes, scores.row(first, classes));
    else coupleOdds(heights, stride, count, classes, scores.row(first, classes));
    release(start);
  }
}

/** Writes a row of heights for each surface. */
function measure(
  terms: Monomials,
  surfaces: Doubles,
  pairs: i32,
  points: Doubles,
  count: i32,
  stride: i32,
  heights: Doubles,
): void {
  const columns = terms.columns;
  const panelled = panelledRows(count);
  const panels = newPanels(points, panelled, columns);
  const scaled = allocate<f64>(stride, columns);
  for (let pair = 0; pair < pairs; pair++, heights = heights.from(stride)) {
    const surface = surfaces.row(pair, 2 * columns + terms.count);
    const coefficients = surface.row(2, columns);
    if (panelled > 0) {
      scalePanels(terms, surface, panels, panelCount(panelled), scaled);
      polynomialHeights(terms, coefficients, scaled, panelled, heights);
    }
    for (let i = panelled; i < count; i++) {
      scalePoint(terms, surface, points.row(i, columns), scaled);
      heights[i] = pointHeight(terms, coefficients, scaled);
    }
  }
}

function scalePanels(terms: Monomials, surface: Doubles, panels: Doubles, count: i32, out: Doubles): void {
  const columns = terms.columns;
  const limit = f64x2.splat(terms.limit);
  for (let j = 0; j < columns; j++) {
    const center = surface.splat(j);
    const factor = surface.splat(columns + j);
    for (let p = 0; p < count; p++) {
      const values = panelAt(panels, p, columns).row(j, PANEL);
      const scaled = panelAt(out, p, columns).row(j, PANEL);
      scaled.setLanes(0, scalePair(values.lanes(0, 0), center, factor, limit), 0);
      scaled.setLanes(0, scalePair(values.lanes(0, 1), center, factor, limit), 1);
      scaled.setLanes(0, scalePair(values.lanes(0, 2), center, factor, limit), 2);
      scaled.setLanes(0, scalePair(values.lanes(0, 3), center, factor, limit), 3);
    }
  }
}

/** Of an odd number of columns, the last is taken with whatever follows it, to no effect. */
function scalePoint(terms: Monomials, surface: Doubles, point: Doubles, out: Doubles): void {
  const columns = terms.columns;
  const limit = f64x2.splat(terms.limit);
  for (let j = 0; j < columns; j += 2) {
    out.setLanes(j, scalePair(point.lanes(j), surface.lanes(j), surface.lanes(columns + j), limit));
  }
}

function scalePair(values: v128, center: v128, factor: v128, limit: v128): v128 {
  return clamp(f64x2.mul(f64x2.sub(values, center), factor), limit);
}
