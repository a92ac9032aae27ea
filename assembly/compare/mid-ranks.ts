import { allocate, mark, release } from "../core/arena";
import { orderedBits, sortItems } from "../core/sort";
import { Doubles } from "../core/span";

/** The last bits of a value are ignored, so that rounding seldom parts equal values. That leaves nine digits. */
const IGNORED_BITS = 22;

/** Replaces each value by its mid-rank, on a scale from −1 to 1. In O(n). */
export function toMidRanks(values: Doubles, count: i32): void {
  const start = mark();
  const bits = max(32 - clz(count), IGNORED_BITS);
  const rowMask = (u64(1) << bits) - 1;
  const items = allocate<u64>(count);
  // Adding half a step rounds to the nearest, which keeps round numbers away from the steps' edges.
  for (let i = 0; i < count; i++) items[i] = ((orderedBits(values[i]) + (rowMask >> 1)) & ~rowMask) | u64(i);
  sortItems(items, count, bits);
  for (let first = 0, end = 0; first < count; first = end) {
    while (end < count && items[end] >> bits == items[first] >> bits) end++;
    for (let i = first; i < end; i++) values[i32(items[i] & rowMask)] = f64(first + end - count) / f64(count);
  }
  release(start);
}
