// A shortcut for a point that has a column's least or greatest value, as every point with a code for a missing value
// does.
//
// Let no row exceed the point in column j. A direction that is steep enough along that axis leaves out every row that
// is below the point there, whatever its other coordinates are. So only the rows that equal the point in column j
// matter, and the depth is theirs, in one column fewer.
import { allocate, create, filled, mark, release, zeros } from "../../core/arena";
import { Doubles, Ints } from "../../core/span";
import { insertCoordinate } from "../ties/elimination";
import { Vectors } from "../ties/vectors";
import { perturb } from "./problem";
import { lightestHalfspace } from "./search";

/** `lightestHalfspace` for vectors of weight 1. */
export function fewestInHalfspace(vectors: Vectors, slack: i32, direction: Doubles): i32 {
  const start = mark();
  const extreme = Extreme.find(vectors);
  let fewest = 0;
  if (extreme) {
    if (extreme.count > 0) fewest = fewestInHalfspace(extreme.reduce(vectors), slack, extreme.toward);
    extreme.writeDirection(direction);
  } else fewest = lightestHalfspace(vectors, filled<i32>(vectors.count, 1), i32.MAX_VALUE, slack, direction);
  release(start);
  return fewest;
}

/** A column in which no two vectors have opposite signs. */
@unmanaged
export class Extreme {
  private vectors: Vectors;
  column: i32 = 0;
  /** The vectors that are zero in it. */
  level: Ints;
  count: i32 = 0;
  /** For the best direction among those, in the other columns. */
  toward: Doubles;

  /** Null if there is none, or no other column. */
  static find(vectors: Vectors): Extreme | null {
    let column = 0;
    while (column < vectors.size && sharedSign(vectors.values(column), vectors.count) == 0) column++;
    if (column == vectors.size || vectors.size == 1) return null;
    const extreme = create<Extreme>();
    const values = vectors.values(column);
    extreme.vectors = vectors;
    extreme.column = column;
    extreme.level = allocate<i32>(vectors.count);
    extreme.toward = zeros<f64>(vectors.size);
    for (let row = 0; row < vectors.count; row++) if (values[row] == 0) extreme.level[extreme.count++] = row;
    return extreme;
  }

  /** The rows and columns of a table that still matter. */
  reduce(table: Vectors): Vectors {
    return table.choose(this.level, this.count).withoutColumn(this.column);
  }

  /** Writes the steep direction that parts the level vectors as `toward` does. */
  writeDirection(direction: Doubles): void {
    const vectors = this.vectors;
    const values = vectors.values(this.column);
    direction.clear(vectors.size);
    direction[this.column] = -sharedSign(values, vectors.count);
    if (this.count == 0) return;
    insertCoordinate(this.toward, vectors.size - 1, this.column);
    perturb(vectors, values, direction, this.toward);
  }
}

/** The sign that all the nonzero values have, or 0 if there are both signs or neither. */
function sharedSign(values: Doubles, count: i32): i32 {
  let positive = false;
  let negative = false;
  for (let i = 0; i < count && !(positive && negative); i++) {
    if (values[i] > 0) positive = true;
    if (values[i] < 0) negative = true;
  }
  return i32(positive) - i32(negative);
}
