// Projection depth, 1 / (1 + the largest |u·x − median| / MAD), over the columns' axes and k data-driven directions.
//
// Each direction's median and MAD are found once, in O(n·d). The direction and its median are then both divided by the
// MAD, so that a point's outlyingness along it is one dot product. A point costs O(k·d), and the data are not kept.
// Adjusted for skew, each side of a median has a spread of its own, and is stored as a direction that counts only forwards.
import { allocate, create, mark, release } from "../core/arena";
import { laneMax } from "../core/math";
import { Random } from "../core/random";
import { Sample } from "../core/sample";
import { median } from "../core/select";
import { Doubles } from "../core/span";
import { copyColumn } from "../linear/columns";
import { RoundFrame } from "../linear/round-frame";
import { allDots, centerPanels, newPanels, PANEL, panelAt, panelCount, panelDots, TILE_CELLS } from "../linear/panels";
import { scale } from "../linear/vector";
import { drawDirection } from "./directions";
import { columnSpread, DirectionalSpread, NEGLIGIBLE, sideSpread } from "./projection-spread";

/** Writes each column's spread about its median; and then, for `skew`, each one's above it and each one's below. */
export function projectionAxisSpreads(sample: Sample, medians: Doubles, skew: bool, spreads: Doubles): void {
  const start = mark();
  const values = allocate<f64>(sample.rows + 1);
  for (let j = 0; j < sample.columns; j++) spreads[j] = columnSpread(sample, j, medians[j], values);
  for (let j = 0, columns = sample.columns; skew && j < columns; j++) {
    copyColumn(sample.data, sample.rows, columns, j, values);
    spreads[columns + j] = sideSpread(values, sample.rows, medians[j], 1, spreads[j]);
    spreads[2 * columns + j] = sideSpread(values, sample.rows, medians[j], -1, spreads[j]);
  }
  release(start);
}

/**
 * Draws `count` directions. For each, writes a row of d weights on x − medians and then the median of the rows'
 * projections, all divided by their spread. For `skew` it writes two, the second reversed. Writes over the sample.
 */
export function fitScaledDirections(
  sample: Sample,
  medians: Doubles,
  spreads: Doubles,
  count: i32,
  seed: f64,
  skew: bool,
  out: Doubles,
): void {
  const start = mark();
  const data = sample.data;
  const rows = sample.rows;
  const columns = sample.columns;
  const panels = allocate<f64>(panelCount(rows), columns * PANEL);
  centerPanels(data, rows, columns, medians, panels);
  const spread = DirectionalSpread.create(sample, medians, spreads);
  const frame = RoundFrame.fit(data, rows, columns);
  const inFrame = allocate<f64>(columns);
  const values = allocate<f64>(panelCount(rows), PANEL);
  // A slanting tie bears on the directions before the one that shows it, so then they are all measured again.
  for (let pass = 0; pass <= i32(spread.hasSlantingTie); pass++) {
    const random = Random.seeded(seed);
    for (let k = 0; k < count && pass == i32(spread.hasSlantingTie); k++) {
      const direction = out.row(skew ? 2 * k : k, columns + 1);
      drawDirection(data, rows, columns, k, random, inFrame);
      frame.directionInUnits(inFrame, direction);
      allDots(panels, rows, columns, direction, values);
      direction[columns] = median(values, rows);
      const both = spread.along(inFrame, direction, values, direction[columns]);
      if (!skew) {
        scale(direction, 1 / both, columns + 1);
        continue;
      }
      const least = max(min(both, spread.ofTies(inFrame, direction)), NEGLIGIBLE);
      allDots(panels, rows, columns, direction, values);
      direction.row(1, columns + 1).copy(direction, columns + 1);
      for (let side = 0; side < 2; side++) {
        const row = direction.row(side, columns + 1);
        const way = f64(1 - 2 * side);
        scale(row, way / max(sideSpread(values, rows, row[columns], way, both), least), columns + 1);
      }
    }
  }
  release(start);
}

@unmanaged
export class ProjectionModel {
  columns: i32 = 0;
  medians: Doubles;
  /** Each column's spread above its median and below it. */
  upperSpreads: Doubles;
  lowerSpreads: Doubles;
  skew: bool = false;
  /** The scaled directions in panels, so that lanes follow directions and a lone point is as quick as one of many. */
  panels: Doubles;
  directionCount: i32 = 0;
}

/** `scaledDirections` has the rows that `fitScaledDirections` wrote. For `skew`, `spreads` has the upper and then the lower. */
export function prepareProjection(
  medians: Doubles,
  spreads: Doubles,
  skew: bool,
  scaledDirections: Sample,
): ProjectionModel {
  const model = create<ProjectionModel>();
  model.columns = scaledDirections.columns - 1;
  model.medians = medians;
  model.upperSpreads = spreads;
  model.lowerSpreads = skew ? spreads.from(model.columns) : spreads;
  model.skew = skew;
  model.panels = newPanels(scaledDirections.data, scaledDirections.rows, scaledDirections.columns);
  model.directionCount = scaledDirections.rows;
  return model;
}

export function projectionDepths(model: ProjectionModel, points: Doubles, count: i32, depths: Doubles): void {
  const start = mark();
  const columns = model.columns;
  const medians = model.medians;
  const upperSpreads = model.upperSpreads;
  const lowerSpreads = model.lowerSpreads;
  // A mask that takes a dot product's size, or keeps its sign.
  const kept = i64x2.splat(model.skew ? -1 : i64.MAX_VALUE);
  const size = columns + 1;
  const offsets = allocate<f64>(count, size);
  const dots = allocate<f64>(PANEL);
  const outlyingness = depths;

  // Along the axes.
  for (let i = 0; i < count; i++) {
    const offset = offsets.row(i, size);
    outlyingness[i] = 0;
    for (let j = 0; j < columns; j++) {
      offset[j] = points[i * columns + j] - medians[j];
      // At a constant column's own value this is 0 / 0, which is passed over.
      const ratio = abs(offset[j] / select(upperSpreads[j], lowerSpreads[j], offset[j] > 0));
      if (ratio > outlyingness[i]) outlyingness[i] = ratio;
    }
    // In a dot product with a scaled direction, this subtracts its median.
    offset[columns] = -1;
  }

  // Along the directions, as many at a time as stay in the cache.
  const panels = panelCount(model.directionCount);
  const tileSize = max(TILE_CELLS / (PANEL * size), 1);
  for (let first = 0; first < panels; first += tileSize) {
    const tile = panelAt(model.panels, first, size);
    const length = min(tileSize, panels - first);
    for (let i = 0; i < count; i++) {
      outlyingness[i] = largestDot(tile, length, size, offsets.row(i, size), kept, dots, outlyingness[i]);
    }
  }
  for (let i = 0; i < count; i++) depths[i] = 1 / (1 + outlyingness[i]);
  release(start);
}

/** The largest direction · offset, with the bits of it that are `kept`, over `length` panels of directions, or `least` if that is larger. */
function largestDot(
  tile: Doubles,
  length: i32,
  size: i32,
  offset: Doubles,
  kept: v128,
  dots: Doubles,
  least: f64,
): f64 {
  let largest = f64x2.splat(least);
  for (let p = 0; p < length; p++, tile = panelAt(tile, 1, size)) {
    inline.always(panelDots(tile, size, offset, dots));
    const left = f64x2.pmax(v128.and(dots.lanes(0, 0), kept), v128.and(dots.lanes(0, 1), kept));
    const right = f64x2.pmax(v128.and(dots.lanes(0, 2), kept), v128.and(dots.lanes(0, 3), kept));
    largest = f64x2.pmax(largest, f64x2.pmax(left, right));
  }
  return laneMax(largest);
}
