// Whole numbers of any size. Each has its value as a double, which below 2⁵³ is all that is needed, and room for digits:
//
//   | how many digits | lowest | … | highest |
//
// The digits are in base 2²⁸ and lie within ±2²⁷. So a number needs no sign of its own, and 500 products of digits can be
// summed in 64 bits before anything is carried.
import { allocate, create } from "../../../core/arena";
import { Doubles, Span } from "../../../core/span";
import { EXACT_LIMIT } from "../../ties/decimals";

const DIGIT_BITS = 28;
const BASE = f64(1 << DIGIT_BITS);

export type Digits = Span<i64>;

/** The room for numbers up to `largest`: the count, the digits, and spare ones for a product that is not yet carried. */
export function roomFor(largest: f64): i32 {
  let room = 4;
  for (; largest >= 1; largest /= BASE) room++;
  return room;
}

@unmanaged
export class Integers {
  /** Exact below `EXACT_LIMIT`, and otherwise within 2ε. */
  values: Doubles;
  private cells: Digits;
  private room: i32 = 0;

  static create(count: i32, room: i32): Integers {
    const integers = create<Integers>();
    integers.values = allocate<f64>(count);
    integers.cells = allocate<i64>(count, room);
    integers.room = room;
    return integers;
  }

  /** Those of a small number are only written when they are asked for. @noinline */
  digits(i: i32): Digits {
    const digits = this.cells.row(i, this.room);
    const value = this.values[i];
    if (abs(value) >= EXACT_LIMIT) return digits;
    const high = nearest(value * (1 / BASE));
    digits[0] = i32(value != 0) + i32(high != 0);
    digits[1] = i64(value - high * BASE);
    digits[2] = i64(high);
    return digits;
  }

  /** Gives an empty sum to add to, which `finishSum` then makes number i. */
  startSum(i: i32): Digits {
    const digits = this.cells.row(i, this.room);
    digits[0] = 0;
    return digits;
  }

  finishSum(i: i32): f64 {
    const digits = this.cells.row(i, this.room);
    carry(digits);
    let value = 0.0;
    for (let k = i32(digits[0]); k > 0; k--) value = value * BASE + f64(digits[k]);
    return (this.values[i] = value);
  }

  /** Makes number i the product of `sign`, which is ±1, and another's number k. */
  setSigned(i: i32, sign: i32, source: Integers, k: i32): void {
    if (abs((this.values[i] = f64(sign) * source.values[k])) < EXACT_LIMIT) return;
    const from = source.digits(k);
    const digits = this.startSum(i);
    for (let place = i32((digits[0] = from[0])); place > 0; place--) digits[place] = sign * from[place];
  }

  /** Makes number i the difference of two whole doubles. */
  setDifference(i: i32, a: f64, b: f64): void {
    if (abs((this.values[i] = a - b)) < EXACT_LIMIT) return;
    const sum = this.startSum(i);
    addWhole(sum, a);
    addWhole(sum, -b);
    this.finishSum(i);
  }
}

function lengthen(sum: Digits, length: i32): void {
  for (let place = i32(sum[0]) + 1; place <= length; place++) sum[place] = 0;
  sum[0] = max(sum[0], i64(length));
}

function addWhole(sum: Digits, value: f64): void {
  for (let place = 1; value != 0; place++) {
    const rest = nearest(value * (1 / BASE));
    lengthen(sum, place);
    sum[place] += i64(value - rest * BASE);
    value = rest;
  }
}

/** sum += sign · a · b */
export function addSignedProduct(sum: Digits, sign: i32, a: Digits, b: Digits): void {
  const aLength = i32(a[0]);
  const bLength = i32(b[0]);
  lengthen(sum, aLength + bLength - 1);
  for (let i = 0; i < aLength; i++) {
    const factor = sign * a[i + 1];
    if (factor != 0) for (let k = 1; k <= bLength; k++) sum[i + k] += factor * b[k];
  }
}

/** Brings every digit within ±2²⁷, and drops leading zeros. */
function carry(sum: Digits): void {
  const length = i32(sum[0]);
  let carried: i64 = 0;
  sum[0] = 0;
  for (let place = 1; place <= length || carried != 0; place++) {
    const total = carried + (place <= length ? sum[place] : 0);
    carried = (total + (1 << (DIGIT_BITS - 1))) >> DIGIT_BITS;
    if ((sum[place] = total - (carried << DIGIT_BITS)) != 0) sum[0] = place;
  }
}
