// Projection depth, 1 / (1 + the largest |u·x − median| / MAD), over the columns' axes and k data-driven directions.
//
// Each direction's median and MAD are found once, in O(n·d). The direction and its median are then both divided by the
// MAD, so that a point's outlyingness along it is one dot product. A point costs O(k·d), and the data are not kept.
import { allocate, create, mark, release } from "../core/arena";
import { laneMax } from "../core/math";
import { Random } from "../core/random";
import { Sample } from "../core/sample";
import { median } from "../core/select";
import { Doubles } from "../core/span";
import { RoundFrame } from "../linear/round-frame";
import { centerPanels, newPanels, PANEL, panelAt, panelCount, panelDots, TILE_CELLS } from "../linear/panels";
import { scale } from "../linear/vector";
import { drawDirection } from "./directions";
import { columnSpread, DirectionalSpread } from "./projection-spread";

/** Writes each column's spread about its median. */
export function projectionAxisSpreads(sample: Sample, medians: Doubles, spreads: Doubles): void {
  const start = mark();
  const values = allocate<f64>(sample.rows + 1);
  for (let j = 0; j < sample.columns; j++) spreads[j] = columnSpread(sample, j, medians[j], values);
  release(start);
}

/**
 * Draws `count` directions. For each, writes a row of d weights on x − medians and then the median of the rows'
 * projections, all divided by their spread. Writes over the sample.
 */
export function fitScaledDirections(
  sample: Sample,
  medians: Doubles,
  spreads: Doubles,
  count: i32,
  seed: f64,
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
      const direction = out.row(k, columns + 1);
      drawDirection(data, rows, columns, k, random, inFrame);
      frame.directionInUnits(inFrame, direction);
      project(panels, rows, columns, direction, values);
      direction[columns] = median(values, rows);
      scale(direction, 1 / spread.along(inFrame, direction, values, direction[columns]), columns + 1);
    }
  }
  release(start);
}

/** Writes each row's dot product with `direction`. */
function project(panels: Doubles, rows: i32, columns: i32, direction: Doubles, values: Doubles): void {
  for (let first = 0; first < rows; first += PANEL, panels = panelAt(panels, 1, columns)) {
    inline.always(panelDots(panels, columns, direction, values.from(first)));
  }
}

@unmanaged
export class ProjectionModel {
  columns: i32 = 0;
  medians: Doubles;
  spreads: Doubles;
  /** The scaled directions in panels, so that lanes follow directions and a lone point is as quick as one of many. */
  panels: Doubles;
  directionCount: i32 = 0;
}

/** `scaledDirections` has the rows that `fitScaledDirections` wrote. */
export function prepareProjection(medians: Doubles, spreads: Doubles, scaledDirections: Sample): ProjectionModel {
  const model = create<ProjectionModel>();
  model.columns = scaledDirections.columns - 1;
  model.medians = medians;
  model.spreads = spreads;
  model.panels = newPanels(scaledDirections.data, scaledDirections.rows, scaledDirections.columns);
  model.directionCount = scaledDirections.rows;
  return model;
}

export function projectionDepths(model: ProjectionModel, points: Doubles, count: i32, depths: Doubles): void {
  const start = mark();
  const columns = model.columns;
  const medians = model.medians;
  const spreads = model.spreads;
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
      const ratio = abs(offset[j] / spreads[j]);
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
      outlyingness[i] = largestDot(tile, length, size, offsets.row(i, size), dots, outlyingness[i]);
    }
  }
  for (let i = 0; i < count; i++) depths[i] = 1 / (1 + outlyingness[i]);
  release(start);
}

/** The largest |direction · offset| over `length` panels of directions, or `least` if that is larger. */
function largestDot(tile: Doubles, length: i32, size: i32, offset: Doubles, dots: Doubles, least: f64): f64 {
  let largest = f64x2.splat(least);
  for (let p = 0; p < length; p++, tile = panelAt(tile, 1, size)) {
    inline.always(panelDots(tile, size, offset, dots));
    const left = f64x2.pmax(f64x2.abs(dots.lanes(0, 0)), f64x2.abs(dots.lanes(0, 1)));
    const right = f64x2.pmax(f64x2.abs(dots.lanes(0, 2)), f64x2.abs(dots.lanes(0, 3)));
    largest = f64x2.pmax(largest, f64x2.pmax(left, right));
  }
  return laneMax(largest);
}
