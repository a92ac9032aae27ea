// A convex polytope in three dimensions, and how to cut it.
//
// Exactly three faces meet at every vertex. Where more do in truth, edges of length zero stay in place, as in the plane's
// ring.ts, so a polygon, a segment or a point is a polytope like any other. A cut takes its vertices off as one patch
// without holes (Sugihara 1994), which keeps the faces joined up whatever rounding says.
import { allocate, create } from "../../core/arena";
import { Doubles, Span } from "../../core/span";
import { Corner } from "./corner";
import { Cut } from "./cut";

/** A corner may be this far, for its size, outside the box around its edge: far more than rounding, and yet unseen. */
const EDGE_SLACK: f64 = 1e-9;

@unmanaged
export class Face {
  cut: Cut;
  /** The latest cut that took one of its vertices, and the new vertex at which that cut leaves it. */
  touchedBy: Face;
  exit: Vertex;
  isListed: bool = false;
}

@unmanaged
export class Vertex {
  corner: Corner;
  /** Anticlockwise from outside. Neighbour i is along the edge that leaves face i. */
  faces: Span<Face>;
  neighbours: Span<Vertex>;
  isCutOff: bool = false;
  /** The next in the order of their making, and the next in the patch that is being cut off; unset for the last. */
  next: Vertex;
  nextInPatch: Vertex;
  /** Its number among the distinct vertices, from 1. */
  number: i32 = 0;

  /** Which of its three faces this is. @noinline */
  placeOf(face: Face): i32 {
    return this.faces[0] == face ? 0 : this.faces[1] == face ? 1 : 2;
  }
}

function faceOf(cut: Cut): Face {
  const face = create<Face>();
  face.cut = cut;
  return face;
}

@unmanaged
export class Polytope {
  /** Every vertex so far, with those that were cut off. */
  first: Vertex;
  private last: Vertex;
  /** A point among the rows, from which corners are found. */
  private middle: Doubles;

  /** `sides` has each axis's lower cut and then its upper one. */
  static box(sides: Span<Cut>, middle: Doubles): Polytope {
    const box = create<Polytope>();
    box.middle = middle;
    for (let axis = 0; axis < 3; axis++) if (sides[2 * axis].excludes(sides[2 * axis + 1].anchor)) return box;
    const faces = allocate<Face>(6);
    const vertices = allocate<Vertex>(8);
    for (let i = 0; i < 6; i++) faces[i] = faceOf(sides[i]);
    // Bit j of a vertex's index is set if it is at the top of axis j. Each reflection reverses the order of the faces.
    for (let i = 0; i < 8; i++) {
      const x = faces[i & 1];
      const y = faces[2 + ((i >> 1) & 1)];
      const z = faces[4 + (i >> 2)];
      vertices[i] = popcnt(i) & 1 ? box.addVertex(x, y, z) : box.addVertex(x, z, y);
    }
    for (let i = 0; i < 8; i++) {
      for (let axis = 0; axis < 3; axis++) {
        vertices[i].neighbours[vertices[i].placeOf(faces[2 * axis + ((i >> axis) & 1)])] = vertices[i ^ (1 << axis)];
      }
    }
    return box;
  }

  private addVertex(a: Face, b: Face, c: Face): Vertex {
    const vertex = create<Vertex>();
    const corner = (vertex.corner = Corner.create(3));
    vertex.faces = allocate<Face>(3);
    vertex.neighbours = allocate<Vertex>(3);
    vertex.faces[0] = a;
    vertex.faces[1] = b;
    vertex.faces[2] = c;
    for (let i = 0; i < 3; i++) corner.cuts[i] = vertex.faces[i].cut;
    corner.position.copy(this.middle, 3);
    corner.locate();
    const last = this.last;
    if (last) last.next = vertex;
    else this.first = vertex;
    return (this.last = vertex);
  }

  /** Cuts off `vertex`, which is outside the cut, and with it the others that are. */
  cutOff(vertex: Vertex, cut: Cut): void {
    const face = faceOf(cut);
    const before = this.last;
    removePatch(vertex, face);
    for (let gone = vertex; gone; gone = gone.nextInPatch) {
      for (let i = 0; i < 3; i++) if (!gone.neighbours[i].isCutOff) this.shortenEdge(gone, i, face);
    }
    for (let made = before.next; made; made = made.next) {
      const following = made.faces[2].exit;
      made.neighbours[1] = following;
      following.neighbours[2] = made;
    }
  }

  /** Makes a vertex where `face` crosses edge i of a vertex that is gone. */
  private shortenEdge(gone: Vertex, i: i32, face: Face): void {
    const kept = gone.neighbours[i];
    const made = this.addVertex(face, gone.faces[(i + 1) % 3], gone.faces[(i + 2) % 3]);
    keepOnEdge(made.corner, kept.corner, gone.corner, face.cut);
    made.neighbours[0] = kept;
    made.faces[1].exit = made;
    kept.neighbours[(kept.placeOf(made.faces[1]) + 1) % 3] = made;
  }
}

/** Where faces are all but parallel, their corner can come out anywhere. The polytope must never grow by that. */
function keepOnEdge(made: Corner, kept: Corner, gone: Corner, cut: Cut): void {
  const inside = kept.side(cut) < 0 ? -kept.heightAbove(cut) : 0;
  const outside = gone.heightAbove(cut);
  let isBetween = inside > 0;
  for (let j = 0; j < 3; j++) {
    const slack = EDGE_SLACK * (1 + abs(made.position[j]));
    const x = made.position[j];
    if (!(x >= min(kept.position[j], gone.position[j]) - slack && x <= max(kept.position[j], gone.position[j]) + slack))
      isBetween = false;
  }
  if (isBetween) return;
  const near = inside < outside ? kept : gone;
  const far = inside < outside ? gone : kept;
  const share = min(inside, outside) / (inside + outside);
  for (let j = 0; j < 3; j++) made.position[j] = near.position[j] + share * (far.position[j] - near.position[j]);
  made.measureErrors();
}

/** Marks and links the vertices outside a face, from `first` on. */
function removePatch(first: Vertex, face: Face): void {
  let last = first;
  remove(first, face);
  for (let gone = first; gone; gone = gone.nextInPatch) {
    for (let i = 0; i < 3; i++) {
      const vertex = gone.neighbours[i];
      if (vertex.isCutOff || vertex.corner.side(face.cut) <= 0) continue;
      let goneNeighbours = 0;
      let touchedFaces = 0;
      for (let j = 0; j < 3; j++) {
        goneNeighbours += i32(vertex.neighbours[j].isCutOff);
        touchedFaces += i32(vertex.faces[j].touchedBy == face);
      }
      // This would part a face in two. If the vertex has to go, its turn comes again from another side.
      if (goneNeighbours == 1 && touchedFaces == 3) continue;
      remove(vertex, face);
      last = last.nextInPatch = vertex;
    }
  }
}

function remove(vertex: Vertex, face: Face): void {
  vertex.isCutOff = true;
  for (let i = 0; i < 3; i++) vertex.faces[i].touchedBy = face;
}
