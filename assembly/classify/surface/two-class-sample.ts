// The rows of two classes that a surface is to separate. A row's height is the polynomial's value at it, and the first
// class belongs where that is positive.
import { allocate, create } from "../../core/arena";
import { clamp, roundUp } from "../../core/math";
import { Sample } from "../../core/sample";
import { sortDoubles } from "../../core/sort";
import { Doubles } from "../../core/span";
import { centerPanels, PANEL } from "../../linear/panels";
import { addTermSums, Monomials, polynomialHeights } from "./monomials";

/** One class. */
@unmanaged
export class ClassPanels {
  rows: i32 = 0;
  /** What each row counts for: the class's prior within this pair, over the class's size. */
  weight: f64 = 0;
  panels: Doubles;
  /** A number for each row, with room for whole panels. */
  heights: Doubles;
}

/**
 * Lays a class's rows out in panels, less `center`, with every value brought within ±`limit` so that its powers are
 * finite.
 */
export function boundedPanels(sample: Sample, center: Doubles, limit: f64, panels: Doubles): void {
  const limits = f64x2.splat(limit);
  centerPanels(sample.data, sample.rows, sample.columns, center, panels);
  for (let i = 0, cells = roundUp(sample.rows, PANEL) * sample.columns; i < cells; i += 2)
    panels.setLanes(i, clamp(panels.lanes(i), limits));
}

export function createClassPanels(panels: Doubles, rows: i32, weight: f64): ClassPanels {
  const group = create<ClassPanels>();
  group.rows = rows;
  group.weight = weight;
  group.panels = panels;
  group.heights = allocate<f64>(roundUp(rows, PANEL));
  return group;
}

@unmanaged
export class TwoClassSample {
  terms: Monomials;
  first: ClassPanels;
  second: ClassPanels;

  /** Sets every row's height. */
  measure(coefficients: Doubles): void {
    polynomialHeights(this.terms, coefficients, this.first.panels, this.first.rows, this.first.heights);
    polynomialHeights(this.terms, coefficients, this.second.panels, this.second.rows, this.second.heights);
  }

  /** The same, and then sorts each class's heights. */
  measureInOrder(coefficients: Doubles): void {
    this.measure(coefficients);
    sortDoubles(this.first.heights, this.first.rows);
    sortDoubles(this.second.heights, this.second.rows);
  }

  /** Each term's sum over the rows, weighted by what `heights` now holds and by a factor for each class. */
  sumTerms(firstFactor: f64, secondFactor: f64, totals: Doubles): void {
    totals.clear(this.terms.count);
    addTermSums(this.terms, this.first.panels, this.first.rows, this.first.heights, firstFactor, totals);
    addTermSums(this.terms, this.second.panels, this.second.rows, this.second.heights, secondFactor, totals);
  }
}

export function createTwoClassSample(terms: Monomials, first: ClassPanels, second: ClassPanels): TwoClassSample {
  const pair = create<TwoClassSample>();
  pair.terms = terms;
  pair.first = first;
  pair.second = second;
  return pair;
}
