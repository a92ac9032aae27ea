// The question that the exact search answers, and its simplification before any searching.
import { allocate, create, mark, release, zeros } from "../../core/arena";
import { addProduct } from "../../core/math";
import { Doubles, Ints } from "../../core/span";
import { addScaled, dot } from "../../linear/vector";
import { pivotColumn } from "../ties/elimination";
import { Vectors } from "../ties/vectors";

/** Keys per unit: coarse enough that rounding seldom parts two vectors on one line. */
const KEY_SCALE = f64(1 << 26);

/** A merge that is missed costs only time, so a crowded part of the hash table is not searched to its end. */
const MOST_PROBES = 16;

/** Which direction u has the least weight of vectors z with u·z ≥ 0? */
@unmanaged
export class Problem {
  vectors: Vectors;
  weights: Ints;
  /** Weight that every direction has, beside that of the vectors. */
  baseWeight: i32 = 0;
  /** The least weight found so far, the base weight included, and the direction that has it. */
  best: i32 = 0;
  direction: Doubles;
  /** Gains of this much or less are not worth a search. */
  slack: i32 = 0;
  /** Whether two opposite vectors of equal weight were dropped. */
  cancelled: bool = false;
  /** If there are any, only the directions u with w·u > 0 for each of these count. */
  walls: Vectors | null = null;

  isWithinWalls(direction: Doubles): bool {
    const walls = this.walls;
    if (walls) for (let k = 0; k < walls.count; k++) if (!(walls.height(k, direction) > 0)) return false;
    return true;
  }

  /** Whether directions with at least this weight could still be an improvement. */
  @inline
  isOpen(weight: i32): bool {
    return weight < this.best - this.slack;
  }

  /** Weighs a direction by the tie rule, and keeps it if it is the lightest yet. */
  tryDirection(direction: Doubles): void {
    const vectors = this.vectors;
    let weight = this.baseWeight;
    for (let row = 0; row < vectors.count; row++) weight += this.weights[row] * i32(vectors.side(row, direction) >= 0);
    if (weight >= this.best) return;
    this.best = weight;
    this.direction.copy(direction, vectors.size);
  }

  /** Puts the weight of two rows on one line, which point the same `way` (1) or not (−1), on one; returns which. */
  merge(a: i32, b: i32, way: i32): i32 {
    const weights = this.weights;
    const heavier = weights[b] > weights[a] ? b : a;
    const lighter = a + b - heavier;
    if (way < 0) this.baseWeight += weights[lighter];
    weights[heavier] += way * weights[lighter];
    weights[lighter] = 0;
    if (weights[heavier] == 0) this.cancelled = true;
    return heavier;
  }
}

/** The j-th of a sequence in (1, 2) that no simple ratio relates, so that a direction made of them ties with no grid. @noinline */
export function genericNumber(j: i32): f64 {
  // The two constants are arbitrary: any with many digits would do.
  const turns = sqrt(f64(j) + 1.2345678) * 137.03599;
  return 1 + turns - floor(turns);
}

/**
 * The same problem with one vector for each line through the origin: those that point one way add up, and opposite ones
 * cancel, as every halfspace holds one of the two. Without this, no bound could prune symmetric data.
 */
export function mergeLines(vectors: Vectors, weights: Ints): Problem {
  const problem = create<Problem>();
  const total = vectors.count;
  const merged = (problem.weights = allocate<i32>(total + 4));
  const keys = allocate<i32>(total + 4);
  merged.copy(weights, total);
  keyByLine(vectors, keys);

  // A hash table of the heaviest row so far on each line, plus 1.
  const start = mark();
  const slots = 1 << (34 - clz(total));
  const heaviestRows = zeros<i32>(slots);
  let changed = false;
  for (let row = 0; row < total; row++) {
    const key = keys[row];
    if (key == 0 && vectors.isZero(row)) {
      problem.baseWeight += merged[row];
      merged[row] = 0;
      changed = true;
      continue;
    }
    let slot = key & (slots - 1);
    let way = 0;
    for (let probes = 0; heaviestRows[slot] != 0 && probes < MOST_PROBES; probes++, slot = (slot + 1) & (slots - 1)) {
      if (keys[heaviestRows[slot] - 1] == key && (way = wayAlong(vectors, heaviestRows[slot] - 1, row)) != 0) break;
    }
    heaviestRows[slot] = 1 + (way == 0 ? row : problem.merge(heaviestRows[slot] - 1, row, way));
    if (way != 0) changed = true;
  }
  release(start);

  let count = 0;
  for (let row = 0; changed && row < total; row++) {
    keys[count] = row;
    merged[count] = merged[row];
    count += i32(merged[row] != 0);
  }
  problem.vectors = changed ? vectors.choose(keys, count) : vectors;
  return problem;
}

/** Writes a hash key for each vector that does not change when the vector is stretched or reversed. */
function keyByLine(vectors: Vectors, keys: Ints): void {
  const start = mark();
  const size = vectors.size;
  const slopes = allocate<f64>(2, size);
  for (let j = 0; j < 2 * size; j++) slopes[j] = genericNumber(j) * (j < size ? KEY_SCALE * f64(1 - 2 * (j & 1)) : 1);
  for (let i = 0; i < vectors.count; i += 2) {
    let height = f64x2.splat(0);
    let length = height;
    for (let j = 0; j < size; j++) {
      const values = vectors.values(j).lanes(i);
      height = addProduct(height, slopes.splat(j), values);
      length = addProduct(length, slopes.splat(size + j), f64x2.abs(values));
    }
    keys.setLanes(i, i32x4.trunc_sat_f64x2_s_zero(f64x2.abs(f64x2.div(height, length))));
  }
  release(start);
}

/** 1 if row b points the way of the nonzero row a, −1 if it points the other way, and otherwise 0. */
function wayAlong(vectors: Vectors, a: i32, b: i32): i32 {
  const lead = pivotColumn(vectors, a);
  for (let j = 0; j < vectors.size; j++) if (j != lead && vectors.turn(a, b, lead, j) != 0) return 0;
  return i32(Math.sign(vectors.values(lead)[a]) * Math.sign(vectors.values(lead)[b]));
}

/**
 * Turns `direction` towards `toward`, but so little that only the vectors on its boundary change sides. `heights` has
 * each vector's height along `direction`, with 0 for those. It crosses none of the `walls` either.
 */
export function perturb(
  vectors: Vectors,
  heights: Doubles,
  direction: Doubles,
  toward: Doubles,
  walls: Vectors | null = null,
): void {
  let step = Infinity;
  if (walls)
    for (let k = 0; k < walls.count; k++) step = min(step, abs(walls.height(k, direction) / walls.height(k, toward)));
  for (let row = 0; row < vectors.count; row++) {
    if (heights[row] != 0) step = min(step, abs(heights[row] / vectors.height(row, toward)));
  }
  const even = sqrt(dot(direction, direction, vectors.size) / dot(toward, toward, vectors.size));
  addScaled(direction, min(step / 2, even), toward, vectors.size);
}
