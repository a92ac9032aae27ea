// Projection depth, 1 / (1 + the largest |u·x − median| / MAD), over the columns' axes and k data-driven directions.
//
// Each direction's median and MAD are found once, in O(n·d). It is then kept as a gauge, the direction and its median
// both divided by the MAD, so a point costs O(k·d) and the data are not needed again.
import { allocate, mark, release } from "../core/arena";
import { laneMax } from "../core/math";
import { Random } from "../core/random";
import { median } from "../core/select";
import { Doubles } from "../core/span";
import { copyColumn, meanDeviation } from "../linear/columns";
import { RoundFrame } from "../linear/round-frame";
import { centerPanels, newPanels, PANEL, panelAt, panelCount, panelDots, TILE_CELLS } from "../linear/panels";
import { scale } from "../linear/vector";
import { drawDirection } from "./directions";

/** In a frame, a spread below this is rounding: the rows are level along that direction. */
const LEVEL = 1e-5;

/**
 * The MAD or, where that is at most `level`, the mean absolute deviation. A MAD below `least` is raised towards it, but
 * not past the mean absolute deviation. Writes over the values.
 */
function deviation(values: Doubles, count: i32, center: f64, level: f64, least: f64 = 0): f64 {
  const centers = f64x2.splat(center);
  for (let i = 0; i < count; i += 2) values.setLanes(i, f64x2.abs(f64x2.sub(values.lanes(i), centers)));
  const middle = median(values, count);
  if (middle <= level) return max(meanDeviation(values, count, 0), level);
  return middle >= least ? middle : max(middle, min(least, meanDeviation(values, count, 0)));
}

/** The spreads of the columns whose MAD is 0, such as a rare 0/1 column; 0 for the others. */
function rareSpreads(data: Doubles, rows: i32, columns: i32, center: Doubles, spreads: Doubles): Doubles {
  const rare = allocate<f64>(columns);
  for (let j = 0; j < columns; j++) {
    let level = 0;
    for (let i = 0; i < rows; i++) level += i32(data[i * columns + j] == center[j]);
    rare[j] = 2 * level > rows ? spreads[j] : 0;
  }
  return rare;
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
  spreads: Doubles,
  count: i32,
  seed: f64,
  gauges: Doubles,
): void {
  const start = mark();
  const panels = allocate<f64>(panelCount(rows), columns * PANEL);
  centerPanels(data, rows, columns, center, panels);
  const rare = rareSpreads(data, rows, columns, center, spreads);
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
    // Next to a rare column's axis the MAD is nearly 0, and that column's rare values would drown all the others.
    let least = 0.0;
    for (let j = 0; j < columns; j++) least = max(least, abs(gauge[j]) * rare[j]);
    scale(gauge, 1 / deviation(values, rows, gauge[columns], LEVEL, least), columns + 1);
  }
  release(start);
}

function project(panels: Doubles, rows: i32, columns: i32, direction: Doubles, values: Doubles): void {
  for (let first = 0; first < rows; first += PANEL, panels = panelAt(panels, 1, columns)) {
    inline.always(panelDots(panels, columns, direction, values.from(first)));
  }
}

/** The gauges in panels, so that lanes follow directions and a lone point is as quick as one of many. */
export function layOutGauges(gauges: Doubles, count: i32, columns: i32): Doubles {
  return newPanels(gauges, count, columns + 1);
}

export function projectionDepths(
  center: Doubles,
  spreads: Doubles,
  panels: Doubles,
  gaugeCount: i32,
  columns: i32,
  points: Doubles,
  count: i32,
  depths: Doubles,
): void {
  const start = mark();
  const size = columns + 1;
  const offsets = allocate<f64>(count, size);
  const dots = allocate<f64>(PANEL);
  const worst = depths;
  for (let i = 0; i < count; i++) {
    const offset = offsets.row(i, size);
    worst[i] = 0;
    for (let j = 0; j < columns; j++) {
      offset[j] = points[i * columns + j] - center[j];
      // At a constant column's own value this is 0 / 0, which is passed over.
      const ratio = abs(offset[j] / spreads[j]);
      if (ratio > worst[i]) worst[i] = ratio;
    }
    // This subtracts a gauge's median.
    offset[columns] = -1;
  }
  const tileSize = max(TILE_CELLS / (PANEL * size), 1);
  for (let first = 0; first < panelCount(gaugeCount); first += tileSize) {
    const tile = panelAt(panels, first, size);
    const length = min(tileSize, panelCount(gaugeCount) - first);
    for (let i = 0; i < count; i++) worst[i] = outlyingness(tile, length, size, offsets.row(i, size), dots, worst[i]);
  }
  for (let i = 0; i < count; i++) depths[i] = 1 / (1 + worst[i]);
  release(start);
}

/** The largest reading of a tile's gauges, or `worst` if that is larger. */
function outlyingness(tile: Doubles, length: i32, size: i32, offset: Doubles, dots: Doubles, worst: f64): f64 {
  let largest = f64x2.splat(worst);
  for (let p = 0; p < length; p++, tile = panelAt(tile, 1, size)) {
    inline.always(panelDots(tile, size, offset, dots));
    const left = f64x2.pmax(f64x2.abs(dots.lanes(0, 0)), f64x2.abs(dots.lanes(0, 1)));
    const right = f64x2.pmax(f64x2.abs(dots.lanes(0, 2)), f64x2.abs(dots.lanes(0, 3)));
    largest = f64x2.pmax(largest, f64x2.pmax(left, right));
  }
  return laneMax(largest);
}
