// A depth region: a box, cut by each of the level lines in the order of their directions, in O(1) a line on average.
import { allocate, create, mark, release } from "../../core/arena";
import { Doubles, Ints, Span } from "../../core/span";
import { Cloud } from "../../depth/ties/cloud";
import { coincide, Pair, xOf, yOf } from "../../depth/ties/pair";
import { LevelLines } from "./level";
import { Line } from "./line";
import { closeBox, cutRing, hasLength, listRing, ringSize, cornerSine } from "./ring";

@unmanaged
export class Region {
  cloud: Cloud;
  /** The number of lines, which is 0 for an empty region. */
  size: i32 = 0;
  /** Anticlockwise: first the `uppers` that run leftwards or straight up, then the rest. */
  lines: Span<Line>;
  uppers: i32 = 0;

  /** Tests the edges above and below the point, and their neighbours in case rounding chose the wrong one. */
  contains(point: Pair): bool {
    return (
      this.isInsideChain(point, 0, this.uppers, -1) &&
      this.isInsideChain(point, this.uppers, this.size - this.uppers, 1)
    );
  }

  /** Finds by bisection which of `count` edges spans the point's x, and tests it. `heading` is their sign along x. */
  private isInsideChain(point: Pair, first: i32, count: i32, heading: f64): bool {
    const lines = this.lines;
    const x = heading * xOf(point);
    for (; count > 1; count -= count >> 1) {
      first += (count >> 1) & -i32(heading * xOf(lines[first + (count >> 1) - 1].end) < x);
    }
    const line = lines[first];
    return line.side(point) <= 0 && line.previous.side(point) <= 0 && line.next.side(point) <= 0;
  }
}

/** The points with at least k rows in every closed half-plane that holds them, for k from 1 to n. */
export function depthRegion(cloud: Cloud, k: i32): Region {
  const region = create<Region>();
  region.cloud = cloud;
  // The level lines along the axes make a box.
  const level = LevelLines.create(cloud);
  const box = allocate<Line>(4);
  for (let i = 0, direction = f64x2(0, 1); i < 4; i++, direction = f64x2(-yOf(direction), xOf(direction))) {
    box[i] = level.axisLine(direction, cloud.rows, k);
  }
  if (box[0].side(box[2].anchor) > 0 || box[1].side(box[3].anchor) > 0) return region;

  // Between each two of its sides, find the other level lines that matter.
  closeBox(box);
  for (let i = 0; i < 4; i++) level.refine(box[i], cloud.rows, k);
  const lines = listRing(box[0]);
  const count = ringSize(box[0]);

  // Cut the box by each of them.
  closeBox(box);
  let last = box[0];
  for (let i = 1, side = 1; i < count; i++) {
    if (side < 4 && lines[i] == box[side]) {
      if (last.next == box[side++]) last = last.next;
    } else {
      const cut = cutRing(last, lines[i]);
      if (!cut) return region;
      last = cut;
    }
  }

  // List what is left, from the start of its upper chain.
  region.size = ringSize(last);
  for (let i = 0; i < region.size && (!isUpper(last) || isUpper(last.previous)); i++) last = last.next;
  region.lines = listRing(last);
  for (let i = 0; i < region.size; i++) region.uppers += i32(isUpper(region.lines[i]));
  return region;
}

/** Whether a line is on the upper chain of an anticlockwise polygon. @noinline */
function isUpper(line: Line): bool {
  return xOf(line.direction) < 0 || (xOf(line.direction) == 0 && yOf(line.direction) > 0);
}

/** The most vertices that `regionVertices` may write. */
export function regionSize(region: Region): i32 {
  return region.size;
}

/** Writes the distinct vertices, anticlockwise and in the user's units, and returns their number. */
export function regionVertices(region: Region, out: Doubles): i32 {
  if (region.size == 0) return 0;
  let first = 0;
  while (first < region.size - 1 && !hasLength(region.lines[first])) first++;

  // Of the corners that make up one vertex, the one nearest to a right angle is the least disturbed by rounding.
  const start = mark();
  const bestCorners = allocate<Line>(region.size);
  let count = 0;
  for (let i = 0, line = region.lines[first]; i < region.size; i++, line = line.next) {
    if (i == 0 || hasLength(line)) bestCorners[count++] = line;
    else if (cornerSine(line) > cornerSine(bestCorners[count - 1])) bestCorners[count - 1] = line;
  }
  for (let i = 0; i < count; i++) {
    const vertex = count <= 2 ? rowOrCorner(region.cloud, bestCorners[i]) : bestCorners[i].end;
    out.setLanes(2 * i, f64x2.div(vertex, region.cloud.scales.lanes(0)));
  }
  release(start);
  return count;
}

/** A region without area often ends at a row, and is then given that row's own bits. */
function rowOrCorner(cloud: Cloud, line: Line): Pair {
  for (let i = 0; i < cloud.rows; i++) {
    const row = f64x2(cloud.column(0)[i], cloud.column(1)[i]);
    if (coincide(row, line.end, line.spreads)) return row;
  }
  return line.end;
}

/** Writes the indices of the `points`, in the user's units, that lie outside a region; returns their number. */
export function pointsOutside(region: Region, points: Doubles, count: i32, indices: Ints): i32 {
  const scales = region.cloud.scales.lanes(0);
  let found = 0;
  for (let i = 0; i < count; i++) {
    indices[found] = i;
    found += i32(region.size == 0 || !region.contains(f64x2.mul(points.lanes(2 * i), scales)));
  }
  return found;
}
