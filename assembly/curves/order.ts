import { allocate, mark, release, zeros } from "../core/arena";
import { Doubles, Ints } from "../core/span";
import { countSides, rankColumn } from "../depth/curves/ranks";

/** Writes each curve's place from the deepest, which has 0, and returns that curve. Equal depths keep their order. */
export function placesByDepth(depths: Doubles, count: i32, places: Ints): i32 {
  const start = mark();
  const deeper = allocate<i32>(count);
  const buckets = allocate<i32>(count + 3);
  countSides(rankColumn(depths, count, count, buckets), depths, count, buckets, deeper);
  const earlierTies = zeros<i32>(count);
  let deepest = 0;
  for (let i = 0; i < count; i++) {
    places[i] = deeper[i] + earlierTies[deeper[i]]++;
    if (places[i] == 0) deepest = i;
  }
  release(start);
  return deepest;
}
