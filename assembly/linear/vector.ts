// Operations on vectors, such as one row, column or direction.
import { addProduct, laneSum } from "../core/math";
import { Doubles } from "../core/span";

export function dot(a: Doubles, b: Doubles, size: i32): f64 {
  let sums = f64x2.splat(0);
  for (let j = 0; j + 1 < size; j += 2) sums = addProduct(sums, a.lanes(j), b.lanes(j));
  return size & 1 ? laneSum(sums) + a[size - 1] * b[size - 1] : laneSum(sums);
}

/** Σ |a · b|: the size of the terms that cancel in a dot product. */
export function absoluteDot(a: Doubles, b: Doubles, size: i32): f64 {
  let sum = 0.0;
  for (let j = 0; j < size; j++) sum += abs(a[j] * b[j]);
  return sum;
}

export function sumOf(values: Doubles, count: i32): f64 {
  let sum = 0.0;
  for (let i = 0; i < count; i++) sum += values[i];
  return sum;
}

/** The place of the first of the largest values. */
export function placeOfLargest(values: Doubles, count: i32): i32 {
  let place = 0;
  for (let i = 1; i < count; i++) if (values[i] > values[place]) place = i;
  return place;
}

/** target += factor · source */
export function addScaled(target: Doubles, factor: f64, source: Doubles, size: i32): void {
  const factors = f64x2.splat(factor);
  for (let j = 0; j + 1 < size; j += 2) target.setLanes(j, addProduct(target.lanes(j), factors, source.lanes(j)));
  if (size & 1) target[size - 1] += factor * source[size - 1];
}

export function scale(vector: Doubles, factor: f64, size: i32): void {
  for (let j = 0; j < size; j++) vector[j] *= factor;
}

/** Scales to unit length, unless the length is zero, and returns the former length. */
export function normalize(vector: Doubles, size: i32): f64 {
  const length = sqrt(dot(vector, vector, size));
  if (length > 0) scale(vector, 1 / length, size);
  return length;
}

export function areFinite(values: Doubles, size: i32): bool {
  // x − x is +0, whose bits are all clear, unless x is infinite or NaN.
  let bits = f64x2.splat(size & 1 ? values[size - 1] - values[size - 1] : 0);
  for (let j = 0; j + 1 < size; j += 2) bits = v128.or(bits, f64x2.sub(values.lanes(j), values.lanes(j)));
  return !v128.any_true(bits);
}
