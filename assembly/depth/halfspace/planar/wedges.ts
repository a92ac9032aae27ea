// What some discs say about a wedge of half-planes through the query; four discs at a time.
//
// A wedge is the half-planes whose normals are (1 − t)·a + t·b, for unit vectors a and b and t from 0 to 1. None of
// these is longer than 1, so a disc is inside wherever its centre's height, which is linear in t, exceeds its radius.
import { allocate, mark, release } from "../../../core/arena";
import { addIfAbove, lanesOf, runningSums, toInteger, total } from "../../../core/lanes";
import { Ints } from "../../../core/span";
import { FourDiscs, fourAt, Selection } from "./discs";

/** The query's place in the sheared plane, and its margin of error, which widens every disc. Each fills four lanes. */
@unmanaged
export class QueryDisc {
  u: v128 = f32x4.splat(0);
  v: v128 = f32x4.splat(0);
  margin: v128 = f32x4.splat(0);
}

/** A normal is an f64x2. This gives coordinate `lane` of it in four float lanes. */
function inAllLanes(normal: v128, lane: i32): v128 {
  return f32x4.splat(f32(lane == 0 ? f64x2.extract_lane(normal, 0) : f64x2.extract_lane(normal, 1)));
}

/** The heights of four discs' centres above the line through the query that has the normal (u, v). */
function heights(four: FourDiscs, queryDisc: QueryDisc, u: v128, v: v128): v128 {
  return f32x4.add(f32x4.mul(f32x4.sub(four.us, queryDisc.u), u), f32x4.mul(f32x4.sub(four.vs, queryDisc.v), v));
}

/** Four discs' radii, widened by the query's margin of error. */
function radii(four: FourDiscs, queryDisc: QueryDisc): v128 {
  return f32x4.add(four.radii, queryDisc.margin);
}

/** An upper bound: the weight of the discs that reach into the closed half-plane with this normal. */
export function weightTouching(selection: Selection, queryDisc: QueryDisc, normal: v128): i32 {
  const nu = inAllLanes(normal, 0);
  const nv = inAllLanes(normal, 1);
  const first = selection.discs.first;
  const fours = selection.fours;
  let sum = i32x4.splat(0);
  for (let i = 0, count = selection.count; i < count; i++) {
    const four = fourAt(first, fours[i]);
    sum = addIfAbove(sum, four.weights, heights(four, queryDisc, nu, nv), f32x4.neg(radii(four, queryDisc)));
  }
  return total(sum);
}

/**
 * Returns the weight that every half-plane of the wedge holds, and lists the discs that some may cut in `cut`. As disc i
 * is made of four i of the level below, that is a selection there.
 */
export function classifyDiscs(selection: Selection, queryDisc: QueryDisc, a: v128, b: v128, cut: Selection): i32 {
  const au = inAllLanes(a, 0);
  const av = inAllLanes(a, 1);
  const bu = inAllLanes(b, 0);
  const bv = inAllLanes(b, 1);
  const first = selection.discs.first;
  const fours = selection.fours;
  const places = cut.fours;
  let sure = i32x4.splat(0);
  let kept = 0;
  for (let i = 0, count = selection.count; i < count; i++) {
    const four = fourAt(first, fours[i]);
    const radius = radii(four, queryDisc);
    const atA = heights(four, queryDisc, au, av);
    const atB = heights(four, queryDisc, bu, bv);
    const inside = f32x4.gt(f32x4.pmin(atA, atB), radius);
    const touching = f32x4.gt(f32x4.pmax(atA, atB), f32x4.neg(radius));
    sure = i32x4.add(sure, v128.and(four.weights, inside));

    const lanes = i32x4.bitmask(v128.xor(touching, inside));
    places.setLanes(kept, i32x4.add(i32x4.shl(fours.splat(i), 2), lanesOf(lanes)));
    kept += popcnt(lanes);
  }
  cut.count = kept;
  return total(sure);
}

/**
 * Lower bounds: cuts the wedge into `slices`, a multiple of four, and writes for each the weight that all its half-planes
 * hold. A disc joins or leaves at the one t where its height equals its radius. `bounds` needs room for eight more.
 */
export function boundSlices(
  selection: Selection,
  queryDisc: QueryDisc,
  a: v128,
  b: v128,
  sure: i32,
  slices: i32,
  bounds: Ints,
): void {
  const start = mark();
  const count = 4 * selection.count;
  const places = allocate<i32>(count);
  const changes = allocate<i32>(count);
  const atStart = findCrossings(selection, queryDisc, a, b, slices, places, changes);
  for (let k = 0; k < slices + 8; k += 4) bounds.setLanes(k, i32x4.splat(0));
  for (let i = 0; i < count; i += 4) {
    const place = places.from(i);
    const change = changes.from(i);
    bounds[place[0]] += change[0];
    bounds[place[1]] += change[1];
    bounds[place[2]] += change[2];
    bounds[place[3]] += change[3];
  }
  release(start);

  let before = i32x4.splat(sure + atStart);
  for (let k = 0; k < slices; k += 4) {
    const sums = runningSums(bounds.lanes(k));
    bounds.setLanes(k, i32x4.add(before, sums));
    before = i32x4.add(before, i32x4.shuffle(sums, sums, 3, 3, 3, 3));
  }
}

/** Writes the slice at which each disc changes the bound, and by how much. Returns the weight inside at t = 0. */
function findCrossings(
  selection: Selection,
  queryDisc: QueryDisc,
  a: v128,
  b: v128,
  slices: i32,
  places: Ints,
  changes: Ints,
): i32 {
  const au = inAllLanes(a, 0);
  const av = inAllLanes(a, 1);
  const bu = inAllLanes(b, 0);
  const bv = inAllLanes(b, 1);
  const first = selection.discs.first;
  const fours = selection.fours;
  const scale = f32x4.splat(f32(slices));
  const nowhere = i32x4.add(i32x4.splat(slices), i32x4(4, 5, 6, 7));
  let atStart = i32x4.splat(0);
  for (let i = 0, count = selection.count; i < count; i++) {
    const four = fourAt(first, fours[i]);
    const radius = radii(four, queryDisc);
    const atA = heights(four, queryDisc, au, av);
    const atB = heights(four, queryDisc, bu, bv);
    const startsIn = f32x4.gt(atA, radius);
    const crosses = v128.xor(startsIn, f32x4.gt(atB, radius));
    atStart = i32x4.add(atStart, v128.and(four.weights, startsIn));

    // A leaving disc is missed from its own slice on; a joining one counts from the next.
    const next = f32x4.ceil(f32x4.mul(f32x4.div(f32x4.sub(atA, radius), f32x4.sub(atA, atB)), scale));
    const slice = i32x4.max_s(i32x4.add(toInteger(next), startsIn), i32x4.splat(0));
    places.setLanes(4 * i, v128.bitselect(slice, nowhere, crosses));
    changes.setLanes(4 * i, i32x4.sub(v128.xor(four.weights, startsIn), startsIn));
  }
  return total(atStart);
}

/** The least of the slices' bounds. */
export function leastOf(bounds: Ints, slices: i32): i32 {
  let least = bounds.lanes(0);
  for (let k = 4; k < slices; k += 4) least = i32x4.min_s(least, bounds.lanes(k));
  least = i32x4.min_s(least, i32x4.shuffle(least, least, 2, 3, 0, 1));
  return min(i32x4.extract_lane(least, 0), i32x4.extract_lane(least, 1));
}

/** The first and the last slice whose bound is below `limit`. There must be one. */
export function firstBelow(bounds: Ints, limit: i32): i32 {
  let k = 0;
  while (lanesBelow(bounds, k, limit) == 0) k += 4;
  return k + ctz(lanesBelow(bounds, k, limit));
}

export function lastBelow(bounds: Ints, slices: i32, limit: i32): i32 {
  let k = slices - 4;
  while (lanesBelow(bounds, k, limit) == 0) k -= 4;
  return k + 31 - clz(lanesBelow(bounds, k, limit));
}

function lanesBelow(bounds: Ints, k: i32, limit: i32): i32 {
  return i32x4.bitmask(i32x4.lt_s(bounds.lanes(k), i32x4.splat(limit)));
}
