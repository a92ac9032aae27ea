// Counts, over pencils, the hyperplanes that have each of a block of points on their minority side.
import { allocate, create, zeros } from "../../core/arena";
import { Doubles, Span } from "../../core/span";
import { Cloud } from "../ties/cloud";
import { Sight } from "../ties/flat";
import { Location, Pencil } from "./pencil";

/** A point is located in this many pencils before any is counted, so that their reads of memory overlap. */
const GROUP = 8;

@unmanaged
export class Tally {
  private hyperplanes: i64 = 0;
  private losses: Span<i64>;
  private columns: i32 = 0;
  /** The points, in the cloud's units. */
  private queries: Doubles;
  private count: i32 = 0;
  private sight: Sight;
  private group: Span<Pencil>;
  private locations: Span<Location>;

  static create(cloud: Cloud, points: Doubles, count: i32): Tally {
    const tally = create<Tally>();
    const columns = cloud.columns;
    tally.losses = zeros<i64>(count);
    tally.columns = columns;
    tally.queries = allocate<f64>(count, columns);
    tally.count = count;
    tally.sight = Sight.create(columns);
    tally.group = allocate<Pencil>(GROUP);
    tally.locations = allocate<Location>(GROUP);
    for (let k = 0; k < GROUP; k++) tally.locations[k] = create<Location>();
    for (let i = 0; i < count; i++) cloud.rescale(points.row(i, columns), tally.queries.row(i, columns));
    return tally;
  }

  /** Adds a pencil and all that it leads to. */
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
      for (let k = 0; k < size; k++) group[k].locate(query, this.sight, locations[k]);
      for (let k = 0; k < size; k++) this.losses[i] += group[k].losses(locations[k]);
    }
  }

  depth(i: i32): f64 {
    return f64(this.hyperplanes - this.losses[i]) / f64(max(this.hyperplanes, 1));
  }
}
