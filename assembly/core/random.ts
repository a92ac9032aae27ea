import { create, mark, release } from "./arena";
import { Ints } from "./span";

const GOLDEN_STEP: u64 = 0x9e3779b97f4a7c15;

/** SplitMix64's finaliser: every bit of the result depends on every bit of `x`. */
export function scramble(x: u64): u64 {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

/** A seeded generator (SplitMix64). */
@unmanaged
export class Random {
  state: u64 = 0;

  /** Each `stream` of one seed is a sequence of its own. */
  static seeded(seed: f64, stream: i32 = 0): Random {
    const random = create<Random>();
    random.state = scramble(scramble(i64(seed)) + u64(stream));
    return random;
  }

  bits(): u64 {
    this.state += GOLDEN_STEP;
    return scramble(this.state);
  }

  /** Uniform on 0 … limit − 1. */
  below(limit: i32): i32 {
    return i32(((this.bits() >> 32) * u64(limit)) >> 32);
  }

  /** Uniform on [0, 1). */
  uniform(): f64 {
    return f64(this.bits() >> 11) / 9007199254740992.0;
  }

  /** Standard normal, by the polar method. */
  normal(): f64 {
    while (true) {
      const x = 2 * this.uniform() - 1;
      const y = 2 * this.uniform() - 1;
      const radius = x * x + y * y;
      if (radius < 1 && radius > 0) return x * sqrt((-2 * Math.log(radius)) / radius);
    }
  }

  /** Moves a uniform draw of `count` of the `total` items, in random order, to the front. */
  draw(items: Ints, total: i32, count: i32): void {
    for (let i = 0; i < count; i++) items.swap(i, i + this.below(total - i));
  }
}

/** Writes a random permutation of 0 … count − 1. */
export function shuffledOrder(count: i32, seed: f64, stream: i32, order: Ints): void {
  const start = mark();
  for (let i = 0; i < count; i++) order[i] = i;
  Random.seeded(seed, stream).draw(order, count, count);
  release(start);
}
