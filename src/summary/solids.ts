// Depth regions in three columns.
import { loadCloud } from "../depth/cloud.js";
import { kernels } from "../engine/instance.js";
import { readDoubles, readInts, withScratch } from "../engine/memory.js";
import type { Pointer } from "../engine/pointers.js";
import { type Data, readSample } from "../input/data.js";
import { columnName, counted, grouped, InputError } from "../input/errors.js";
import { frameOptions, type FrameOptions } from "../input/frame/features.js";
import { readOptions } from "../input/options.js";
import type { Sample } from "../input/points.js";
import { leastCount, readLevels } from "./contours.js";
import { asPolyhedron } from "./polygon.js";
import { type Polyhedron, type SpaceVertex, volumeOf } from "./polyhedron.js";
import { regionPolygon } from "./regions.js";
import { inPlane, loadSpan, snapToValues } from "./span.js";

/** The largest region of so many rows takes about a minute. */
const MOST_ROWS = 30_000;

/** One region of halfspace depth in three columns: the points of at least that depth. */
export interface DepthRegion extends Polyhedron {
  /** The depth that was asked for. */
  level: number;
}

/**
 * For each level, the exact region of three columns where the halfspace depth is at least that.
 *
 * @example depthRegions([[0, 0, 0], [6, 0, 0], [0, 1, 0], [0, 0, 1]], [0.25])[0].volume // 1
 */
export function depthRegions(data: Data, levels: ArrayLike<number>, options?: FrameOptions): DepthRegion[] {
  const sample = readSpace(data, readOptions(frameOptions, options));
  const checked = readLevels(levels);
  return withScratch(() => {
    const span = loadSpan(sample);
    const isSolid = span.inner.columns === 3;
    const cloud = loadCloud(isSolid ? span.inner.data : inPlane(span.inner).data, isSolid ? 3 : 2);
    return checked.map((level) => {
      const k = leastCount(level, sample.rows);
      if (isSolid) checkReach(sample, kernels().farColumn(cloud, k), level);
      const { vertices, faces, volume } = isSolid ? solidRegion(cloud, k) : asPolyhedron(regionPolygon(cloud, k));
      // A region without volume lies on tied values, and rounding must not move it off them.
      const lifted = vertices.map(span.lift).map((vertex) => (volume > 0 ? vertex : snapToValues(span.cloud, vertex)));
      return { level, vertices: lifted as SpaceVertex[], faces, volume };
    });
  });
}

function readSpace(data: Data, chosen: FrameOptions): Sample {
  const sample = readSample(data, "data", chosen, { numbersOnly: true, needsCompleteRows: true });
  if (sample.columns !== 3) {
    const remedy = sample.frame ? "Name three in features" : "Give three";
    throw new InputError("data", `rows have ${counted(sample.columns, "column")}. ${remedy}; depthContours takes two.`);
  }
  if (sample.rows <= MOST_ROWS) return sample;
  throw new InputError(
    "data",
    `regions in three columns are limited to ${grouped(MOST_ROWS)} rows, and this is ${grouped(sample.rows)}. Give a random subset of the rows.`,
  );
}

function checkReach(sample: Sample, farColumn: number, level: number): void {
  if (farColumn < 0) return;
  throw new InputError(
    "data",
    `the region of depth ${level} reaches values in ${columnName(sample, farColumn)} that are over ten billion times its spread from its median. If they are codes for missing values, remove their rows; or ask for a greater depth.`,
  );
}

function triples(values: ArrayLike<number>): [number, number, number][] {
  return Array.from({ length: values.length / 3 }, (_, i) => [values[3 * i], values[3 * i + 1], values[3 * i + 2]]);
}

/** The points of depth k / n and more, among rows that do not lie in one plane. */
export function solidRegion(cloud: Pointer<"Cloud">, k: number): Polyhedron {
  return withScratch(() => {
    const mesh = kernels().solidRegion(cloud, k);
    const vertices = triples(readDoubles(kernels().meshVertices(mesh), 3 * kernels().meshVertexCount(mesh)));
    const faces = triples(readInts(kernels().meshTriangles(mesh), 3 * kernels().meshTriangleCount(mesh)));
    return { vertices, faces, volume: kernels().meshIsSolid(mesh) ? volumeOf(vertices, faces) : 0 };
  });
}
