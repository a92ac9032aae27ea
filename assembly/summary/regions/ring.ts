// A convex polygon as a ring of lines, and how to cut it by another line.
//
// Edges of length zero stay in the ring. A segment or a point is then a polygon like any other, and neighbouring lines
// always meet. A corner's error follows from those of its two lines, so a third line through it cuts nothing off.
import { allocate } from "../../core/arena";
import { Span } from "../../core/span";
import { cross, inner, Pair, times } from "../../depth/ties/pair";
import { areSignificant } from "../../depth/ties/rule";
import { Line } from "./line";

/**
 * Lines at a narrower angle leave their corner so uncertain that a visible piece could hide in its error. Such a
 * corner is taken where it is computed, with the error that it would have at this angle, about 0.01°.
 */
const LEAST_CORNER_SINE: f64 = 1.0 / f64(1 << 12);

export function ringSize(first: Line): i32 {
  let size = 1;
  for (let line = first.next; line != first; line = line.next) size++;
  return size;
}

export function listRing(first: Line): Span<Line> {
  const size = ringSize(first);
  const lines = allocate<Line>(size);
  for (let i = 0, line = first; i < size; i++, line = line.next) lines[i] = line;
  return lines;
}

/** About the sine of the angle at an edge's end. */
export function cornerSine(edge: Line): f64 {
  return cross(edge.direction, edge.next.direction);
}

/**
 * How far the corner at the end of `edge` may move along `line`, one of its two, when the other is off by its error.
 * @noinline */
function cornerShift(edge: Line, line: Line): Pair {
  const other = line == edge ? edge.next : edge;
  return times(line.direction, other.heightError(edge.end) / max(cornerSine(edge), LEAST_CORNER_SINE));
}

/** Whether the corner at the end of `edge` is outside `cutter` by more than their errors. */
function endsOutside(edge: Line, cutter: Line): bool {
  const height = cutter.height(edge.end);
  if (height <= 0) return false;
  const slack =
    abs(cross(cornerShift(edge, edge), cutter.direction)) + abs(cross(cornerShift(edge, edge.next), cutter.direction));
  return height > cutter.heightError(edge.end) + slack;
}

/** The error in each coordinate of the corner at the end of `edge`. */
function endError(edge: Line): Pair {
  return f64x2.add(f64x2.abs(cornerShift(edge, edge)), f64x2.abs(cornerShift(edge, edge.next)));
}

/** Whether the two ends of an edge differ by more than their errors. */
export function hasLength(edge: Line): bool {
  const error = f64x2.add(endError(edge.previous), endError(edge));
  return v128.any_true(areSignificant(f64x2.sub(edge.end, edge.previous.end), error));
}

/** Whether a point is one of the two that a line was drawn through. */
function isDefiningPoint(point: Pair, line: Line): bool {
  return i64x2.all_true(f64x2.eq(point, line.anchor)) || i64x2.all_true(f64x2.eq(point, line.other));
}

/** Where `cutter` crosses an edge: at one of their own rows, if it lies on both. */
function crossing(edge: Line, cutter: Line): Pair {
  const turn = cross(edge.direction, cutter.direction);
  if (isDefiningPoint(edge.other, cutter)) return edge.other;
  if (isDefiningPoint(edge.anchor, cutter)) return edge.anchor;
  if (abs(turn) > LEAST_CORNER_SINE) {
    if (cutter.side(edge.other) == 0) return edge.other;
    if (edge.side(cutter.other) == 0) return cutter.other;
    if (cutter.side(edge.anchor) == 0) return edge.anchor;
    if (edge.side(cutter.anchor) == 0) return cutter.anchor;
  }
  const travel = turn == 0 ? 0 : -cutter.height(edge.anchor) / turn;
  const point = f64x2.add(edge.anchor, times(edge.direction, travel));
  // A line along an axis fixes one coordinate without rounding.
  if (abs(turn) > LEAST_CORNER_SINE)
    return v128.bitselect(cutter.anchor, point, f64x2.eq(cutter.direction, f64x2.splat(0)));
  if (inner(f64x2.sub(point, edge.previous.end), edge.direction) < 0) return edge.previous.end;
  return select<Pair>(edge.end, point, inner(f64x2.sub(point, edge.end), edge.direction) > 0);
}

/** Makes a ring of four lines along the axes. */
export function closeBox(box: Span<Line>): void {
  for (let i = 0; i < 4; i++) box[i].link(box[(i + 1) & 3]);
  for (let i = 0; i < 4; i++) {
    box[i].end = v128.bitselect(box[i].anchor, box[i].next.anchor, f64x2.eq(box[i].direction, f64x2.splat(0)));
  }
}

function isHalfTurnOrMore(line: Line, later: Line): bool {
  const turn = line.turn(later);
  return turn < 0 || (turn == 0 && inner(line.direction, later.direction) < 0);
}

/**
 * Cuts off the corners outside `line`, whose direction lies between those of `before` and the edge after it. Returns
 * the edge that is now the last up to that direction, or null if nothing is left.
 */
export function cutRing(before: Line, line: Line): Line | null {
  if (!endsOutside(before, line)) return before;
  let after = before.next;
  while (endsOutside(before.previous, line)) {
    before = before.previous;
    if (before == after || isHalfTurnOrMore(before, line)) return null;
  }
  while (endsOutside(after, line)) {
    after = after.next;
    if (after == before || isHalfTurnOrMore(line, after)) return null;
  }
  line.end = crossing(after, line);
  before.end = crossing(before, line);
  before.link(line);
  line.link(after);
  return line;
}
