import { loadCloud } from "../depth/cloud.js";
import { withScratch } from "../engine/memory.js";
import { InputError, show } from "../input/errors.js";
import { refuseExtraArguments } from "../input/options.js";
import type { Points } from "../input/points.js";
import type { Polygon } from "./polygon.js";
import { readPlanar, regionPolygon } from "./regions.js";

/** One region of halfspace depth. */
export interface Contour {
  /** The depth that was asked for. */
  level: number;
  /** The points of at least that depth; empty if there are none. */
  polygon: Polygon;
}

/**
 * For each level, the exact region of the plane where the halfspace depth is at least that.
 *
 * @example depthContours([[0, 0], [2, 0], [2, 2], [0, 2]], [0.5]) // [{ level: 0.5, polygon: [[1, 1]] }]
 */
export function depthContours(data: Points, levels: ArrayLike<number>): Contour[] {
  refuseExtraArguments("depthContours", arguments, 2);
  const sample = readPlanar(data);
  const checked = readLevels(levels);
  return withScratch(() => {
    const cloud = loadCloud(sample.data, 2);
    return checked.map((level) => ({ level, polygon: regionPolygon(cloud, leastCount(level, sample.rows)) }));
  });
}

export function readLevels(levels: ArrayLike<unknown>): number[] {
  if (typeof levels !== "object" || levels?.length === undefined) {
    throw new InputError("levels", `got ${show(levels)}. Give a list of depths, such as [0.1, 0.25].`);
  }
  return Array.from(levels, (level, i) => {
    if (typeof level === "number" && level > 0 && level <= 1) return level;
    throw new InputError("levels", `level ${i} is ${show(level)}. Give a depth above 0 and at most 1.`);
  });
}

/** The least k with k / rows ≥ level, as doubles compare them: 0.07 · 100 is a little over 7. */
export function leastCount(level: number, rows: number): number {
  const k = Math.round(level * rows);
  return k / rows >= level ? k : k + 1;
}
