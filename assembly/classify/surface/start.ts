// What the descent needs before it starts: how large each coefficient may cheaply grow, and a robust first surface.
import { mark, release, zeros } from "../../core/arena";
import { Doubles } from "../../core/span";
import { PANEL, panelAt, panelCount, panelDistances } from "../../linear/panels";
import { addScaled, dot, normalize, scale } from "../../linear/vector";
import { Contest, Side } from "./contest";
import { orderedShare } from "./measures";
import { addTermSums, Monomials } from "./monomials";

/**
 * Each degree above the first is allowed `bend` times what the one before is. Within a degree a term's allowance is the
 * root of the number of ways to order its factors, which makes the penalty the same in every rotation of the columns.
 */
export function termAllowances(terms: Monomials, bend: f64, allowances: Doubles): void {
  allowances[0] = 1;
  for (let degree = 1, term = 1; degree <= terms.degree; degree++) {
    for (; term < terms.upTo[degree]; term++) {
      let repeats = 0;
      for (let t = term; t > 0 && terms.lastColumn[t] == terms.lastColumn[term]; t = terms.parent[t]) repeats++;
      allowances[term] = degree == 1 ? 1 : allowances[terms.parent[term]] * bend * sqrt(f64(degree) / f64(repeats));
    }
  }
}

/** A surface of steepness 1, midway between the classes' robust centres in the space of the terms. */
export function startSurface(contest: Contest, allowances: Doubles, coefficients: Doubles): void {
  const start = mark();
  const size = contest.terms.count;
  const first = robustCenter(contest.terms, contest.first);
  const second = robustCenter(contest.terms, contest.second);
  for (let t = 0; t < size; t++) coefficients[t] = (first[t] - second[t]) * allowances[t];
  coefficients[0] = 0;
  normalize(coefficients, size);
  for (let t = 0; t < size; t++) coefficients[t] *= allowances[t];
  addScaled(first, 1, second, size);
  coefficients[0] = -dot(coefficients, first, size) / 2;
  // Where each class lies in several clumps, chance can put the centres the wrong way round, and no descent turns back.
  const share = orderedShare(contest, coefficients);
  if (share < 0.5) {
    scale(coefficients, -1, size);
    if (orderedShare(contest, coefficients) <= share) scale(coefficients, -1, size);
  }
  release(start);
}

/** The terms' means, with weights that fall faster than any term grows. Ordinary rows are about √d from the origin. */
function robustCenter(terms: Monomials, side: Side): Doubles {
  const columns = terms.columns;
  const origin = zeros<f64>(columns);
  const weights = side.heights;
  for (let p = 0; p < panelCount(side.rows); p++) {
    panelDistances(panelAt(side.panels, p, columns), columns, origin, weights.row(p, PANEL));
  }
  let total = 0.0;
  for (let i = 0; i < side.rows; i++) {
    const nearness = min(f64(4 * columns) / weights[i], 1);
    let weight = nearness;
    for (let degree = 2; degree <= terms.degree; degree += 2) weight *= nearness;
    total += weights[i] = weight;
  }
  const center = zeros<f64>(terms.count);
  addTermSums(terms, side.panels, side.rows, weights, total > 0 ? 1 / total : 0, center);
  return center;
}
