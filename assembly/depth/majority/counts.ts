// Counts, over pencils, the hyperplanes that have each of a block of points on their minority side.
import { allocate, create, zeros } from "../../core/arena";
import { Doubles, Span } from "../../core/span";
import { Cloud } from "../ties/cloud";
import { FlatOffset } from "../ties/flat";
import { Location, Pencil } from "./pencil";

/** A point is located in this many pencils before any is counted, so that their reads of memory overlap. */
const GROUP = 8;

@unmanaged
export class MinorityCounts {
  private hyperplanes: i64 = 0;
  /** For each point, the hyperplanes so far that have it on their minority side. */
  private inMinority: Span<i64>;
  private columns: i32 = 0;
  /** The points, in the cloud's units. */
  private queries: Doubles;
  private count: i32 = 0;
  private offset: FlatOffset;
  private group: Span<Pencil>;
  private locations: Span<Location>;

  static create(cloud: Cloud, points: Doubles, count: i32): MinorityCounts {
    const counts = create<MinorityCounts>();
    const columns = cloud.columns;
    counts.inMinority = zeros<i64>(count);
    counts.columns = columns;
    counts.queries = allocate<f64>(count, columns);
    counts.count = count;
    counts.offset = FlatOffset.create(columns);
    counts.group = allocate<Pencil>(GROUP);
    counts.locations = allocate<Location>(GROUP);
    for (let k = 0; k < GROUP; k++) counts.locations[k] = create<Location>();
    for (let i = 0; i < count; i++) cloud.rescale(points.row(i, columns), counts.queries.row(i, columns));
    return counts;
  }

  /** Adds a pencil and those that follow it in its list. */
  add(pencil: Pencil | null): void {
    let size = 0;
    while (pencil != null) {
      this.group[size++] = pencil;
      this.hyperplanes += pencil.hyperplanes;
      pencil = pencil.next;
      if (size < GROUP && pencil != null) continue;
      this.addGroup(size);
      size = 0;
    }
  }

  private addGroup(size: i32): void {
    const group = this.group;
    const locations = this.locations;
    for (let i = 0; i < this.count; i++) {
      const query = this.queries.row(i, this.columns);
      for (let k = 0; k < size; k++) group[k].locate(query, this.offset, locations[k]);
      for (let k = 0; k < size; k++) this.inMinority[i] += group[k].minorityCount(locations[k]);
    }
  }

  depth(i: i32): f64 {
    return f64(this.hyperplanes - this.inMinority[i]) / f64(max(this.hyperplanes, 1));
  }
}
