// A robust first surface, for the descent to start from.
import { mark, release, zeros } from "../../core/arena";
import { Doubles } from "../../core/span";
import { PANEL, panelAt, panelCount, panelDistances } from "../../linear/panels";
import { addScaled, dot, normalize, scale } from "../../linear/vector";
import { Descent } from "./descent";
import { orderedShare } from "./measures";
import { addTermSums, Monomials } from "./monomials";
import { ClassPanels } from "./two-class-sample";

/** A row keeps its whole weight out to twice the ordinary distance, or so many times its square. */
const FULL_WEIGHT = 4;

/** A surface of steepness 1, midway between the classes' robust centres in the space of the terms. */
export function startSurface(descent: Descent, coefficients: Doubles): void {
  const start = mark();
  const pair = descent.pair;
  const priorScales = descent.priorScales;
  const size = pair.terms.count;
  const first = robustCenter(pair.terms, pair.first);
  const second = robustCenter(pair.terms, pair.second);
  for (let t = 0; t < size; t++) coefficients[t] = (first[t] - second[t]) * priorScales[t];
  coefficients[0] = 0;
  normalize(coefficients, size);
  for (let t = 0; t < size; t++) coefficients[t] *= priorScales[t];
  addScaled(first, 1, second, size);
  coefficients[0] = -dot(coefficients, first, size) / 2;
  // Where each class lies in several clumps, chance can put the centres the wrong way round, and no descent turns back.
  const share = orderedShare(pair, coefficients);
  if (share < 0.5) {
    scale(coefficients, -1, size);
    if (orderedShare(pair, coefficients) <= share) scale(coefficients, -1, size);
  }
  release(start);
}

/** The terms' means, with weights that fall faster than any term grows. Ordinary rows are about √d from the origin. */
function robustCenter(terms: Monomials, group: ClassPanels): Doubles {
  const columns = terms.columns;
  const origin = zeros<f64>(columns);
  const weights = group.heights;
  for (let p = 0; p < panelCount(group.rows); p++) {
    panelDistances(panelAt(group.panels, p, columns), columns, origin, weights.row(p, PANEL));
  }
  let total = 0.0;
  for (let i = 0; i < group.rows; i++) {
    const nearness = min(f64(FULL_WEIGHT * columns) / weights[i], 1);
    let weight = nearness;
    for (let degree = 2; degree <= terms.degree; degree += 2) weight *= nearness;
    total += weights[i] = weight;
  }
  const center = zeros<f64>(terms.count);
  addTermSums(terms, group.panels, group.rows, weights, total > 0 ? 1 / total : 0, center);
  return center;
}
