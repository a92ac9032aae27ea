// Planar depth regions by count: region k holds the points of depth k / n and more.
import { loadCloud } from "../depth/cloud.js";
import { kernels } from "../engine/instance.js";
import { copyDoubles, doubles, readDoubles, withScratch } from "../engine/memory.js";
import { NULL, type Pointer } from "../engine/pointers.js";
import { counted, InputError } from "../input/errors.js";
import { type Points, readData, type Sample } from "../input/points.js";
import { locateColumns } from "../linear/columns.js";
import { centroid, type Polygon, type Vertex } from "./polygon.js";

export function readPlanar(data: Points): Sample {
  const sample = readData(data, "data");
  if (sample.columns === 2) return sample;
  throw new InputError("data", `rows have ${counted(sample.columns, "column")}. Give two: x and y.`);
}

/** Copies a region out of the kernels' memory. */
export function verticesOf(region: Pointer<"Region">): Polygon {
  const out = doubles(2 * kernels().regionSize(region));
  const count = kernels().regionVertices(region, out);
  const flat = readDoubles(out, 2 * count);
  return Array.from({ length: count }, (_, i) => [flat[2 * i], flat[2 * i + 1]]);
}

export function regionPolygon(cloud: Pointer<"Cloud">, k: number): Polygon {
  return withScratch(() => verticesOf(kernels().depthRegion(cloud, k)));
}

/** The region of depth 1 / n is the convex hull. */
export function convexHull(data: Float64Array): Polygon {
  return withScratch(() => regionPolygon(loadCloud(data, 2), 1));
}

/**
 * The deepest region that is not empty. Each step goes to the region just deeper than the last one's centroid. That
 * lies to one side of a line through the centroid, so it has at most 5/9 of the area (Grünbaum 1960), and few steps are
 * needed.
 */
export function deepestRegion(sample: Sample, cloud: Pointer<"Cloud">): { k: number; polygon: Polygon } {
  return withScratch(() => {
    const plane = kernels().preparePlane(cloud);
    const depth = doubles(1);
    function countAt(point: Vertex): number {
      kernels().exactHalfspaceDepths(cloud, NULL, plane, 0, copyDoubles(point), 1, depth, NULL);
      return Math.round(sample.rows * readDoubles(depth, 1)[0]);
    }
    const [x, y] = locateColumns(sample).medians;
    let deepest = { k: 0, polygon: [] as Polygon };
    // By the centerpoint theorem, some point has depth 1/3.
    let reached = Math.max(countAt([x, y]), Math.ceil(sample.rows / 3));
    while (reached < sample.rows) {
      const polygon = regionPolygon(cloud, reached + 1);
      if (polygon.length === 0) break;
      deepest = { k: reached + 1, polygon };
      reached = Math.max(deepest.k, countAt(centroid(polygon)));
    }
    // Rounding can leave the region of a depth that was reached empty.
    for (let k = reached; k > deepest.k; k--) {
      const polygon = regionPolygon(cloud, k);
      if (polygon.length > 0) return { k, polygon };
    }
    return deepest;
  });
}
