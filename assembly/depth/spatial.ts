// Spatial depth: 1 − ‖mean of the unit vectors between the point and the data‖, in O(n·d) a point.
//
// The data are in panels. The square roots and divisions for one panel are started before the sums of the panel before
// it, so that the divider, the slowest unit, works while the adders do.
import { allocate, mark, release } from "../core/arena";
import { addProduct, laneSum } from "../core/math";
import { Doubles } from "../core/span";
import { PANEL, panelAt, panelCount, panelDistances } from "../linear/panels";
import { dot } from "../linear/vector";

export function spatialDepths(
  panels: Doubles,
  rows: i32,
  columns: i32,
  points: Doubles,
  count: i32,
  depths: Doubles,
): void {
  const start = mark();
  const pull = allocate<f64>(columns);
  for (let i = 0; i < count; i++) {
    sumOfSigns(panels, rows, columns, points.row(i, columns), pull);
    depths[i] = max(1 - sqrt(dot(pull, pull, columns)) / f64(rows), 0);
  }
  release(start);
}

/** Writes Σ (x − point) / ‖x − point‖ over the rows x, to which a coincident row adds nothing. */
export function sumOfSigns(panels: Doubles, rows: i32, columns: i32, point: Doubles, pull: Doubles): void {
  const start = mark();
  const sums = allocate<f64>(columns, 2);
  const weights = allocate<f64>(2, PANEL);
  const count = panelCount(rows);
  sums.clear(2 * columns);
  for (let p = 0; p <= count; p++) {
    if (p < count) inline.always(weighPanel(panelAt(panels, p, columns), columns, point, weights.row(p & 1, PANEL)));
    if (p > 0)
      inline.always(addPanel(panelAt(panels, p - 1, columns), columns, point, weights.row(~p & 1, PANEL), sums));
  }
  for (let j = 0; j < columns; j++) pull[j] = laneSum(sums.lanes(2 * j));
  release(start);
}

function weighPanel(panel: Doubles, columns: i32, point: Doubles, weights: Doubles): void {
  inline.always(panelDistances(panel, columns, point, weights));
  weights.setLanes(0, reciprocalRoot(weights.lanes(0, 0)), 0);
  weights.setLanes(0, reciprocalRoot(weights.lanes(0, 1)), 1);
  weights.setLanes(0, reciprocalRoot(weights.lanes(0, 2)), 2);
  weights.setLanes(0, reciprocalRoot(weights.lanes(0, 3)), 3);
}

/** 1 / √square, or 0 where the square is 0. */
function reciprocalRoot(squares: v128): v128 {
  return v128.and(f64x2.div(f64x2.splat(1), f64x2.sqrt(squares)), f64x2.gt(squares, f64x2.splat(0)));
}

function addPanel(panel: Doubles, columns: i32, point: Doubles, weights: Doubles, sums: Doubles): void {
  const a = weights.lanes(0, 0);
  const b = weights.lanes(0, 1);
  const c = weights.lanes(0, 2);
  const d = weights.lanes(0, 3);
  for (let j = 0; j < columns; j++, panel = panel.from(PANEL)) {
    const coordinate = point.splat(j);
    const left = addProduct(
      f64x2.mul(a, f64x2.sub(panel.lanes(0, 0), coordinate)),
      b,
      f64x2.sub(panel.lanes(0, 1), coordinate),
    );
    const right = addProduct(
      f64x2.mul(c, f64x2.sub(panel.lanes(0, 2), coordinate)),
      d,
      f64x2.sub(panel.lanes(0, 3), coordinate),
    );
    sums.setLanes(2 * j, f64x2.add(sums.lanes(2 * j), f64x2.add(left, right)));
  }
}
