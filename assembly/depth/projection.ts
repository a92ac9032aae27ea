// Projection depth, 1 / (1 + the largest |u·x − median| / MAD), over the columns' axes and k data-driven directions.
//
// Each direction's median and MAD are found once, in O(n·d). It is then kept as a gauge, the direction and its median
// both divided by the MAD, so a point costs O(k·d) and the data are not needed again.
import { allocate, mark, release } from "../core/arena";
import { Random } from "../core/random";
import { median } from "../core/select";
import { Doubles } from "../core/span";
import { copyColumn, meanDeviation } from "../linear/columns";
import { RoundFrame } from "../linear/round-frame";
import { centerPanel, PANEL, panelAt, panelCount, panelDots } from "../linear/panels";
import { scale } from "../linear/vector";
import { drawDirection } from "./directions";

/** In a frame, a spread below this is rounding: the rows are level along that direction. */
const LEVEL = 1e-5;

/** The MAD or, where that is at most `level`, the mean absolute deviation. Writes over the values. */
function deviation(values: Doubles, count: i32, center: f64, level: f64): f64 {
  const centers = f64x2.splat(center);
  for (let i = 0; i < count; i += 2) values.setLanes(i, f64x2.abs(f64x2.sub(values.lanes(i), centers)));
  const middle = median(values, count);
  return middle > level ? middle : max(meanDeviation(values, count, 0), level);
}

/** Writes each column's `deviation` from its median, which is 0 only if the column is constant. */
export function fitAxes(data: Doubles, rows: i32, columns: i32, center: Doubles, spreads: Doubles): void {
  const start = mark();
  const values = allocate<f64>(rows + 1);
  for (let j = 0; j < columns; j++) {
    copyColumn(data, rows, columns, j, values);
    spreads[j] = deviation(values, rows, center[j], 0);
  }
  release(start);
}

/** Writes `count` gauges, each a row of d weights on x − center and then the median. Writes over the data. */
export function fitGauges(
  data: Doubles,
  rows: i32,
  columns: i32,
  center: Doubles,
  count: i32,
  seed: f64,
  gauges: Doubles,
): void {
  const start = mark();
  const panels = allocate<f64>(panelCount(rows), columns * PANEL);
  for (let p = 0; p < panelCount(rows); p++) {
    centerPanel(data.row(p * PANEL, columns), rows - p * PANEL, columns, center, panelAt(panels, p, columns));
  }
  const frame = RoundFrame.fit(data, rows, columns);
  const random = Random.seeded(seed);
  const direction = allocate<f64>(columns);
  const values = allocate<f64>(panelCount(rows), PANEL);
  for (let k = 0; k < count; k++) {
    const gauge = gauges.row(k, columns + 1);
    drawDirection(data, rows, columns, k, random, direction);
    frame.directionInUnits(direction, gauge);
    project(panels, rows, columns, gauge, values);
    gauge[columns] = median(values, rows);
    scale(gauge, 1 / deviation(values, rows, gauge[columns], LEVEL), columns + 1);
  }
  release(start);
}

function project(panels: Doubles, rows: i32, columns: i32, direction: Doubles, values: Doubles): void {
  for (let first = 0; first < rows; first += PANEL, panels = panelAt(panels, 1, columns)) {
    inline.always(panelDots(panels, columns, direction, values.from(first)));
  }
}

export function projectionDepths(
  center: Doubles,
  spreads: Doubles,
  gauges: Doubles,
  gaugeCount: i32,
  columns: i32,
  points: Doubles,
  count: i32,
  depths: Doubles,
): void {
  const start = mark();
  const panel = allocate<f64>(columns, PANEL);
  const worst = allocate<f64>(PANEL);
  for (let first = 0; first < count; first += PANEL) {
    centerPanel(points.row(first, columns), count - first, columns, center, panel);
    outlyingness(panel, columns, spreads, gauges, gaugeCount, worst);
    for (let i = 0; i < min(count - first, PANEL); i++) depths[first + i] = 1 / (1 + worst[i]);
  }
  release(start);
}

/** At a constant column's own value the ratio is 0 / 0, which `pmax` passes over. */
function outlyingness(
  panel: Doubles,
  columns: i32,
  spreads: Doubles,
  gauges: Doubles,
  count: i32,
  worst: Doubles,
): void {
  const start = mark();
  const dots = allocate<f64>(PANEL);
  worst.clear(PANEL);
  for (let j = 0; j < columns; j++) {
    for (let i = 0; i < PANEL; i += 2) raise(worst, i, f64x2.div(panel.lanes(j * PANEL + i), spreads.splat(j)));
  }
  for (let k = 0; k < count; k++, gauges = gauges.from(columns + 1)) {
    inline.always(panelDots(panel, columns, gauges, dots));
    for (let i = 0; i < PANEL; i += 2) raise(worst, i, f64x2.sub(dots.lanes(i), gauges.splat(columns)));
  }
  release(start);
}

function raise(worst: Doubles, i: i32, signed: v128): void {
  worst.setLanes(i, f64x2.pmax(worst.lanes(i), f64x2.abs(signed)));
}
