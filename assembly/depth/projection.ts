// Projection depth, 1 / (1 + the largest |u·x − median| / MAD), over the columns' axes and k data-driven directions.
//
// Each direction's median and MAD are found once, in O(n·d). It is then kept as a gauge, the direction and its median
// both divided by the MAD, so a point costs O(k·d) and the data are not needed again.
import { allocate, mark, release } from "../core/arena";
import { laneMax } from "../core/math";
import { Random } from "../core/random";
import { sampleOf } from "../core/sample";
import { median } from "../core/select";
import { Doubles } from "../core/span";
import { RoundFrame } from "../linear/round-frame";
import { centerPanels, newPanels, PANEL, panelAt, panelCount, panelDots, TILE_CELLS } from "../linear/panels";
import { scale } from "../linear/vector";
import { drawDirection } from "./directions";
import { columnSpread, DirectionalSpread } from "./projection-spread";

/** Writes each column's spread about its median. */
export function fitAxes(data: Doubles, rows: i32, columns: i32, center: Doubles, spreads: Doubles): void {
  const start = mark();
  const sample = sampleOf(data, rows, columns);
  const values = allocate<f64>(rows + 1);
  for (let j = 0; j < columns; j++) spreads[j] = columnSpread(sample, j, center[j], values);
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
  const spread = DirectionalSpread.create(sampleOf(data, rows, columns), center, spreads);
  const frame = RoundFrame.fit(data, rows, columns);
  const direction = allocate<f64>(columns);
  const values = allocate<f64>(panelCount(rows), PANEL);
  // A slanting tie bears on the directions before the one that shows it, so then they are all measured again.
  for (let pass = 0; pass <= i32(spread.hasSlantingTie); pass++) {
    const random = Random.seeded(seed);
    for (let k = 0; k < count && pass == i32(spread.hasSlantingTie); k++) {
      const gauge = gauges.row(k, columns + 1);
      drawDirection(data, rows, columns, k, random, direction);
      frame.directionInUnits(direction, gauge);
      project(panels, rows, columns, gauge, values);
      gauge[columns] = median(values, rows);
      scale(gauge, 1 / spread.along(direction, gauge, values, gauge[columns]), columns + 1);
    }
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
