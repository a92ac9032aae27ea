// Upper bounds on depth that cost next to nothing. A hyperplane in x splits the rows. Those with a positive residual on one
// side and a negative one on the other may stay in a nonfit, so the depth is at most the number of the rest. The splits
// that have shown a fit to be shallow are kept, as they will show the same of the fits near it.
//
// Sets of rows are bits. A fit's are its rows with positive residuals, followed by those with negative ones.
import { allocate, create, indices, mark, release, zeros } from "../core/arena";
import { Doubles, Ints, Span } from "../core/span";
import { Vectors } from "../depth/ties/vectors";
import { addScaled, dot, normalize } from "../linear/vector";
import { Problem } from "./problem";

export type Bits = Span<u64>;

@unmanaged
export class Splits {
  problem: Problem;
  words: i32 = 0;
  count: i32 = 0;
  most: i32 = 0;
  /** For each split, the rows on one side, and the change of a fit that raises it there and lowers it on the other. */
  sides: Bits;
  tilts: Doubles;
  /** The splits that have lately been of use come first. */
  order: Ints;
  /** The change that would deepen the fit which `bound` saw last is `way` times the tilt of split `worst`. */
  worst: i32 = 0;
  way: f64 = 0;
  /** The words that have been read. */
  work: f64 = 0;

  static create(problem: Problem, most: i32): Splits {
    const splits = create<Splits>();
    splits.problem = problem;
    splits.words = (problem.round.rows + 63) >> 6;
    splits.most = most;
    splits.sides = allocate<u64>(most, splits.words);
    splits.tilts = allocate<f64>(most, problem.size);
    splits.order = indices(most);
    return splits;
  }

  /** Keeps the split by a hyperplane among the rows of `design`, in place of the least used one if there is no room. */
  add(design: Vectors, direction: Doubles): void {
    const problem = this.problem;
    this.count = min(this.count + 1, this.most);
    const side = this.sides.row(this.order[this.count - 1], this.words);
    const tilt = this.tilts.row(this.order[this.count - 1], problem.size);
    const start = mark();
    const rows = design.count;
    const heights = problem.rowValues();
    const errors = zeros<f64>(rows);
    for (let j = 0; j < design.size; j++) {
      addScaled(heights, direction[j], design.values(j), rows);
      addScaled(errors, abs(direction[j]), design.errors(j), rows);
    }
    side.clear(this.words);
    for (let i = 0; i < rows; i++) {
      const isBeyond = heights[i] > errors[i];
      side[i >> 6] |= u64(isBeyond) << u64(i & 63);
      heights[i] = f64(2 * i32(isBeyond) - 1) * problem.weights[i];
    }
    for (let j = 0; j < problem.size; j++) tilt[j] = dot(problem.columns.row(j, rows), heights, rows);
    release(start);
    normalize(tilt, problem.size);
    this.order.swap(0, this.count - 1);
  }

  /** The sets for some residuals, of which those within `rounding` are zero. */
  bitsOf(residuals: Doubles, rounding: f64): Bits {
    const words = this.words;
    const bits = allocate<u64>(2, words);
    for (let w = 0, left = this.problem.round.rows; w < words; w++, left -= 64, residuals = residuals.from(64)) {
      let positive: u64 = 0;
      let negative: u64 = 0;
      for (let i = min(left, 64) - 1; i >= 0; i--) {
        positive = 2 * positive + u64(residuals[i] > rounding);
        negative = 2 * negative + u64(residuals[i] < -rounding);
      }
      bits[w] = positive;
      bits[words + w] = negative;
    }
    return bits;
  }

  @inline
  setSign(bits: Bits, row: i32, sign: i32): void {
    bits[(row >> 6) + (sign < 0 ? this.words : 0)] |= u64(sign & 1) << u64(row & 63);
  }

  /** No fit with these signs is deeper, whatever the other rows' are. It stops at the first bound under `needed`. */
  bound(bits: Bits, needed: i32): i32 {
    const words = this.words;
    const negative = bits.from(words);
    let signed = 0;
    for (let w = 0; w < 2 * words; w++) signed += i32(popcnt(bits[w]));
    let least = this.problem.round.rows;
    for (let k = 0; k < this.count; k++) {
      const side = this.sides.row(this.order[k], words);
      let staying = 0;
      for (let w = 0; w < words; w++) staying += i32(popcnt((bits[w] & side[w]) | (negative[w] & ~side[w])));
      this.work += f64(words);
      const removed = this.problem.round.rows - max(staying, signed - staying);
      if (removed >= least) continue;
      least = removed;
      this.worst = this.order[k];
      this.way = 2 * staying > signed ? 1 : -1;
      if (least >= needed) continue;
      this.order.swap(k, k >> 2);
      break;
    }
    return least;
  }
}
