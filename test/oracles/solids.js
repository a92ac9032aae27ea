// Depth regions in three columns by brute force, in exact arithmetic on rows of small integers.
import { subsets } from "./exact.js";

export const minus = (a, b) => a.map((value, j) => value - b[j]);
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const gcd = (a, b) => (b === 0 ? Math.abs(a) : gcd(b, a % b));
const lowestTerms = (vector) => vector.map((value) => value / vector.reduce(gcd, 0) + 0);
const distinct = (vectors) => [...new Map(vectors.map((vector) => [String(vector), vector])).values()];

const AXES = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/** The normals of all planes through three rows. Flat data need those that run along an axis too. */
function normalsOf(rows) {
  const triples = [...subsets(rows, 3)].map(([a, b, c]) => cross(minus(b, a), minus(c, a)));
  const pairs = [...subsets(rows, 2)].flatMap(([a, b]) => AXES.map((axis) => cross(minus(b, a), axis)));
  const normals = [...AXES, ...triples, ...pairs].filter((normal) => normal.some((value) => value !== 0));
  return distinct(normals.flatMap((normal) => [lowestTerms(normal), lowestTerms(normal.map((value) => -value))]));
}

/** Where three planes [a, b, c, offset] meet, as [x, y, z, denominator]. */
function meet([p, q, r]) {
  const crosses = [cross(q, r), cross(r, p), cross(p, q)];
  const sign = Math.sign(dot(p, crosses[0]));
  const sums = AXES.map((_, j) => p[3] * crosses[0][j] + q[3] * crosses[1][j] + r[3] * crosses[2][j]);
  return sign === 0 ? undefined : lowestTerms([...sums, dot(p, crosses[0])].map((value) => sign * value));
}

const heightOf = (vertex, plane) => dot(vertex, plane) - vertex[3] * plane[3];

/** The vertices of what is left inside every such plane that has fewer than k rows outside it. */
export function regionVertices(rows, k) {
  const planes = normalsOf(distinct(rows)).map((normal) => [
    ...normal,
    rows.map((row) => dot(row, normal)).sort((a, b) => b - a)[k - 1],
  ]);
  // The first six make a box. A new vertex lies on the new plane, and on two of those at a vertex that it cuts off.
  let used = planes.slice(0, 6);
  const inside = (vertex) => vertex && used.every((plane) => heightOf(vertex, plane) <= 0);
  let vertices = distinct([...subsets(used, 3)].map(meet).filter(inside));
  for (const plane of planes.slice(6)) {
    const lost = vertices.filter((vertex) => heightOf(vertex, plane) > 0);
    if (lost.length === 0) continue;
    const pairs = lost.flatMap((vertex) => [
      ...subsets(
        used.filter((other) => heightOf(vertex, other) === 0),
        2,
      ),
    ]);
    used.push(plane);
    vertices = distinct([...vertices, ...pairs.map((pair) => meet([...pair, plane]))].filter(inside));
    used = used.filter((other) => vertices.some((vertex) => heightOf(vertex, other) === 0));
  }
  return vertices.map((vertex) => vertex.slice(0, 3).map((value) => value / vertex[3]));
}
