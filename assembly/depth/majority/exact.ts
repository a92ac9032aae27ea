// Exact majority depth in two or more dimensions, with any ties.
//
// The hyperplanes through d − 1 given rows form a pencil: seen along those rows they are the lines of a planar fan. One
// sweep finds the minority side of each, and a binary search tells a point how many of them it is on. A block of m
// points costs C(n, d − 1) · (n + m log n).
import { allocate, create, mark, release, zeros } from "../../core/arena";
import { roundUp } from "../../core/math";
import { Items } from "../../core/sort";
import { Doubles, Ints, Span } from "../../core/span";
import { Cloud } from "../ties/cloud";
import { createViews, eliminate, redundantColumns } from "../ties/elimination";
import { compareLines, countLowers, isLower, orderFan, rowOf, sharesLine, spokeOf } from "../ties/fan";
import { Vectors } from "../ties/vectors";

/** Whether any d rows span a hyperplane. */
export function spansHyperplane(cloud: Cloud): bool {
  const start = mark();
  const origin = allocate<f64>(cloud.columns);
  const offsets = Vectors.create(cloud.rows, cloud.columns);
  cloud.row(0, origin);
  cloud.offsets(origin, offsets);
  const redundant = redundantColumns(offsets, allocate<i32>(cloud.columns));
  release(start);
  return redundant <= 1;
}

export function majorityDepths(cloud: Cloud, points: Doubles, count: i32, depths: Doubles): void {
  const start = mark();
  const joined = cloud.joinedWith(points, count);
  const origin = allocate<f64>(cloud.columns);
  const tally = create<Tally>();
  tally.rows = cloud.rows;
  tally.views = createViews(joined.rows, cloud.columns);
  tally.lines = allocate<u64>(cloud.rows);
  tally.leftMinorities = zeros<i32>(cloud.rows + 1);
  tally.rightMinorities = zeros<i32>(cloud.rows + 1);
  tally.losses = zeros<i64>(count);
  for (let row = 0; row < cloud.rows; row++) {
    cloud.row(row, origin);
    joined.offsets(origin, tally.views[0]);
    tally.addPencils(0, row);
  }
  for (let i = 0; i < count; i++) depths[i] = f64(tally.hyperplanes - tally.losses[i]) / f64(max(tally.hyperplanes, 1));
  release(start);
}

@unmanaged
class Tally {
  rows: i32 = 0;
  /** The offsets of the rows and then of the points, after each step of elimination. */
  views: Span<Vectors>;
  hyperplanes: i64 = 0;
  /** For each point, the hyperplanes that have it strictly on their minority side. */
  losses: Span<i64>;
  /** One spoke for each line of the present fan, and how many hyperplanes before each have their minority on each side. */
  lines: Items;
  leftMinorities: Ints;
  rightMinorities: Ints;

  /** Adds the hyperplanes whose further rows all come after row `last`. */
  addPencils(step: i32, last: i32): void {
    const view = this.views[step];
    if (view.size == 2) {
      this.addLosses(view, this.sweep(view, last));
      return;
    }
    for (let row = last + 1; row < this.rows; row++) {
      if (view.isZero(row)) continue;
      eliminate(view, row, this.views[step + 1]);
      this.addPencils(step + 1, row);
    }
  }

  /** Fills `lines` and the minorities with the lines through rows after `last`, and returns their number. */
  private sweep(view: Vectors, last: i32): i32 {
    const spokes = this.lines;
    const withPoints = view.count;
    view.count = this.rows;
    const count = orderFan(view, spokes);
    view.count = withPoints;

    let lead = count - 2 * countLowers(spokes, count);
    let lines = 0;
    for (let i = 0; i < count;) {
      spokes[lines] = spokes[i];
      let hyperplanes = 0;
      let crossing = 0;
      do {
        hyperplanes += i32(rowOf(spokes[i]) > last);
        crossing += 1 - 2 * isLower(spokes[i]);
      } while (++i < count && sharesLine(spokes[i]));
      // The left's lead over the right, with the line's own rows on neither.
      lead -= crossing;
      this.leftMinorities[lines + 1] = this.leftMinorities[lines] + hyperplanes * i32(lead < 0);
      this.rightMinorities[lines + 1] = this.rightMinorities[lines] + hyperplanes * i32(lead > 0);
      lead -= crossing;
      this.hyperplanes += hyperplanes;
      lines += i32(hyperplanes > 0);
    }
    return lines;
  }

  /** An upper point is on the left of the lines before its own, and on the right of those after; a lower one the reverse. */
  private addLosses(view: Vectors, lines: i32): void {
    const first = roundUp(this.rows, 2);
    for (let row = first; row < view.count && lines > 0; row++) {
      if (view.isZero(row)) continue;
      const point = spokeOf(view, row);
      let before = 0;
      for (let range = lines; range > 1; range -= range >> 1) {
        const probe = before + (range >> 1);
        before = select(probe, before, compareLines(view, this.lines[probe - 1], point) > 0);
      }
      const order = compareLines(view, this.lines[before], point);
      const early = isLower(point) ? this.rightMinorities : this.leftMinorities;
      const late = isLower(point) ? this.leftMinorities : this.rightMinorities;
      this.losses[row - first] += early[before + i32(order > 0)] + late[lines] - late[before + i32(order >= 0)];
    }
  }
}
