// Polynomials in the columns. Their terms are all monomials up to a degree, by degree and then by column:
//
//   1 | x y | x² xy y² | x³ x²y xy² y³
//
// Every term is an earlier one, its parent, times a column that is no earlier than the parent's last, and a parent's
// children lie side by side. So a polynomial is Σ parent · (a dot product with the row), and the highest degree, which
// holds most terms, is never written out. Rows are lifted, that is turned into their terms, a panel at a time, at
// O(terms) a row.
import { allocate, create, mark, release, zeros } from "../../core/arena";
import { addProduct, laneSum } from "../../core/math";
import { Sample } from "../../core/sample";
import { Doubles, Ints } from "../../core/span";
import { addPanelSums, PANEL, panelAt, panelCount, panelDots, rowDots, setPanelColumn } from "../../linear/panels";

@unmanaged
export class Monomials {
  columns: i32 = 0;
  degree: i32 = 0;
  count: i32 = 0;
  /** The largest value whose powers are safe to sum and square. */
  limit: f64 = 0;
  /** How many terms have each degree or a lower one. */
  upTo: Ints;
  parent: Ints;
  lastColumn: Ints;
  firstChild: Ints;

  /** The number of terms that have children: all but those of the highest degree. */
  @inline
  get parents(): i32 {
    return this.upTo[this.degree - 1];
  }

  /** The term that is `term` times `column`. */
  times(term: i32, column: i32): i32 {
    const last = this.lastColumn[term];
    if (column >= last) return this.firstChild[term] + column - last;
    return this.times(this.times(this.parent[term], column), last);
  }
}

/** `count` is C(columns + degree, degree). */
export function listMonomials(columns: i32, degree: i32, count: i32, limit: f64): Monomials {
  const terms = create<Monomials>();
  terms.columns = columns;
  terms.degree = degree;
  terms.count = count;
  terms.limit = limit;
  terms.upTo = allocate<i32>(degree + 1);
  terms.parent = zeros<i32>(count);
  terms.lastColumn = zeros<i32>(count);
  terms.firstChild = zeros<i32>(count);
  terms.upTo[0] = 1;
  for (let level = 1, parent = 0, term = 1; level <= degree; terms.upTo[level++] = term) {
    for (; parent < terms.upTo[level - 1]; parent++) {
      terms.firstChild[parent] = term;
      for (let j = terms.lastColumn[parent]; j < columns; j++, term++) {
        terms.parent[term] = parent;
        terms.lastColumn[term] = j;
      }
    }
  }
  return terms;
}

/**
 * Given a panel column of `lifted` for the term 1, fills in one for each other parent: that column times the parent.
 */
function liftParents(terms: Monomials, panel: Doubles, lifted: Doubles): void {
  for (let term = 1, parents = terms.parents; term < parents; term++) {
    const parent = lifted.row(terms.parent[term], PANEL);
    const column = panel.row(terms.lastColumn[term], PANEL);
    const out = lifted.row(term, PANEL);
    out.setLanes(0, f64x2.mul(parent.lanes(0, 0), column.lanes(0, 0)), 0);
    out.setLanes(0, f64x2.mul(parent.lanes(0, 1), column.lanes(0, 1)), 1);
    out.setLanes(0, f64x2.mul(parent.lanes(0, 2), column.lanes(0, 2)), 2);
    out.setLanes(0, f64x2.mul(parent.lanes(0, 3), column.lanes(0, 3)), 3);
  }
}

/** Room for a panel column for each parent, with the first set to 1; and for one more, to work in. */
export function roomToLift(terms: Monomials): Doubles {
  const lifted = allocate<f64>(terms.parents + 1, PANEL);
  for (let i = 0; i < PANEL; i++) lifted[i] = 1;
  return lifted;
}

/** The polynomial's value at each row. `heights` has room for whole panels. */
export function polynomialHeights(
  terms: Monomials,
  coefficients: Doubles,
  panels: Doubles,
  rows: i32,
  heights: Doubles,
): void {
  const start = mark();
  const columns = terms.columns;
  const lifted = roomToLift(terms);
  for (let p = 0; p < panelCount(rows); p++) {
    inline.always(panelHeights(terms, coefficients, false, panelAt(panels, p, columns), lifted, heights.row(p, PANEL)));
  }
  release(start);
}

/** The same for one panel. If `own`, each row has a polynomial of its own, and `coefficients` is a panel of them. */
export function panelHeights(
  terms: Monomials,
  coefficients: Doubles,
  own: bool,
  panel: Doubles,
  lifted: Doubles,
  heights: Doubles,
): void {
  const columns = terms.columns;
  const parents = terms.parents;
  const dots = lifted.row(parents, PANEL);
  inline.always(liftParents(terms, panel, lifted));
  let a = own ? coefficients.lanes(0, 0) : coefficients.splat(0);
  let b = own ? coefficients.lanes(0, 1) : a;
  let c = own ? coefficients.lanes(0, 2) : a;
  let d = own ? coefficients.lanes(0, 3) : a;
  for (let parent = 0; parent < parents; parent++) {
    const first = terms.lastColumn[parent];
    const child = terms.firstChild[parent];
    const factors = lifted.row(parent, PANEL);
    if (own) inline.always(rowDots(panel.row(first, PANEL), columns - first, coefficients.row(child, PANEL), dots));
    else inline.always(panelDots(panel.row(first, PANEL), columns - first, coefficients.from(child), dots));
    a = addProduct(a, factors.lanes(0, 0), dots.lanes(0, 0));
    b = addProduct(b, factors.lanes(0, 1), dots.lanes(0, 1));
    c = addProduct(c, factors.lanes(0, 2), dots.lanes(0, 2));
    d = addProduct(d, factors.lanes(0, 3), dots.lanes(0, 3));
  }
  setPanelColumn(heights, a, b, c, d);
}

/** Adds factor · Σ weight · term over the rows to each term's total. `weights` has room for whole panels. */
export function addTermSums(
  terms: Monomials,
  panels: Doubles,
  rows: i32,
  weights: Doubles,
  factor: f64,
  totals: Doubles,
): void {
  const start = mark();
  const columns = terms.columns;
  const parents = terms.parents;
  const lifted = allocate<f64>(parents, PANEL);
  const sums = zeros<f64>(terms.count, 2);
  for (let i = rows; i % PANEL != 0; i++) weights[i] = 0;
  for (let p = 0; p < panelCount(rows); p++) {
    const panel = panelAt(panels, p, columns);
    const own = weights.row(p, PANEL);
    const total = f64x2.add(f64x2.add(own.lanes(0, 0), own.lanes(0, 1)), f64x2.add(own.lanes(0, 2), own.lanes(0, 3)));
    sums.setLanes(0, f64x2.add(sums.lanes(0), total));
    for (let i = 0; i < PANEL; i += 2) lifted.setLanes(i, own.lanes(i));
    inline.always(liftParents(terms, panel, lifted));
    for (let parent = 0; parent < parents; parent++) {
      const first = terms.lastColumn[parent];
      const children = sums.row(terms.firstChild[parent], 2);
      inline.always(addPanelSums(panel.row(first, PANEL), columns - first, lifted.row(parent, PANEL), children));
    }
  }
  for (let term = 0; term < terms.count; term++) totals[term] += factor * laneSum(sums.lanes(2 * term));
  release(start);
}

/** Writes out every term but the constant, row by row, for values brought within the limit. */
export function liftRows(terms: Monomials, sample: Sample, lifted: Doubles): void {
  for (let i = 0; i < sample.rows; i++) {
    const out = lifted.row(i, terms.count - 1);
    for (let term = 1; term < terms.count; term++) {
      const parent = terms.parent[term];
      const value = max(min(sample.row(i)[terms.lastColumn[term]], terms.limit), -terms.limit);
      out[term - 1] = (parent > 0 ? out[parent - 1] : 1) * value;
    }
  }
}
