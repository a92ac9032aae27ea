// Band depth (López-Pintado and Romo 2009): the share of pairs of curves whose closed band holds the whole query.
//
// A curve's pattern has a bit for each grid point where it is above the query, and one for each where it is below. Two
// curves hold the query if their patterns share no bit. Equal patterns are merged in a hash table. Of two patterns that
// never touch the query each must be the other's mirror image, which is one look-up. Only patterns that touch it are
// tried against all the others. A query costs O(nT), and up to O(n²) more on coarsely rounded data.
//
//   pattern: | above, points 0–15 (16 bits) | below, points 0–15 (16 bits) | above, points 16–31 | …
import { allocate, create, mark, release, zeros } from "../../core/arena";
import { total } from "../../core/lanes";
import { roundUp } from "../../core/math";
import { Doubles, Ints } from "../../core/span";
import { PANEL, RankTable } from "./rank-table";

/** The grid points in one word of a pattern. */
const WORD = 16;

/**
 * Turns each panel into 16 rows of centred ranks, padded with zeros to whole words. A word takes points from all along
 * the grid, so that the first word alone rules out most pairs.
 */
export function ranksToRows(table: RankTable, points: i32): void {
  const start = mark();
  const width = table.points;
  const words = width / WORD;
  const held = allocate<i32>(PANEL, width);
  for (let first = 0; first < table.curves; first += PANEL) {
    const panel = table.curve(first);
    held.copy(panel, PANEL * width);
    panel.clear(PANEL * width);
    for (let t = 0; t < points; t++) {
      const place = (t % words) * WORD + t / words;
      for (let i = 0; i < PANEL; i++) panel[i * width + place] = held[t * PANEL + i];
    }
  }
  release(start);
}

/** The distinct patterns of the curves around one query. */
@unmanaged
class Patterns {
  bits: Ints;
  /** Words in a pattern, padded with zeros to whole vectors. */
  stride: i32 = 0;
  count: i32 = 0;
  /** How many curves have each. */
  sizes: Ints;
  hashes: Ints;
  /** The hash table: a pattern's number plus one, or 0. */
  slots: Ints;
  slotCount: i32 = 0;

  @inline
  at(k: i32): Ints {
    return this.bits.row(k, this.stride);
  }
}

/** Narrowing saturates, and so keeps the signs of the differences. */
function writePattern(curve: Ints, query: Ints, words: i32, pattern: Ints): void {
  for (let word = 0; word < words; word++) {
    const a = curve.from(word * WORD);
    const b = query.from(word * WORD);
    const signs = i8x16.narrow_i16x8_s(
      i16x8.narrow_i32x4_s(i32x4.sub(a.lanes(0, 0), b.lanes(0, 0)), i32x4.sub(a.lanes(0, 1), b.lanes(0, 1))),
      i16x8.narrow_i32x4_s(i32x4.sub(a.lanes(0, 2), b.lanes(0, 2)), i32x4.sub(a.lanes(0, 3), b.lanes(0, 3))),
    );
    pattern[word] = i8x16.bitmask(i8x16.gt_s(signs, i8x16.splat(0))) | (i8x16.bitmask(signs) << WORD);
  }
}

function areDisjoint(a: Ints, b: Ints, stride: i32): bool {
  for (let k = 0; k < stride; k += 4) if (v128.any_true(v128.and(a.lanes(k), b.lanes(k)))) return false;
  return true;
}

/** Swaps above and below. */
function mirrored(words: v128): v128 {
  return v128.or(i32x4.shl(words, WORD), i32x4.shr_u(words, WORD));
}

function areEqual(a: Ints, b: Ints, stride: i32, mirrorB: bool): bool {
  for (let k = 0; k < stride; k += 4)
    if (v128.any_true(v128.xor(a.lanes(k), mirrorB ? mirrored(b.lanes(k)) : b.lanes(k)))) return false;
  return true;
}

/** Any large odd numbers would do, here and for the lanes. */
const MULTIPLIER: i32 = 0x2c1b3c6d;

/** It is linear in above − below, so that the hash of a pattern's mirror image is the negative of its own. */
function hashOf(pattern: Ints, stride: i32): i32 {
  let sums = i32x4.splat(0);
  for (let k = 0; k < stride; k += 4) {
    const differences = i32x4.dot_i16x8_s(pattern.lanes(k), i16x8(1, -1, 1, -1, 1, -1, 1, -1));
    sums = i32x4.add(i32x4.mul(sums, i32x4.splat(MULTIPLIER)), differences);
  }
  return total(i32x4.mul(sums, i32x4(0x297a2d39, 0x1b873593, 0x7feb352d, 0x61c88647)));
}

/** The slot that holds a pattern or its mirror image, whose hash is given, or else the empty one where it belongs. */
function findSlot(patterns: Patterns, pattern: Ints, hash: i32, mirror: bool): i32 {
  const slots = patterns.slots;
  const last = patterns.slotCount - 1;
  let slot = hash >>> clz(last);
  while (slots[slot] != 0) {
    const other = slots[slot] - 1;
    if (patterns.hashes[other] == hash && areEqual(patterns.at(other), pattern, patterns.stride, mirror)) break;
    slot = (slot + 1) & last;
  }
  return slot;
}

function collectPatterns(data: RankTable, query: Ints, patterns: Patterns): void {
  const width = data.points;
  const slots = patterns.slots;
  const sizes = patterns.sizes;
  slots.clear(patterns.slotCount);
  let count = 0;
  for (let i = 0; i < data.curves; i++) {
    const curve = data.cells.row(i, width);
    const pattern = patterns.at(count);
    inline.always(writePattern(curve, query, width / WORD, pattern));
    const hash = hashOf(pattern, patterns.stride);
    const slot = findSlot(patterns, pattern, hash, false);
    if (slots[slot] == 0) {
      sizes[count] = 0;
      patterns.hashes[count] = hash;
      slots[slot] = ++count;
    }
    sizes[slots[slot] - 1]++;
  }
  patterns.count = count;
}

/**
 * Lists first the patterns that touch the query, and returns their number. A grid point where all curves touch it, such
 * as a common start, does not count.
 */
function listTouchingFirst(patterns: Patterns, order: Ints): i32 {
  const stride = patterns.stride;
  const used = zeros<i32>(stride);
  for (let p = 0; p < patterns.count; p++) {
    const pattern = patterns.at(p);
    for (let k = 0; k < stride; k += 4) used.setLanes(k, v128.or(used.lanes(k), pattern.lanes(k)));
  }
  let touching = 0;
  for (let p = 0, last = patterns.count; p < patterns.count; p++) {
    const pattern = patterns.at(p);
    let touches = i32x4.splat(0);
    for (let k = 0; k < stride; k += 4) {
      const bits = pattern.lanes(k);
      touches = v128.or(touches, v128.andnot(used.lanes(k), v128.or(bits, mirrored(bits))));
    }
    order[v128.any_true(touches) ? touching++ : --last] = p;
  }
  return touching;
}

/** The ordered pairs of curves, perhaps one curve twice, among patterns that do not touch the query. */
function countMirroredPairs(patterns: Patterns, listed: Ints, count: i32): i64 {
  let pairs: i64 = 0;
  for (let i = 0; i < count; i++) {
    const pattern = patterns.at(listed[i]);
    const found = patterns.slots[findSlot(patterns, pattern, -patterns.hashes[listed[i]], true)];
    if (found != 0) pairs += i64(patterns.sizes[listed[i]]) * patterns.sizes[found - 1];
  }
  return pairs;
}

/** The same for pairs in which one pattern or both touch it. Eight first words are tried at a time. */
function countTouchingPairs(patterns: Patterns, order: Ints, touching: i32): i64 {
  const count = patterns.count;
  const sizes = patterns.sizes;
  const firstWords = zeros<i32>(count + 8);
  for (let i = 0; i < count; i++) firstWords[i] = patterns.at(order[i])[0];
  const zero = i32x4.splat(0);
  let pairs: i64 = 0;
  for (let i = 0; i < touching; i++) {
    const word = firstWords.splat(i);
    for (let first = i; first < count; first += 8) {
      const early = i32x4.eq(v128.and(word, firstWords.lanes(first)), zero);
      const late = i32x4.eq(v128.and(word, firstWords.lanes(first, 1)), zero);
      for (let open = i16x8.bitmask(i16x8.narrow_i32x4_s(early, late)); open != 0; open &= open - 1) {
        const j = first + ctz(open);
        if (j < count && areDisjoint(patterns.at(order[i]), patterns.at(order[j]), patterns.stride))
          pairs += i64(sizes[order[i]]) * sizes[order[j]] * (j == i ? 1 : 2);
      }
    }
  }
  return pairs;
}

/** The curves that equal the query, each of which has been paired with itself. */
function countCopies(patterns: Patterns): i32 {
  const found = patterns.slots[findSlot(patterns, zeros<i32>(patterns.stride), 0, false)];
  return found == 0 ? 0 : patterns.sizes[found - 1];
}

/** Both tables have been through `ranksToRows`. */
export function bandDepths(data: RankTable, queries: RankTable, depths: Doubles): void {
  const start = mark();
  const curves = data.curves;
  const patterns = create<Patterns>();
  patterns.stride = roundUp(data.points / WORD, 4);
  patterns.bits = zeros<i32>(curves, patterns.stride);
  patterns.sizes = allocate<i32>(curves);
  patterns.hashes = allocate<i32>(curves);
  // At most a quarter full, so that most searches end at their first slot.
  patterns.slotCount = 4 << (32 - clz(curves - 1));
  patterns.slots = allocate<i32>(patterns.slotCount);
  const order = allocate<i32>(curves);
  for (let i = 0; i < queries.curves; i++) {
    const queryStart = mark();
    collectPatterns(data, queries.cells.row(i, data.points), patterns);
    const touching = listTouchingFirst(patterns, order);
    const pairs =
      countTouchingPairs(patterns, order, touching) +
      countMirroredPairs(patterns, order.from(touching), patterns.count - touching) -
      countCopies(patterns);
    depths[i] = f64(pairs) / (f64(curves) * f64(curves - 1));
    release(queryStart);
  }
  release(start);
}
