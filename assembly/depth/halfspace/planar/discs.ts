// Weighted discs in single precision. They are stored in groups of four ("fours"), so that lanes follow discs and a
// four is one cache line:
//
//   | u u u u | v v v v | radius × 4 | weight × 4 |   | u u u u | …
//
// A disc covers the rows under a node of the index; or one row, and then its radius is just the margin of error.
import { allocate, create, indices } from "../../../core/arena";
import { roundUp } from "../../../core/math";
import { Ints } from "../../../core/span";

/** The size of a group of four discs. */
const FOUR_BYTES: usize = 64;

@unmanaged
export class FourDiscs {
  us: v128 = f32x4.splat(0);
  vs: v128 = f32x4.splat(0);
  radii: v128 = f32x4.splat(0);
  weights: v128 = i32x4.splat(0);
}

/** One lane of a four. */
@unmanaged
export class Disc {
  @inline
  get u(): f32 {
    return load<f32>(changetype<usize>(this), offsetof<FourDiscs>("us"));
  }

  @inline
  get v(): f32 {
    return load<f32>(changetype<usize>(this), offsetof<FourDiscs>("vs"));
  }

  @inline
  get radius(): f32 {
    return load<f32>(changetype<usize>(this), offsetof<FourDiscs>("radii"));
  }

  @inline
  get weight(): i32 {
    return load<i32>(changetype<usize>(this), offsetof<FourDiscs>("weights"));
  }

  @inline
  set(u: f32, v: f32, radius: f32, weight: i32): void {
    store<f32>(changetype<usize>(this), u, offsetof<FourDiscs>("us"));
    store<f32>(changetype<usize>(this), v, offsetof<FourDiscs>("vs"));
    store<f32>(changetype<usize>(this), radius, offsetof<FourDiscs>("radii"));
    store<i32>(changetype<usize>(this), weight, offsetof<FourDiscs>("weights"));
  }
}

export function fourAt(first: FourDiscs, i: i32): FourDiscs {
  return changetype<FourDiscs>(changetype<usize>(first) + usize(i) * FOUR_BYTES);
}

@unmanaged
export class Discs {
  count: i32 = 0;
  first: FourDiscs;
  /** For discs that stand for rows, their numbers. */
  rows: Ints;

  static create(capacity: i32): Discs {
    const discs = create<Discs>();
    const block = allocate<u8>(capacity / 4 + 2, i32(FOUR_BYTES));
    discs.first = changetype<FourDiscs>((block.address(0) + FOUR_BYTES - 1) & ~(FOUR_BYTES - 1));
    discs.rows = allocate<i32>(capacity);
    return discs;
  }

  @inline
  at(i: i32): Disc {
    return changetype<Disc>(changetype<usize>(fourAt(this.first, i >> 2)) + 4 * usize(i & 3));
  }

  /** Fills the last four with weightless discs that are on no side of any line. */
  close(count: i32): void {
    this.count = count;
    for (let i = count; (i & 3) != 0; i++) this.at(i).set(NaN, 0, 0, 0);
  }
}

/** Some of the fours of a list of discs. Each is the children of the disc of that number, one level up. */
@unmanaged
export class Selection {
  discs: Discs;
  count: i32 = 0;
  fours: Ints;

  static create(discs: Discs, fours: Ints, count: i32): Selection {
    const selection = create<Selection>();
    selection.discs = discs;
    selection.fours = fours;
    selection.count = count;
    return selection;
  }

  static all(discs: Discs): Selection {
    const count = roundUp(discs.count, 4) / 4;
    return Selection.create(discs, indices(count), count);
  }
}
