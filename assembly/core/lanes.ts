// Operations across the four 32-bit lanes of a vector.
import { Span } from "./span";

export function total(four: v128): i32 {
  const pairs = i32x4.add(four, i32x4.shuffle(four, four, 2, 3, 0, 1));
  return i32x4.extract_lane(pairs, 0) + i32x4.extract_lane(pairs, 1);
}

/** Lane k of the result is the sum of lanes 0 … k. */
export function runningSums(four: v128): v128 {
  const zero = i32x4.splat(0);
  const pairs = i32x4.add(four, i32x4.shuffle(zero, four, 3, 4, 5, 6));
  return i32x4.add(pairs, i32x4.shuffle(zero, pairs, 2, 3, 4, 5));
}

/** Adds `weight` to `sum` in the lanes whose float `height` is above `floor`. */
export function addIfAbove(sum: v128, weight: v128, height: v128, floor: v128): v128 {
  return i32x4.add(sum, v128.and(weight, f32x4.gt(height, floor)));
}

/** The integers nearest to floats from 0 to 2²³; quicker than the instruction, which also handles all others. */
export function toInteger(four: v128): v128 {
  const offset = f32x4.splat(8388608);
  return i32x4.sub(f32x4.add(four, offset), offset);
}

const SET_LANES = changetype<Span<u32>>(memory.data(256, 16));
const GATHERS = changetype<Span<u32>>(memory.data(256, 16));
for (let lanes = 0; lanes < 16; lanes++) {
  for (let rest = lanes, place = 4 * lanes; rest != 0; rest &= rest - 1, place++) {
    SET_LANES[place] = ctz(rest);
    GATHERS[place] = 0x03020100 + 0x04040404 * ctz(rest);
  }
}

/** The numbers of the lanes whose bits are set, at the front. */
export function lanesOf(lanes: i32): v128 {
  return SET_LANES.lanes(4 * lanes);
}

/** The byte shuffle that moves those lanes to the front. */
export function gatherOf(lanes: i32): v128 {
  return GATHERS.lanes(4 * lanes);
}
