// Extremal depth, as the extreme rank length (Myllymäki and others 2017; Narisetty and Nair 2016).
//
// A two-sided mid-rank is (n + 1 − |centred rank|) / 2. So a curve's profile is its absolute centred ranks, largest first,
// and the curve whose profile is lexicographically greater is the more extreme. A sorting network makes the profiles of
// 16 curves at once, in O(T log² T) each; the curves are then ordered, and a new one is placed by binary search.
import { allocate, indices, mark, release } from "../../core/arena";
import { Doubles, Ints } from "../../core/span";
import { PANEL, RankTable } from "./rank-table";

/** Replaces each curve's centred ranks by its profile. */
export function ranksToProfiles(table: RankTable): void {
  const points = table.points;
  for (let first = 0; first < table.curves; first += PANEL) {
    const panel = table.curve(first);
    for (let cell = 0; cell < points * PANEL; cell += 4) panel.setLanes(cell, i32x4.abs(panel.lanes(cell)));
    if (points > 1) sortPanel(panel, points);
  }
}

/** Batcher's merge exchange, with the letters of Knuth's Algorithm 5.2.2M. */
function sortPanel(panel: Ints, points: i32): void {
  const top = 1 << (31 - clz(points - 1));
  for (let p = top; p > 0; p >>= 1) {
    for (let q = top, r = 0, d = p; d > 0; d = q - p, q >>= 1, r = p) {
      // Every i whose bit p is as in r.
      for (let i = r; i + d < points; i = (((i | p) + 1) & ~p) | r) {
        const early = panel.from(i * PANEL);
        const late = panel.from((i + d) * PANEL);
        inline.always(putLargerFirst(early, late, 0));
        inline.always(putLargerFirst(early, late, 1));
        inline.always(putLargerFirst(early, late, 2));
        inline.always(putLargerFirst(early, late, 3));
      }
    }
  }
}

function putLargerFirst(early: Ints, late: Ints, vector: usize): void {
  const a = early.lanes(0, vector);
  const b = late.lanes(0, vector);
  early.setLanes(0, i32x4.max_s(a, b), vector);
  late.setLanes(0, i32x4.min_s(a, b), vector);
}

/** Positive if profile `a` is the more extreme, and 0 if they are equal. */
function compare(a: Ints, b: Ints, points: i32): i32 {
  for (let cell = 0; cell < points * PANEL; cell += PANEL) if (a[cell] != b[cell]) return a[cell] - b[cell];
  return 0;
}

/** The curves from the most extreme to the least, by merge sort. */
export function orderProfiles(profiles: RankTable): Ints {
  const count = profiles.curves;
  const order = indices(count);
  const start = mark();
  const left = allocate<i32>(count);
  for (let width = 1; width < count; width *= 2) {
    for (let first = 0; first + width < count; first += 2 * width) {
      const end = min(first + 2 * width, count);
      left.copy(order.from(first), width);
      for (let i = 0, j = first + width, place = first; i < width; place++) {
        const takesRight = j < end && compare(profiles.curve(order[j]), profiles.curve(left[i]), profiles.points) > 0;
        order[place] = takesRight ? order[j++] : left[i++];
      }
    }
  }
  release(start);
  return order;
}

/** How many of the ordered curves `compare` with `profile` as at least `least`. */
function countBeyond(profiles: RankTable, order: Ints, profile: Ints, least: i32): i32 {
  let low = 0;
  for (let high = profiles.curves; low < high;) {
    const middle = (low + high) >> 1;
    if (compare(profiles.curve(order[middle]), profile, profiles.points) >= least) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The mid-rank over n. A new curve that ties with none has the share of the curves that are more extreme. */
function depthAt(beyond: i32, tied: i32, curves: i32): f64 {
  return (f64(beyond) + (tied > 0 ? f64(tied + 1) / 2 : 0)) / f64(curves);
}

export function extremalDepths(profiles: RankTable, order: Ints, queries: RankTable, depths: Doubles): void {
  const curves = profiles.curves;
  if (queries != profiles) {
    for (let i = 0; i < queries.curves; i++) {
      const beyond = countBeyond(profiles, order, queries.curve(i), 1);
      const isTied = beyond < curves && compare(profiles.curve(order[beyond]), queries.curve(i), profiles.points) == 0;
      depths[i] = depthAt(beyond, isTied ? countBeyond(profiles, order, queries.curve(i), 0) - beyond : 0, curves);
    }
    return;
  }
  // The data's own curves need no search: each run of equal profiles shares one depth.
  for (let first = 0, end = 1; first < curves; first = end++) {
    const profile = profiles.curve(order[first]);
    while (end < curves && compare(profiles.curve(order[end]), profile, profiles.points) == 0) end++;
    for (let k = first; k < end; k++) depths[order[k]] = depthAt(first, end - first, curves);
  }
}
