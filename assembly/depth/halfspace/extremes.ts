// A shortcut for a point that has a column's least or greatest value, as every point with a code for a missing value
// does.
//
// Let no row exceed the point in column j. A direction that is steep enough along that axis leaves out every row that
// is below the point there, whatever its other coordinates are. So only the rows that equal the point in column j
// matter, and the depth is theirs, in one column fewer.
import { allocate, filled, mark, release, zeros } from "../../core/arena";
import { Doubles } from "../../core/span";
import { insertCoordinate } from "../ties/elimination";
import { Vectors } from "../ties/vectors";
import { perturb } from "./problem";
import { lightestHalfspace } from "./search";

/** `lightestHalfspace` for vectors of weight 1. */
export function fewestInHalfspace(vectors: Vectors, slack: i32, direction: Doubles): i32 {
  const start = mark();
  let column = 0;
  while (column < vectors.size && sharedSign(vectors.values(column), vectors.count) == 0) column++;
  const fewest =
    column < vectors.size && vectors.size > 1
      ? fewestAtExtreme(vectors, column, slack, direction)
      : lightestHalfspace(vectors, filled<i32>(vectors.count, 1), i32.MAX_VALUE, slack, direction);
  release(start);
  return fewest;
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

/** `fewestInHalfspace` where no two vectors have opposite signs in `column`. */
function fewestAtExtreme(vectors: Vectors, column: i32, slack: i32, direction: Doubles): i32 {
  const values = vectors.values(column);
  const level = allocate<i32>(vectors.count);
  let count = 0;
  for (let row = 0; row < vectors.count; row++) if (values[row] == 0) level[count++] = row;

  direction.clear(vectors.size);
  direction[column] = -sharedSign(values, vectors.count);
  if (count == 0) return 0;
  const toward = zeros<f64>(vectors.size);
  const fewest = fewestInHalfspace(vectors.choose(level, count).withoutColumn(column), slack, toward);
  insertCoordinate(toward, vectors.size - 1, column);
  perturb(vectors, values, direction, toward);
  return fewest;
}
