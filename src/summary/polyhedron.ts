// Arithmetic on convex polyhedra. None of it decides a tie, and none of it mixes the units of the columns.

/** A point in three columns. */
export type SpaceVertex = [x: number, y: number, z: number];

/** Three indices into a list of vertices, anticlockwise as seen from outside. */
export type Triangle = [number, number, number];

export interface Polyhedron {
  /** Its corners, each once: none if it is empty, one for a point, and two for a segment. */
  vertices: SpaceVertex[];
  /** Its surface, as triangles that face outwards. A polygon has both of its sides; a segment and a point have none. */
  faces: Triangle[];
  /** In the product of the three columns' units; 0 for a polygon, a segment or a point. */
  volume: number;
}

const AXES = [0, 1, 2];

export const minus = (a: readonly number[], b: readonly number[]): number[] => a.map((value, j) => value - b[j]);
export const dot = (a: readonly number[], b: readonly number[]): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const cross = (a: readonly number[], b: readonly number[]): number[] => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** The vertices from the first one, in the shape's own extents, where volumes neither overflow nor vanish. */
function inOwnExtents(vertices: readonly SpaceVertex[]): { offsets: number[][]; extents: number[] } {
  const offsets = vertices.map((vertex) => minus(vertex, vertices[0]));
  const extents = AXES.map((j) => offsets.reduce((most, offset) => Math.max(most, Math.abs(offset[j])), 0) || 1);
  return { offsets: offsets.map((offset) => offset.map((value, j) => value / extents[j])), extents };
}

/** Six times the volume between a triangle and the origin. */
const coneOf = ([a, b, c]: number[][]): number => dot(a, cross(b, c));

function areaOf([a, b, c]: number[][]): number {
  const normal = cross(minus(b, a), minus(c, a));
  return Math.sqrt(dot(normal, normal));
}

export function volumeOf(vertices: readonly SpaceVertex[], faces: readonly Triangle[]): number {
  const { offsets, extents } = inOwnExtents(vertices);
  const cones = faces.reduce((sum, face) => sum + coneOf(face.map((i) => offsets[i])), 0);
  return (Math.max(cones, 0) / 6) * extents[0] * extents[1] * extents[2];
}

/** The centre of gravity of a solid, polygon, segment or point. */
export function centroidOf({ vertices, faces, volume }: Polyhedron): number[] {
  const { offsets, extents } = inOwnExtents(vertices);
  const pieces = faces.length > 0 ? faces.map((face) => face.map((i) => offsets[i])) : [offsets];
  const weights = pieces.map(volume > 0 ? coneOf : faces.length > 0 ? areaOf : () => 1);
  // A cone has the origin for its fourth corner.
  const total = weights.reduce((sum, weight) => sum + weight) * (volume > 0 ? 4 : pieces[0].length);
  return AXES.map((j) => {
    const moment = pieces.reduce((sum, piece, i) => sum + weights[i] * piece.reduce((all, at) => all + at[j], 0), 0);
    return vertices[0][j] + (total > 0 ? (extents[j] * moment) / total : 0);
  });
}
