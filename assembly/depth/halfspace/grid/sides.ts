// Which vectors are above and below a vertex, as bits. The bits stand for the members of a list, which is made anew as
// fewer vectors matter, so that a set stays a few words long.
import { allocate, create, zeros } from "../../../core/arena";
import { Ints, Span } from "../../../core/span";
import { xOf, yOf } from "../../ties/pair";
import { Arrangement, Intersection, roughHeight } from "./arrangement";

/** A bit for each member of a `RowList`. */
export type Members = Span<u64>;

@unmanaged
export class Vertex {
  place: Intersection;
  /** The members with a positive height here, and those with a negative one. Only undecided ones are kept right. */
  above: Members;
  below: Members;

  /** The sign of a member's height. */
  @inline
  side(member: i32): i32 {
    return i32((this.above[member >> 6] >> member) & 1) - i32((this.below[member >> 6] >> member) & 1);
  }

  /** One word of the members that are above one of the two vertices and below the other. */
  @inline
  crossing(other: Vertex, word: i32): u64 {
    return (this.above[word] & other.below[word]) | (this.below[word] & other.above[word]);
  }
}

/** The first of the members in one word of a set. */
export function firstMember(word: i32, members: u64): i32 {
  return 64 * word + i32(ctz(members));
}

@unmanaged
export class RowList {
  arrangement: Arrangement;
  /** Each member's row in the arrangement. */
  rows: Ints;
  count: i32 = 0;
  /** The length of a set of members. */
  words: i32 = 0;
  /** The members that weigh more than 1. */
  private heavy: Members;

  static create(arrangement: Arrangement, rows: Ints, count: i32): RowList {
    const list = create<RowList>();
    list.arrangement = arrangement;
    list.rows = rows;
    list.count = count;
    list.words = (count + 63) >> 6;
    list.heavy = zeros<u64>(list.words);
    for (let k = 0; k < count; k++) list.heavy[k >> 6] |= u64(arrangement.weights[rows[k]] > 1) << k;
    return list;
  }

  all(): Members {
    const all = allocate<u64>(this.words);
    for (let word = 0; word < this.words; word++) all[word] = u64.MAX_VALUE >> max(0, 64 * (word + 1) - this.count);
    return all;
  }

  /** Its sets are not filled in. */
  createVertex(place: Intersection): Vertex {
    const vertex = create<Vertex>();
    vertex.place = place;
    vertex.above = allocate<u64>(2, this.words);
    vertex.below = vertex.above.from(this.words);
    return vertex;
  }

  /** Writes one word of a vertex's sets: the members known to be `above` and `below`, and the sides of the `unknown`. */
  findSides(vertex: Vertex, word: i32, above: u64, below: u64, unknown: u64): void {
    const arrangement = this.arrangement;
    const place = vertex.place;
    const rows = this.rows.from(64 * word);
    const values = place.coordinates.values;
    const bounds = place.bounds;
    const vectors = arrangement.vectors.values;
    const size = arrangement.size;
    let doubtful: u64 = 0;
    for (; unknown != 0; unknown &= unknown - 1) {
      const bit = unknown & -unknown;
      const rough = inline.always(roughHeight(values, bounds, vectors.row(rows[i32(ctz(unknown))], size)));
      above |= bit & -u64(xOf(rough) > yOf(rough));
      below |= bit & -u64(-xOf(rough) > yOf(rough));
      doubtful |= bit & -u64(yOf(rough) > 0);
    }
    for (doubtful &= ~(above | below); doubtful != 0; doubtful &= doubtful - 1) {
      const height = arrangement.height(place, rows[i32(ctz(doubtful))]);
      above |= u64(height > 0) << ctz(doubtful);
      below |= u64(height < 0) << ctz(doubtful);
    }
    vertex.above[word] = above;
    vertex.below[word] = below;
  }

  /** A vertex of another list, for this one, whose members were the `former` ones of that. */
  renumber(vertex: Vertex, former: Ints): Vertex {
    const copy = this.createVertex(vertex.place);
    for (let word = 0; word < this.words; word++) {
      let above: u64 = 0;
      let below: u64 = 0;
      for (let k = min(64 * word + 64, this.count) - 1; k >= 64 * word; k--) {
        const member = former[k];
        above = (above << 1) | ((vertex.above[member >> 6] >> member) & 1);
        below = (below << 1) | ((vertex.below[member >> 6] >> member) & 1);
      }
      copy.above[word] = above;
      copy.below[word] = below;
    }
    return copy;
  }

  /** The weight of the members in one word of a set. */
  weigh(word: i32, members: u64): i32 {
    const weights = this.arrangement.weights;
    let weight = i32(popcnt(members));
    for (members &= this.heavy[word]; members != 0; members &= members - 1)
      weight += weights[this.rows[firstMember(word, members)]] - 1;
    return weight;
  }
}
