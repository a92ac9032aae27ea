// A polytope as distinct vertices and triangles, in the user's units.
import { allocate, create, mark, release, zeros } from "../../core/arena";
import { Doubles, Ints, Span } from "../../core/span";
import { Cloud } from "../../depth/ties/cloud";
import { invertByLargestPivots } from "../../linear/pivoted-inverse";
import { addScaled, dot } from "../../linear/vector";
import { Face, Polytope, Vertex } from "./polytope";

/** For a coordinate's size. A longer move would be no correction of rounding, but a sign of faces that are all but parallel. */
const LONGEST_MOVE: f64 = 1e-7;

@unmanaged
export class Mesh {
  vertexCount: i32 = 0;
  vertices: Doubles;
  triangleCount: i32 = 0;
  triangles: Ints;
  /** The faces that have an area: two for a polygon, and at least four for a solid. */
  faceCount: i32 = 0;
}

export function meshOf(polytope: Polytope, cloud: Cloud): Mesh {
  const mesh = create<Mesh>();
  let count = 0;
  for (let vertex = polytope.first; vertex; vertex = vertex.next) count += i32(!vertex.isCutOff);
  mesh.vertices = allocate<f64>(count, 3);
  // By Euler's formula, a closed surface has fewer than two triangles for each vertex.
  mesh.triangles = allocate<i32>(2 * count, 3);
  const group = allocate<Vertex>(count);
  const ring = allocate<i32>(count);
  for (let vertex = polytope.first; vertex; vertex = vertex.next) {
    if (!vertex.isCutOff && vertex.number == 0) addVertex(mesh, vertex, cloud, group);
  }
  for (let vertex = polytope.first; vertex; vertex = vertex.next) {
    if (vertex.isCutOff) continue;
    for (let i = 0; i < 3; i++) if (!vertex.faces[i].isListed) addFace(mesh, vertex.faces[i], vertex, ring);
  }
  return mesh;
}

/** Gives one number to `first` and to all that edges without length join to it. `group` is scratch. */
function addVertex(mesh: Mesh, first: Vertex, cloud: Cloud, group: Span<Vertex>): void {
  const position = mesh.vertices.row(mesh.vertexCount, 3);
  first.number = ++mesh.vertexCount;
  group[0] = first;
  let count = 1;
  for (let k = 0; k < count; k++) {
    for (let i = 0; i < 3; i++) {
      const neighbour = group[k].neighbours[i];
      if (neighbour.number != 0 || hasLength(group[k], i)) continue;
      neighbour.number = first.number;
      group[count++] = neighbour;
    }
  }
  position.copy(first.corner.position, 3);
  if (count > 1) fitToFaces(position, group, count);
  // A coordinate that is tied with a row's gets that row's own bits.
  for (let k = 0; k < 3 * count; k++) {
    const anchor = group[k / 3].faces[k % 3].cut.anchor;
    for (let j = 0; j < 3; j++) if (cloud.compare(anchor[j], position[j], j) == 0) position[j] = anchor[j];
  }
  for (let j = 0; j < 3; j++) position[j] /= cloud.scales[j];
}

/** Where more than three faces meet, a corner of any three can miss the others. Weighted least squares comes near them all. */
function fitToFaces(position: Doubles, group: Span<Vertex>, count: i32): void {
  const start = mark();
  const products = zeros<f64>(3, 3);
  const pull = zeros<f64>(3);
  const inverse = allocate<f64>(3, 3);
  for (let k = 0; k < 3 * count; k++) {
    const cut = group[k / 3].faces[k % 3].cut;
    const weight = 1 / (cut.heightError(position) * cut.heightError(position));
    addScaled(pull, -weight * cut.height(position), cut.normal, 3);
    for (let j = 0; j < 3; j++) addScaled(products.row(j, 3), weight * cut.normal[j], cut.normal, 3);
  }
  if (invertByLargestPivots(products, 3, inverse) > 0) {
    for (let j = 0; j < 3; j++) {
      const move = dot(inverse.row(j, 3), pull, 3);
      if (abs(move) < LONGEST_MOVE * (1 + abs(position[j]))) position[j] += move;
    }
  }
  release(start);
}

/** Whether either end of a vertex's edge i is off the face that the other end has to itself. */
function hasLength(vertex: Vertex, i: i32): bool {
  const other = vertex.neighbours[i];
  const otherFace = other.faces[(other.placeOf(vertex.faces[(i + 1) % 3]) + 1) % 3];
  return other.corner.side(vertex.faces[i].cut) < 0 || vertex.corner.side(otherFace.cut) < 0;
}

/** Walks round a face from `first`, and adds a fan of triangles. `ring` is scratch. */
function addFace(mesh: Mesh, face: Face, first: Vertex, ring: Ints): void {
  face.isListed = true;
  let count = 0;
  let lowest = 0;
  let vertex = first;
  do {
    const next = vertex.neighbours[(vertex.placeOf(face) + 1) % 3];
    if (next.number != vertex.number) {
      ring[count] = vertex.number - 1;
      if (ring[count] < ring[lowest]) lowest = count;
      count++;
    }
    vertex = next;
  } while (vertex != first);

  mesh.faceCount += i32(count >= 3);
  // From the lowest number, so that a polygon's two sides have the same triangles.
  for (let i = 2; i < count; i++) {
    const triangle = mesh.triangles.row(mesh.triangleCount++, 3);
    triangle[0] = ring[lowest];
    triangle[1] = ring[(lowest + i - 1) % count];
    triangle[2] = ring[(lowest + i) % count];
  }
}

export function meshVertexCount(mesh: Mesh): i32 {
  return mesh.vertexCount;
}

export function meshVertices(mesh: Mesh): Doubles {
  return mesh.vertices;
}

export function meshTriangleCount(mesh: Mesh): i32 {
  return mesh.triangleCount;
}

export function meshTriangles(mesh: Mesh): Ints {
  return mesh.triangles;
}

export function meshIsSolid(mesh: Mesh): bool {
  return mesh.faceCount > 2;
}
