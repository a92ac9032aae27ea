// Directions that the data suggest (Rousseeuw and Struyf 1998), for rows that are whitened (linear/round-frame.ts): in
// turn, the normal of the hyperplane through d random rows, and the line through two.
import { allocate, mark, release } from "../core/arena";
import { Random } from "../core/random";
import { Doubles } from "../core/span";
import { addScaled, dot, normalize } from "../linear/vector";

/** A normal costs O(d³), so wider data get lines only. */
const MOST_COLUMNS_FOR_NORMALS = 32;
/** Whitened rows spread by about 1, so rows nearer than this to the span of some others are taken to lie in it. */
const DEPENDENT = 1e-5;

/** Writes the unit vector that is number `index` in the sequence. */
export function drawDirection(data: Doubles, rows: i32, columns: i32, index: i32, random: Random, out: Doubles): void {
  if (index % 2 == 0 && columns <= MOST_COLUMNS_FOR_NORMALS) {
    drawNormal(data, rows, columns, random, out);
  } else {
    drawChord(data, rows, columns, data.row(random.below(rows), columns), random, out);
    if (normalize(out, columns) < DEPENDENT) drawUniform(columns, random, out);
  }
}

/** A unit vector, uniform on the sphere. */
function drawUniform(columns: i32, random: Random, out: Doubles): void {
  for (let j = 0; j < columns; j++) out[j] = random.normal();
  normalize(out, columns);
}

/** Turns a unit vector at random, by an angle of up to about `size`. */
export function perturbDirection(direction: Doubles, columns: i32, size: f64, random: Random): void {
  const start = mark();
  const push = allocate<f64>(columns);
  drawUniform(columns, random, push);
  addScaled(direction, size, push, columns);
  if (normalize(direction, columns) == 0) direction.copy(push, columns);
  release(start);
}

/** Writes the vector from `from` to a random row. */
function drawChord(data: Doubles, rows: i32, columns: i32, from: Doubles, random: Random, out: Doubles): void {
  const to = data.row(random.below(rows), columns);
  for (let j = 0; j < columns; j++) out[j] = to[j] - from[j];
}

/**
 * The normal of the hyperplane through d random rows, by Gram–Schmidt. Where the rows span less than a hyperplane, it
 * is a random one of their normals.
 */
function drawNormal(data: Doubles, rows: i32, columns: i32, random: Random, out: Doubles): void {
  const start = mark();
  const basis = allocate<f64>(columns, columns);
  const corner = data.row(random.below(rows), columns);
  let rank = 0;
  for (let k = 1; k < columns; k++) {
    const chord = basis.row(rank, columns);
    drawChord(data, rows, columns, corner, random, chord);
    const length = sqrt(dot(chord, chord, columns));
    if (orthonormalize(chord, basis, rank, columns) > DEPENDENT * max(length, 1)) rank++;
  }
  drawUniform(columns, random, out);
  orthonormalize(out, basis, rank, columns);
  release(start);
}

/** Makes `vector` a unit vector orthogonal to the basis, and returns the length of its part outside their span. */
function orthonormalize(vector: Doubles, basis: Doubles, rank: i32, columns: i32): f64 {
  for (let k = 0; k < rank; k++) {
    const member = basis.row(k, columns);
    addScaled(vector, -dot(vector, member, columns), member, columns);
  }
  return normalize(vector, columns);
}
