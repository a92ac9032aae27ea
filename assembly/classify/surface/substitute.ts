// Rewrites a polynomial in y = factors · (x − center) as one in x, by Horner's rule over the tree of terms.
import { allocate, mark, release } from "../../core/arena";
import { Doubles } from "../../core/span";
import { Scaling } from "../../linear/scaling";
import { Monomials } from "./monomials";

/** Writes the coefficients in x, given those in y. */
export function substitute(terms: Monomials, coefficients: Doubles, scaling: Scaling, out: Doubles): void {
  expand(terms, coefficients, scaling, 0, terms.degree, out);
}

/** Writes the sum of `term` and its descendants, divided by `term`: a polynomial of the given degree. */
function expand(terms: Monomials, coefficients: Doubles, scaling: Scaling, term: i32, degree: i32, out: Doubles): void {
  out.clear(terms.upTo[degree]);
  out[0] = coefficients[term];
  if (degree == 0) return;
  const start = mark();
  const columns = terms.columns;
  const center = scaling.center;
  const factors = scaling.factors;
  const mixes = scaling.mixing != null;
  const size = terms.upTo[degree - 1];
  const branch = allocate<f64>(size);
  for (let j = terms.lastColumn[term]; j < columns; j++) {
    expand(terms, coefficients, scaling, terms.times(term, j), degree - 1, branch);
    for (let k = mixes ? 0 : j, end = mixes ? columns : j + 1; k < end; k++) {
      const factor = factors[mixes ? j * columns + k : j];
      for (let t = 0; t < size; t++) {
        out[terms.times(t, k)] += factor * branch[t];
        out[t] -= factor * center[k] * branch[t];
      }
    }
  }
  release(start);
}
