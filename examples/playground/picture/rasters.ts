// Layers that colour every place in the frame.
import type { Classifier, FlatPoints } from "datadepth";
import type { JobOptions } from "datadepth/parallel";
import type { Bounds, Cloud } from "./cloud.js";
import { rgbOf } from "./colors.js";
import type { Layer } from "./layers.js";
import { toImage } from "./painter.js";
import { isCrowded } from "./points.js";
import { pool } from "./pool.js";

interface Grid {
  across: number;
  down: number;
  /** The cells' centres, row by row from the top. */
  points: FlatPoints;
}

/** Cells across the frame. Depth changes smoothly, and so needs fewer than a border does. */
const CELLS = { coarse: 200, fine: 440 };
const ASPECT = 0.6;

export function gridOver(cloud: Cloud, [[left, right], [bottom, top]]: Bounds, detail: keyof typeof CELLS): Grid {
  const across = CELLS[detail] / (isCrowded(cloud) ? 2 : 1);
  const down = Math.round(ASPECT * across);
  const data = new Float64Array(2 * across * down);
  for (let i = 0; i < across * down; i++) {
    data[2 * i] = left + (((i % across) + 0.5) / across) * (right - left);
    data[2 * i + 1] = top - ((Math.floor(i / across) + 0.5) / down) * (top - bottom);
  }
  return { across, down, points: { data, columns: 2 } };
}

/** Paints each cell with the colour of a class, at an opacity from 0 to 1. */
export function raster(
  { across, down }: Grid,
  labels: ArrayLike<number>,
  opacityAt: (cell: number) => number,
): Layer["under"] {
  const pixels = new ImageData(across, down);
  for (let i = 0; i < across * down; i++) {
    const rgb = rgbOf(labels[i]);
    for (let c = 0; c < 3; c++) pixels.data[4 * i + c] = rgb[c];
    pixels.data[4 * i + 3] = 255 * opacityAt(i);
  }
  const image = toImage(pixels);
  return (painter) => painter.cover(image);
}

/** The class that a model gives to each place. */
export async function regions(
  cloud: Cloud,
  bounds: Bounds,
  model: Classifier<string>,
  job: JobOptions,
): Promise<Layer> {
  const grid = gridOver(cloud, bounds, "fine");
  const labelOf = new Map(cloud.classes.names.map((name, label) => [name, label]));
  const labels = (await pool.predict(model, grid.points, job)).map((name) => labelOf.get(name)!);
  const isBorder = (i: number): boolean =>
    (i % grid.across > 0 && labels[i] !== labels[i - 1]) || (i >= grid.across && labels[i] !== labels[i - grid.across]);
  return { under: raster(grid, labels, (i) => (isBorder(i) ? 0.5 : 0.17)) };
}
