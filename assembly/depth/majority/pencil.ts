// The hyperplanes through d − 1 given rows. Seen along those rows they are the lines of a planar fan: one sweep finds
// the minority side of each, and a binary search tells a point how many of them it is on.
import { allocate, create, mark, release } from "../../core/arena";
import { Ints, Span } from "../../core/span";
import { countLowers, isLower, orderFan, rowOf, sharesLine, spokeOf } from "../ties/fan";
import { Vectors } from "../ties/vectors";

@unmanaged
export class Pencil {
  /** The d − 1 rows, in rising order. Only the lines through later rows are this pencil's, so that none counts twice. */
  axis: Ints;
  hyperplanes: i32 = 0;
  count: i32 = 0;
  /** An upper vector along each line, in angular order, and one spare. */
  lines: Vectors;
  /** How many hyperplanes before each line have their minority on the left, and how many on the right. */
  leftMinorities: Ints;
  rightMinorities: Ints;
  next: Pencil | null = null;

  /** `view` has all the rows, as seen along the `size` rows of `axis`. */
  static sweep(view: Vectors, axis: Ints, size: i32): Pencil {
    const last = axis[size - 1];
    const pencil = create<Pencil>();
    const lines = (pencil.lines = Vectors.create(view.count - last, 2));
    const lefts = (pencil.leftMinorities = allocate<i32>(lines.count));
    const rights = (pencil.rightMinorities = allocate<i32>(lines.count));
    pencil.axis = allocate<i32>(size);
    pencil.axis.copy(axis, size);
    lefts[0] = rights[0] = 0;

    const start = mark();
    const spokes = allocate<u64>(view.count);
    const count = orderFan(view, spokes);
    let lead = count - 2 * countLowers(spokes, count);
    let line = 0;
    for (let i = 0; i < count;) {
      const first = spokes[i];
      let hyperplanes = 0;
      let crossing = 0;
      do {
        hyperplanes += i32(rowOf(spokes[i]) > last);
        crossing += 1 - 2 * isLower(spokes[i]);
      } while (++i < count && sharesLine(spokes[i]));
      // The left's lead over the right, with the line's own rows on neither.
      const leadAtLine = lead - crossing;
      lead -= 2 * crossing;
      if (hyperplanes == 0) continue;
      putUpper(view, first, lines, line);
      lefts[line + 1] = lefts[line] + hyperplanes * i32(leadAtLine < 0);
      rights[line + 1] = rights[line] + hyperplanes * i32(leadAtLine > 0);
      pencil.hyperplanes += hyperplanes;
      line++;
    }
    pencil.count = line;
    release(start);
    return pencil;
  }

  /** Adds, for each point of `view` from row `first` on, the hyperplanes that have it strictly on their minority side. */
  addLosses(view: Vectors, first: i32, losses: Span<i64>): void {
    const lines = this.lines;
    const count = this.count;
    for (let row = first; row < view.count; row++) {
      if (view.isZero(row)) continue;
      const point = spokeOf(view, row);
      putUpper(view, point, lines, count);
      let before = 0;
      for (let range = count; range > 1; range -= range >> 1) {
        const probe = before + (range >> 1);
        before = select(probe, before, inline.always(lines.turn(probe - 1, count, 0, 1)) > 0);
      }
      // An upper point is on the left of the lines before its own and on the right of those after; a lower one, the reverse.
      const order = lines.turn(before, count, 0, 1);
      const early = isLower(point) ? this.rightMinorities : this.leftMinorities;
      const late = isLower(point) ? this.leftMinorities : this.rightMinorities;
      losses[row - first] += early[before + i32(order > 0)] + late[count] - late[before + i32(order >= 0)];
    }
  }
}

function putUpper(source: Vectors, spoke: u64, target: Vectors, place: i32): void {
  const sign = f64(1 - 2 * isLower(spoke));
  for (let j = 0; j < 2; j++) {
    target.values(j)[place] = sign * source.values(j)[rowOf(spoke)];
    target.errors(j)[place] = source.errors(j)[rowOf(spoke)];
  }
}
