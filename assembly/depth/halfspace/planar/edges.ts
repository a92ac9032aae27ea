// The shortcut of ../extremes.ts in the plane, in O(log n) a point: on an edge of the rows' bounding rectangle, a point
// has its depth among the rows on that edge, which is a line.
import { allocate, create, mark, release, zeros } from "../../../core/arena";
import { sortDoubles } from "../../../core/sort";
import { Doubles, Ints } from "../../../core/span";
import { Cloud } from "../../ties/cloud";

/** Edge 2j is where column j is lowest, and edge 2j + 1 where it is highest. Each is listed when it is first needed. */
@unmanaged
export class Edges {
  private cloud: Cloud;
  private counts: Ints;
  /**
   * For each column, the other coordinate of the rows on its edges:  | low edge, sorted | unused | high edge, sorted |
   */
  private places: Doubles;

  static create(cloud: Cloud): Edges {
    const edges = create<Edges>();
    edges.cloud = cloud;
    edges.counts = zeros<i32>(4);
    edges.places = allocate<f64>(2, cloud.rows);
    return edges;
  }

  /** The fewest rows in a closed half-plane that holds `query`, or −1 if it is in line with no edge. */
  fewestRows(query: Doubles): i32 {
    const cloud = this.cloud;
    for (let j = 0; j < 2; j++) {
      const isHigh = query[j] == cloud.highest[j];
      if ((!isHigh && query[j] != cloud.lowest[j]) || !this.areApart(j)) continue;
      const edge = 2 * j + i32(isHigh);
      if (this.counts[edge] == 0) this.list(edge, query[j]);
      const count = this.counts[edge];
      const sorted = this.placesOn(edge);
      const atMost = cloud.countBefore(sorted, count, query[1 - j], 1 - j, 1);
      return min(atMost, count - cloud.countBefore(sorted, count, query[1 - j], 1 - j, 0));
    }
    return -1;
  }

  /** Whether no row can be on both edges of column j, as all are if it is constant. */
  private areApart(j: i32): bool {
    const cloud = this.cloud;
    const middle = (cloud.lowest[j] + cloud.highest[j]) / 2;
    return cloud.compare(middle, cloud.lowest[j], j) > 0 && cloud.compare(middle, cloud.highest[j], j) < 0;
  }

  private placesOn(edge: i32): Doubles {
    const rows = this.cloud.rows;
    return this.places.row(edge >> 1, rows).from(edge & 1 ? rows - this.counts[edge] : 0);
  }

  private list(edge: i32, extreme: f64): void {
    const cloud = this.cloud;
    const j = edge >> 1;
    const start = mark();
    const places = allocate<f64>(cloud.rows);
    let count = 0;
    for (let row = 0; row < cloud.rows; row++) {
      if (cloud.compare(cloud.column(j)[row], extreme, j) == 0) places[count++] = cloud.column(1 - j)[row];
    }
    sortDoubles(places, count);
    this.counts[edge] = count;
    this.placesOn(edge).copy(places, count);
    release(start);
  }
}
