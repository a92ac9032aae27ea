// Order statistics that leave their values as they are.
import { allocate, mark, release } from "../core/arena";
import { valueAt } from "../core/select";
import { Doubles } from "../core/span";

/** The first place that holds the value of a given rank, from 0. */
export function placeOfRank(values: Doubles, count: i32, rank: i32): i32 {
  const start = mark();
  const copy = allocate<f64>(count + 1);
  copy.copy(values, count);
  const value = valueAt(copy, count, rank);
  release(start);
  let place = 0;
  while (place < count - 1 && values[place] != value) place++;
  return place;
}

/** The value of a given rank, from 0. */
export function valueOfRank(values: Doubles, count: i32, rank: i32): f64 {
  return values[placeOfRank(values, count, rank)];
}

/** How many values equal that of a given rank. */
export function countEqualToRank(values: Doubles, count: i32, rank: i32): i32 {
  const value = valueOfRank(values, count, rank);
  let equal = 0;
  for (let i = 0; i < count; i++) equal += i32(values[i] == value);
  return equal;
}
