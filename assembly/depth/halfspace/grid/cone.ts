// An open cone of directions, bounded by hyperplanes of the arrangement and held as its vertices.
//
// A vector that is below no vertex is counted by every direction inside, and one that is above none by no direction. So
// ties need no care. Each cut is thought of as moved into the cone by a hair: a vertex that it passes through is then cut
// off, and comes back once for each edge that leads to it. Every vertex thus stays on exactly d − 1 facets, and two
// vertices share an edge when they share d − 2.
import { allocate, create, indices } from "../../../core/arena";
import { Ints, Span } from "../../../core/span";
import { Arrangement } from "./arrangement";
import { firstMember, Members, RowList, Vertex } from "./sides";

/** A new list pays once the undecided vectors are fewer than the old one's members by this factor. */
const SPARSE = 3;

@unmanaged
export class Cone {
  count: i32 = 0;
  vertices: Span<Vertex>;
  /** For each vertex, a bit for each facet that it is on. */
  facets: Span<u64>;
  /** A bit for each axis along which the cone is negative. */
  orthant: i32 = 0;
  list: RowList;
  /** The vectors whose hyperplanes pass through the cone, and their number. */
  undecided: Members;
  undecidedCount: i32 = 0;
  /** The weight that every direction in the cone has. */
  sure: i32 = 0;
  undecidedWeight: i32 = 0;

  static create(capacity: i32, orthant: i32): Cone {
    const cone = create<Cone>();
    cone.vertices = allocate<Vertex>(capacity);
    cone.facets = allocate<u64>(capacity);
    cone.orthant = orthant;
    return cone;
  }

  @inline
  add(vertex: Vertex, facets: u64): void {
    this.vertices[this.count] = vertex;
    this.facets[this.count++] = facets;
  }

  /** The first bit that no facet has, or 64 if there is none. */
  freeFacet(): i32 {
    let used: u64 = 0;
    for (let i = 0; i < this.count; i++) used |= this.facets[i];
    return i32(ctz(~used));
  }

  /** Decides what it can of the vectors that a cone around it left undecided. */
  narrowFrom(outer: Cone): void {
    const list = (this.list = outer.list);
    const vertices = this.vertices;
    const count = this.count;
    this.undecided = allocate<u64>(list.words);
    this.sure = outer.sure;
    this.undecidedWeight = outer.undecidedWeight;
    for (let word = 0; word < list.words; word++) {
      const open = outer.undecided[word];
      let above: u64 = 0;
      let below: u64 = 0;
      for (let i = 0; i < count; i++) {
        above |= vertices[i].above[word];
        below |= vertices[i].below[word];
      }
      const counted = list.weigh(word, open & ~below);
      this.undecided[word] = open & above & below;
      this.undecidedCount += i32(popcnt(open & above & below));
      this.sure += counted;
      this.undecidedWeight -= counted + list.weigh(word, open & ~above);
    }
  }

  /** Goes over to a list of the undecided vectors alone, if they have become few. */
  shortenList(): void {
    const count = this.undecidedCount;
    if (this.list.words == 1 || count * SPARSE > this.list.count) return;
    const members = allocate<i32>(count);
    const rows = allocate<i32>(count);
    for (let word = 0, k = 0; k < count; word++) {
      for (let rest = this.undecided[word]; rest != 0; rest &= rest - 1) members[k++] = firstMember(word, rest);
    }
    for (let k = 0; k < count; k++) rows[k] = this.list.rows[members[k]];
    const list = (this.list = RowList.create(this.list.arrangement, rows, count));
    this.undecided = list.all();
    for (let i = 0; i < this.count; i++) this.vertices[i] = list.renumber(this.vertices[i], members);
  }

  /**
   * The two parts on either side of an undecided member's hyperplane, which becomes facet number `facet` of both.
   * `facetRows` has each facet's row in the arrangement, this one's included.
   */
  split(member: i32, facet: i32, facetRows: Ints): Span<Cone> {
    const count = this.count;
    const vertices = this.vertices;
    const facets = this.facets;
    const arrangement = this.list.arrangement;
    const size = arrangement.size;
    const parts = allocate<Cone>(2);
    const sides = allocate<i32>(count);
    const rows = allocate<i32>(size);
    for (let k = 0; k < 2; k++) parts[k] = Cone.create(count * size, this.orthant);
    for (let i = 0; i < count; i++) {
      const side = (sides[i] = vertices[i].side(member));
      if (side != 0) parts[i32(side > 0)].add(vertices[i], facets[i]);
    }

    for (let i = 0; i < count; i++) {
      for (let k = 0; k < i; k++) {
        const edge = facets[i] & facets[k];
        if (!(i32(popcnt(edge) == u64(size - 2)) & i32(sides[i] != sides[k]))) continue;
        const cut = edge | (u64(1) << facet);
        if (sides[i] == 0 || sides[k] == 0) {
          parts[i32(sides[i] + sides[k] > 0)].add(vertices[sides[i] == 0 ? i : k], cut);
          continue;
        }
        for (let rest = cut, j = 0; rest != 0; rest &= rest - 1) rows[j++] = facetRows[i32(ctz(rest))];
        const vertex = this.list.createVertex(arrangement.intersect(rows, this.orthant));
        this.findSidesBetween(vertex, vertices[i], vertices[k], member);
        parts[0].add(vertex, cut);
        parts[1].add(vertex, cut);
      }
    }
    for (let k = 0; k < 2; k++) parts[k].narrowFrom(this);
    return parts;
  }

  /** Only a vector that changes sides along an edge needs its height worked out at a vertex inside the edge. */
  private findSidesBetween(vertex: Vertex, a: Vertex, b: Vertex, cutting: i32): void {
    for (let word = 0; word < this.list.words; word++) {
      const above = a.above[word] | b.above[word];
      const below = a.below[word] | b.below[word];
      const others = this.undecided[word] & ~(u64(word == cutting >> 6) << cutting);
      this.list.findSides(vertex, word, above & ~below, below & ~above, above & below & others);
    }
  }
}

/** The 2^d orthants. Facet j of each is the hyperplane of axis j. */
export function allOrthants(arrangement: Arrangement): Span<Cone> {
  const size = arrangement.size;
  const space = wholeSpace(arrangement);
  const orthants = allocate<Cone>(1 << size);
  for (let orthant = 0; orthant < 1 << size; orthant++) {
    const cone = (orthants[orthant] = Cone.create(size, orthant));
    for (let j = 0; j < size; j++) cone.add(space.vertices[2 * j + ((orthant >> j) & 1)], ((1 << size) - 1) ^ (1 << j));
    cone.narrowFrom(space);
  }
  return orthants;
}

/** All directions, with the ends of the axes for vertices: 2j is the positive end of axis j. */
function wholeSpace(arrangement: Arrangement): Cone {
  const size = arrangement.size;
  const space = Cone.create(2 * size, 0);
  const list = (space.list = RowList.create(
    arrangement,
    indices(arrangement.count).from(size),
    arrangement.count - size,
  ));
  space.sure = arrangement.baseWeight;
  space.undecided = list.all();
  for (let word = 0; word < list.words; word++) space.undecidedWeight += list.weigh(word, space.undecided[word]);
  const otherAxes = allocate<i32>(size);
  for (let end = 0; end < 2 * size; end++) {
    for (let k = 0; k < size - 1; k++) otherAxes[k] = k + i32(k >= end >> 1);
    const vertex = list.createVertex(arrangement.intersect(otherAxes, -(end & 1)));
    for (let word = 0; word < list.words; word++) list.findSides(vertex, word, 0, 0, space.undecided[word]);
    space.add(vertex, 0);
  }
  return space;
}
