// Planar points and vectors, one to a SIMD register.
import { laneSum } from "../../core/math";
import { areSignificant, offsetErrors, productErrors, signWithin } from "./rule";

/** A point or a vector: x in lane 0, y in lane 1. */
export type Pair = v128;

export function xOf(pair: Pair): f64 {
  return f64x2.extract_lane(pair, 0);
}

export function yOf(pair: Pair): f64 {
  return f64x2.extract_lane(pair, 1);
}

function swapped(pair: Pair): Pair {
  return f64x2.shuffle(pair, pair, 1, 0);
}

export function cross(a: Pair, b: Pair): f64 {
  const products = f64x2.mul(a, swapped(b));
  return xOf(products) - yOf(products);
}

export function inner(a: Pair, b: Pair): f64 {
  return laneSum(f64x2.mul(a, b));
}

export function crossError(a: Pair, aError: Pair, b: Pair, bError: Pair): f64 {
  return laneSum(productErrors(a, aError, swapped(b), swapped(bError)));
}

/** The length |x| + |y|. */
export function l1Norm(vector: Pair): f64 {
  return laneSum(f64x2.abs(vector));
}

export function times(vector: Pair, factor: f64): Pair {
  return f64x2.mul(vector, f64x2.splat(factor));
}

export function coincide(a: Pair, b: Pair, spreads: Pair): bool {
  return !v128.any_true(areSignificant(f64x2.sub(a, b), offsetErrors(a, b, spreads)));
}

/** 1 if the turn from a to b is anticlockwise, and 0 if they are along one line. */
export function turnSign(a: Pair, aError: Pair, b: Pair, bError: Pair): i32 {
  return signWithin(cross(a, b), inline.always(crossError(a, aError, b, bError)));
}
