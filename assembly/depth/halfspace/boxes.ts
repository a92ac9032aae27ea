// Boxes of directions, and their division in single precision, four vectors at a time.
//
// Every direction is a multiple of one on the surface of a cube of side 2 around the origin. Over a box on that
// surface, each vector's height u·z runs from a low to a high. A vector whose low is positive is surely counted, one
// whose high is not is surely not, and the box lists the undecided rest:
//
//   rows | r r r r r · · · |   lows | l l l l l −∞ … |   highs | h h h h h −∞ … |
//
// Halving a box along axis j changes just one end of each range, by the half-width times z[j]. The same step with
// twice the half-width turns the solid cube into its two faces across axis j.
import { allocate, create, mark, release } from "../../core/arena";
import { addIfAbove, gatherOf, total } from "../../core/lanes";
import { addProduct, laneMax } from "../../core/math";
import { Doubles, Floats, Ints, Span } from "../../core/span";
import { Frame } from "./frame";
import { genericNumber } from "./problem";

/**
 * Added to both ends of every range: 32 of single precision's ε, which covers the rounding of all the cuts down to a
 * box.
 */
const ROUNDING: f64 = 32 * f64(f32.EPSILON);
/** A vector with a larger error than this, times `errorGrowth`, is taken at its value: no box could decide it otherwise. */
const MOST_ERROR: f64 = 2 * ROUNDING;
/** A box's edges may be taken to be this much further out, as `ROUNDING` allows for it. */
const EDGE_ALLOWANCE: f64 = ROUNDING / 4;

/**
 * The cube is a little off centre, so that no cut runs along an axis or a diagonal. Rows with a code for a missing value
 * all change sides there, and a box that ended at that place could neither count them nor hold a direction without them.
 */
function cubeCenter(j: i32): f64 {
  return (genericNumber(j) - 1.5) / 4;
}

/** What dividing a box needs to know of the vectors. */
@unmanaged
export class FloatVectors {
  count: i32 = 0;
  /** For each axis and vector, its coordinate as a float and then its weight, so that one load fetches both. */
  entries: Span<u64>;
  /** No range is widened by more than this. */
  margin: f32 = 0;
}

@unmanaged
export class Box {
  rows: Ints;
  lows: Floats;
  highs: Floats;
  count: i32 = 0;
  /** The weight that every direction in the box has, and at least that which its centre has. */
  sure: i32 = 0;
  atCenter: i32 = 0;

  // Its place: the box it was cut from, along which axis, and how far that moved the centre.
  parent: Box | null = null;
  axis: i32 = 0;
  shift: f32 = 0;
  /** If it is a lower half, the other. */
  upperHalf: Box;

  /** Writes the box's centre and half-widths, and returns the axis of its face. */
  locate(size: i32, center: Doubles, halfWidths: Doubles): i32 {
    for (let j = 0; j < size; j++) {
      center[j] = cubeCenter(j);
      halfWidths[j] = 1;
    }
    let face = 0;
    for (let box = changetype<Box>(this); box.parent != null; box = box.parent!) {
      center[(face = box.axis)] += box.shift;
      halfWidths[face] = min(halfWidths[face], abs(box.shift));
    }
    halfWidths[face] = 0;
    return face;
  }
}

/** 1 if a box with this place holds `direction`, −1 if it holds its opposite, and otherwise 0. */
export function wayInto(face: i32, center: Doubles, halfWidths: Doubles, direction: Doubles, size: i32): i32 {
  const toFace = center[face] / direction[face];
  for (let j = 0; j < size; j++) {
    if (!(abs(direction[j] * toFace - center[j]) <= halfWidths[j] + EDGE_ALLOWANCE)) return 0;
  }
  return toFace > 0 ? 1 : -1;
}

/**
 * Writes 2(d − 1) rows w, the box's walls: it holds the multiples of the directions u that have w·u > 0 for all of
 * them.
 */
export function writeWalls(box: Box, size: i32, walls: Doubles): void {
  const center = allocate<f64>(size);
  const halfWidths = allocate<f64>(size);
  const face = box.locate(size, center, halfWidths);
  walls.clear(2 * (size - 1) * size);
  for (let j = 0, wall = walls; j < size; j++) {
    for (let way = -1.0; way <= 1 && j != face; way += 2, wall = wall.from(size)) {
      wall[j] = -way;
      wall[face] = (way * center[j] + halfWidths[j] + EDGE_ALLOWANCE) / center[face];
    }
  }
}

/** The 32-bit words that a box with room for `capacity` vectors takes. */
function boxWords(capacity: i32): i32 {
  return i32(offsetof<Box>()) / 4 + 3 * (capacity + 4);
}

function layOutBox(words: Ints, capacity: i32): Box {
  const box = changetype<Box>(words);
  const rows = words.from(i32(offsetof<Box>()) / 4);
  box.rows = rows;
  box.lows = changetype<Floats>(rows.row(1, capacity + 4));
  box.highs = changetype<Floats>(rows.row(2, capacity + 4));
  return box;
}

/** Ends a box's list with vectors that are surely not counted, for the last lanes to read. */
function close(box: Box, count: i32): void {
  box.count = count;
  box.rows.setLanes(count, i32x4.splat(0));
  box.lows.setLanes(count, f32x4.splat(-Infinity));
  box.highs.setLanes(count, f32x4.splat(-Infinity));
}

/** What is added to both ends of the ranges of vectors i and i + 1. */
function widenings(frame: Frame, i: i32): v128 {
  return f64x2.add(
    f64x2.splat(ROUNDING),
    f64x2.pmin(f64x2.splat(MOST_ERROR * frame.errorGrowth), frame.errors.lanes(i)),
  );
}

export function toFloatVectors(frame: Frame, weights: Ints): FloatVectors {
  const floats = create<FloatVectors>();
  const count = (floats.count = frame.count);
  floats.entries = allocate<u64>(frame.size, count + 1);
  for (let j = 0; j < frame.size; j++) {
    const column = frame.column(j);
    const entries = floats.entries.row(j, count);
    for (let i = 0; i < count; i += 2) {
      entries.setLanes(i, i32x4.shuffle(f32x4.demote_f64x2_zero(column.lanes(i)), weights.lanes(i), 0, 4, 1, 5));
    }
  }
  let widest = f64x2.splat(0);
  for (let i = 0; i + 1 < count; i += 2) widest = f64x2.pmax(widest, widenings(frame, i));
  floats.margin = f32(max(laneMax(widest), f64x2.extract_lane(widenings(frame, count - 1), 0)));
  return floats;
}

/** The box of all directions, in which every vector is undecided. */
export function solidCube(frame: Frame, sure: i32): Box {
  const cube = layOutBox(allocate<i32>(boxWords(frame.count)), frame.count);
  const start = mark();
  const center = allocate<f64>(frame.size);
  for (let j = 0; j < frame.size; j++) center[j] = cubeCenter(j);
  for (let i = 0; i < frame.count; i += 2) {
    let height = f64x2.splat(0);
    for (let j = 0; j < frame.size; j++) height = addProduct(height, center.splat(j), frame.column(j).lanes(i));
    const reach = f64x2.add(widenings(frame, i), f64x2.splat(1));
    cube.rows.setLanes(i, i32x4.add(i32x4.splat(i), i32x4(0, 1, 2, 3)));
    cube.lows.setLanes(i, f32x4.demote_f64x2_zero(f64x2.sub(height, reach)));
    cube.highs.setLanes(i, f32x4.demote_f64x2_zero(f64x2.add(height, reach)));
  }
  release(start);
  close(cube, frame.count);
  cube.parent = null;
  cube.sure = sure;
  return cube;
}

/** Appends the undecided among four vectors to a box's list, and returns its new length. */
function keepUndecided(rows: Ints, lows: Floats, highs: Floats, count: i32, row: v128, low: v128, high: v128): i32 {
  const zero = f32x4.splat(0);
  const lanes = i32x4.bitmask(v128.andnot(f32x4.gt(high, zero), f32x4.gt(low, zero)));
  const gather = gatherOf(lanes);
  rows.setLanes(count, i8x16.swizzle(row, gather));
  lows.setLanes(count, i8x16.swizzle(low, gather));
  highs.setLanes(count, i8x16.swizzle(high, gather));
  return count + popcnt(lanes);
}

/** Divides a box along `axis`, and returns the lower half. `reach` is the half-width, or 2 for the cube. */
export function divide(box: Box, floats: FloatVectors, axis: i32, reach: f32): Box {
  const count = box.count;
  const words = inline.always(allocate<i32>(2, boxWords(count)));
  const lower = inline.always(layOutBox(words, count));
  const upper = (lower.upperHalf = inline.always(layOutBox(words.from(boxWords(count)), count)));
  const entries = floats.entries.row(axis, floats.count);
  const boundaryAllowance = f32x4.splat(-2 * floats.margin);
  const rows = box.rows;
  const lows = box.lows;
  const highs = box.highs;
  const lowerRows = lower.rows;
  const lowerLows = lower.lows;
  const lowerHighs = lower.highs;
  const upperRows = upper.rows;
  const upperLows = upper.lows;
  const upperHighs = upper.highs;
  const zero = f32x4.splat(0);
  let lowerCount = 0;
  let upperCount = 0;
  let lowerSure = zero;
  let upperSure = zero;
  let lowerCenter = zero;
  let upperCenter = zero;

  for (let i = 0; i < count; i += 4) {
    const four = rows.from(i);
    const first = v128.load_lane<u64>(entries.address(four[1]), v128.load_zero<u64>(entries.address(four[0])), 1);
    const second = v128.load_lane<u64>(entries.address(four[3]), v128.load_zero<u64>(entries.address(four[2])), 1);
    const weight = i32x4.shuffle(first, second, 1, 3, 5, 7);
    const change = f32x4.mul(f32x4.shuffle(first, second, 0, 2, 4, 6), f32x4.splat(reach));
    const rise = f32x4.pmax(change, zero);
    const fall = f32x4.sub(change, rise);
    const row = four.lanes(0);

    let low = f32x4.sub(lows.lanes(i), fall);
    let high = f32x4.sub(highs.lanes(i), rise);
    lowerSure = addIfAbove(lowerSure, weight, low, zero);
    lowerCenter = addIfAbove(lowerCenter, weight, f32x4.add(low, high), boundaryAllowance);
    lowerCount = inline.always(keepUndecided(lowerRows, lowerLows, lowerHighs, lowerCount, row, low, high));

    low = f32x4.add(low, change);
    high = f32x4.add(high, change);
    upperSure = addIfAbove(upperSure, weight, low, zero);
    upperCenter = addIfAbove(upperCenter, weight, f32x4.add(low, high), boundaryAllowance);
    upperCount = inline.always(keepUndecided(upperRows, upperLows, upperHighs, upperCount, row, low, high));
  }
  inline.always(finish(lower, box, axis, -reach / 2, lowerCount, lowerSure, lowerCenter));
  inline.always(finish(upper, box, axis, reach / 2, upperCount, upperSure, upperCenter));
  return lower;
}

/** Completes one half of a divided box, from the lanes' sums of its newly sure weight and its centre's. */
function finish(half: Box, parent: Box, axis: i32, shift: f32, count: i32, sure: v128, atCenter: v128): void {
  close(half, count);
  half.parent = parent;
  half.axis = axis;
  half.shift = shift;
  half.sure = parent.sure + total(sure);
  half.atCenter = parent.sure + total(atCenter);
}
