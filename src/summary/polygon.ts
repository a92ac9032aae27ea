// Arithmetic on convex polygons. None of it decides a tie, and none of it mixes the units of x and y.
import { centroidOf, type Polyhedron, type Triangle } from "./polyhedron.js";

/** A point in the plane. */
export type Vertex = [x: number, y: number];

/** Convex and anticlockwise, with the first vertex not repeated. Two vertices are a segment, and one is a point. */
export type Polygon = Vertex[];

/** The point that is `share` of the way from one vertex to another, or beyond it. */
export function toward([x, y]: Vertex, [toX, toY]: Vertex, share: number): Vertex {
  return [x + share * (toX - x), y + share * (toY - y)];
}

/** A polygon in the plane z = 0, with the faces of both its sides. */
export function asPolyhedron(polygon: Polygon): Polyhedron {
  const front = polygon.slice(2).map((_, i): Triangle => [0, i + 1, i + 2]);
  const back = front.map(([a, b, c]): Triangle => [a, c, b]);
  return { vertices: polygon.map(([x, y]) => [x, y, 0]), faces: [...front, ...back], volume: 0 };
}

/** The centre of gravity of a polygon that is not empty. */
export function centroid(polygon: Polygon): Vertex {
  const [x, y] = centroidOf(asPolyhedron(polygon));
  return [x, y];
}

interface Edge {
  start: Vertex;
  leftward: boolean;
  slope: number;
}

/** Orders edges by direction, anticlockwise. */
function compareEdges(a: Edge, b: Edge): number {
  return Number(a.leftward) - Number(b.leftward) || Number(a.slope > b.slope) - Number(a.slope < b.slope);
}

/** The edges in the order of their directions, from just past straight down. */
function edgesOf(polygon: Polygon): Edge[] {
  const edges = polygon.map((start, i) => {
    const end = polygon[(i + 1) % polygon.length];
    const [dx, dy] = [end[0] - start[0], end[1] - start[1]];
    return { start, leftward: dx < 0 || (dx === 0 && dy < 0), slope: dx === 0 ? Infinity : dy / dx };
  });
  return edges.sort(compareEdges);
}

/**
 * Points whose hull lies, in every direction, `share` of the way from `inner` to `outer`: their weighted Minkowski sum.
 */
export function minkowskiMean(inner: Polygon, outer: Polygon, share: number): Vertex[] {
  const [a, b] = [edgesOf(inner), edgesOf(outer)];
  const points: Vertex[] = [];
  for (let i = 0, j = 0; i < a.length || j < b.length;) {
    points.push(toward(a[i % a.length].start, b[j % b.length].start, share));
    if (j === b.length || (i < a.length && compareEdges(a[i], b[j]) < 0)) i++;
    else j++;
  }
  return points;
}
