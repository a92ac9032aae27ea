// Surfaces as polynomials. assembly/classify/surface/monomials.ts sets the order of their terms.
import { kernels } from "../../engine/instance.js";
import { copyDoubles, doubles, readDoubles, withScratch } from "../../engine/memory.js";
import type { Pointer } from "../../engine/pointers.js";
import { loadScaling, type Scaling } from "../../linear/scaling.js";

/** A polynomial in the scaled columns. Its height is about the log-odds of the first of its two classes. */
export interface Surface extends Scaling {
  coefficients: Float64Array;
}

/** All monomials up to a degree, the constant included, as the kernels hold them. */
export interface Terms {
  list: Pointer<"Monomials">;
  columns: number;
  degree: number;
  count: number;
  /** The largest scaled value whose powers are safe to sum and square. */
  limit: number;
}

/** C(columns + degree, degree). */
export function termCount(columns: number, degree: number): number {
  return degree === 0 ? 1 : (termCount(columns, degree - 1) * (columns + degree)) / degree;
}

/** Powers up to this can be squared and summed over any number of rows, well short of overflow at 1e308. */
const LARGEST_TERM = 1e120;

export function loadTerms(columns: number, degree: number): Terms {
  const count = termCount(columns, degree);
  const limit = kernels().exp(kernels().log(LARGEST_TERM) / degree);
  return { list: kernels().listMonomials(columns, degree, count, limit), columns, degree, count, limit };
}

/** The coefficients of a polynomial in scaled columns, as one in the columns before `scaling`. */
export function unscale(terms: Terms, coefficients: Float64Array, scaling: Scaling): Float64Array {
  return withScratch(() => {
    const out = doubles(terms.count);
    kernels().substitute(terms.list, copyDoubles(coefficients), loadScaling(scaling), out);
    return readDoubles(out, terms.count);
  });
}

/** "1", "a", "b", "a^2", "a*b", "b^2", … */
export function termNames(columns: readonly string[], degree: number): string[] {
  const terms: number[][] = [[]];
  for (const term of terms) {
    if (term.length < degree) for (let j = term.at(-1) ?? 0; j < columns.length; j++) terms.push([...term, j]);
  }
  return terms.map((term) => {
    const factors = [...new Set(term)].map((j) => {
      const power = term.lastIndexOf(j) - term.indexOf(j) + 1;
      return power > 1 ? `${columns[j]}^${power}` : columns[j];
    });
    return factors.join("*") || "1";
  });
}
