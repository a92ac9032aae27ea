// The deepest fit, proven by branch and bound over boxes of fits.
//
// In a box, most rows have a residual of one sign throughout. Taking the others, the open rows, as zero gives a depth that
// no fit in the box exceeds. A box is halved until that bound is too low, or its open rows meet in one vertex or none.
// Away from the deepest fits depth falls as fast as rows are crossed, so few boxes of each size are left.
//
// Boxes are in homogeneous coordinates (w · fit, w), which reach the steepest fits too: they start as the faces of a cube
// with w ≥ 0. A row's residual times w is then linear in them.
import { allocate, create, indices, mark, release, zeros } from "../core/arena";
import { power } from "../core/math";
import { Doubles, Ints } from "../core/span";
import { RELATIVE_ERROR } from "../depth/ties/rule";
import { absoluteDot, placeOfLargest } from "../linear/vector";
import { Best } from "./best";
import { RunningSums } from "./line-bound";
import { Bits, Splits } from "./splits";
import { MARGIN, Vertex } from "./vertex";

/** With more coefficients a box has so many neighbours that it is quicker to try every vertex. */
const MOST_BOX_SIZE = 5;
/** So many open rows choose the side of a box to halve. */
const VOTING_ROWS = 8;
/** A vertex this far outside a box, in half-widths, is still taken as its own, so that rounding loses none. */
const OVERLAP = 0.01;
/** An exact depth costs about as much as reading so many words, for each row and coefficient. */
const WORK_OF_DEPTH: f64 = 200;
/** And a box, beside its rows. */
const WORK_OF_BOX: f64 = 100;

/** What is known of the rows' signs in a box: as running sums for one predictor, and as bits for more. */
@unmanaged
class Signs {
  open: Ints;
  count: i32 = 0;
  sums: RunningSums | null = null;
  bits: Bits;
}

@unmanaged
class BoxSearch {
  best: Best;
  vertex: Vertex;
  splits: Splits;
  /** The signs when no row's is known. */
  unknown: Signs;
  /** The box at hand. Its last coordinate is w. */
  center: Doubles;
  halves: Doubles;
  /** The coordinate that is ±1 on this face. */
  fixed: i32 = 0;
  /** A row's residual is its dot product with `signed`, give or take that of its sizes with `reach`, and `slack`. */
  signed: Doubles;
  reach: Doubles;
  slack: f64 = 0;
  found: Ints;
  mostWork: f64 = 0;
  isProven: bool = false;

  visit(outer: Signs): void {
    if (!this.hasTime()) return;
    const start = mark();
    const needed = this.best.depthNeededAt(this.leastDistance());
    const signs = this.narrow(outer);
    const bound = this.bound(signs, needed);
    if (bound >= needed && !this.settle(signs, bound)) {
      const side = this.sideToHalve(signs);
      if (side >= 0) this.halve(side, signs);
      else {
        // The rows meet within their rounding, but not by the tie rule.
        this.tryVertex();
        if (this.bound(signs, 0) > this.best.depth) this.isProven = false;
      }
    }
    release(start);
  }

  private halve(side: i32, signs: Signs): void {
    const size = this.best.problem.size;
    const middle = this.center[side];
    const half = this.halves[side];
    // The half with the best fit so far comes first.
    const fit = this.best.fit;
    const place = (side < size ? fit[side] : 1) / (this.fixed < size ? abs(fit[this.fixed]) : 1);
    const step = place < middle ? -half / 2 : half / 2;
    this.halves[side] = half / 2;
    this.center[side] = middle + step;
    this.visit(signs);
    this.center[side] = middle - step;
    this.visit(signs);
    this.center[side] = middle;
    this.halves[side] = half;
  }

  /** No fit in the box has a smaller squared distance from the reference. */
  private leastDistance(): f64 {
    const size = this.best.problem.size;
    const w = this.center[size];
    let sum = 0.0;
    for (let j = 0; j < size; j++) {
      const reference = this.best.reference[j];
      const gap = max(abs(this.center[j] - reference * w) - this.halves[j] - abs(reference) * this.halves[size], 0);
      sum += gap * gap;
    }
    return sum / ((w + this.halves[size]) * (w + this.halves[size]));
  }

  /** Finds the signs that the `outer` box left open. */
  private narrow(outer: Signs): Signs {
    const round = this.best.problem.round;
    const width = round.columns;
    const signed = this.signed;
    const reach = this.reach;
    let slack = 0.0;
    for (let j = 0; j < width; j++) {
      const largest = abs(this.center[j]) + this.halves[j];
      signed[j] = j < width - 1 ? -this.center[j] : this.center[j];
      reach[j] = this.halves[j] + MARGIN * RELATIVE_ERROR * largest;
      slack += MARGIN * this.best.problem.errors[j] * largest;
    }
    this.slack = slack;
    const found = this.found;
    const rows = outer.open;
    let open = 0;
    for (let i = 0, count = outer.count; i < count; i++) {
      const row = round.row(rows[i]);
      let residual = 0.0;
      let doubt = slack;
      for (let j = 0; j < width; j++) {
        residual += row[j] * signed[j];
        doubt += abs(row[j]) * reach[j];
      }
      const sign = i32(residual > doubt) - i32(residual < -doubt);
      found[i] = sign;
      open += i32(sign == 0);
    }
    this.splits.work += WORK_OF_BOX + f64(outer.count * width);
    return open == outer.count ? outer : this.withSigns(outer, found, open);
  }

  private withSigns(outer: Signs, found: Ints, open: i32): Signs {
    const signs = create<Signs>();
    const rows = (signs.open = allocate<i32>(open + 1));
    signs.count = open;
    for (let i = 0, kept = 0, count = outer.count; i < count; i++) {
      rows[kept] = outer.open[i];
      kept += i32(found[i] == 0);
    }
    const sums = outer.sums;
    if (sums) signs.sums = sums.withSigns(found, outer.count, open);
    else {
      signs.bits = allocate<u64>(2, this.splits.words);
      signs.bits.copy(outer.bits, 2 * this.splits.words);
      for (let i = 0; i < outer.count; i++) this.splits.setSign(signs.bits, outer.open[i], found[i]);
    }
    return signs;
  }

  private bound(signs: Signs, needed: i32): i32 {
    const sums = signs.sums;
    return sums ? this.unknown.count - sums.staying : this.splits.bound(signs.bits, needed);
  }

  /** Whether the open rows make at most one vertex, which is then tried. */
  private settle(signs: Signs, bound: i32): bool {
    const vertex = this.vertex;
    vertex.clear();
    for (let i = 0; i < signs.count; i++) {
      // From both ends in turn, as rows that lie far apart fix a fit best.
      vertex.add(signs.open[i & 1 ? signs.count - 1 - (i >> 1) : i >> 1]);
      if (vertex.isMissed && vertex.isFixed()) return false;
    }
    if (!vertex.isFixed() || !this.holdsVertex(OVERLAP, MARGIN * RELATIVE_ERROR)) return true;
    // With one predictor the bound is the very depth of two open rows' vertex, which saves a pass over all the rows.
    if (!signs.sums || signs.count > 2 || !this.holdsVertex(0, 0)) this.tryVertex();
    else if (this.best.read(vertex)) this.best.offer(bound);
    return true;
  }

  private holdsVertex(overlap: f64, rounding: f64): bool {
    const size = this.best.problem.size;
    const fit = this.best.trial;
    this.vertex.solve(fit);
    const w = this.fixed < size ? 1 / abs(fit[this.fixed]) : 1;
    for (let j = 0; j <= size; j++)
      if (abs(w * (j < size ? fit[j] : 1) - this.center[j]) > (1 + overlap) * this.halves[j] + rounding) return false;
    return true;
  }

  tryVertex(): void {
    const best = this.best;
    if (!best.read(this.vertex)) return;
    const needed = best.depthNeededAt(best.distanceOf(best.trial));
    const signs = best.signsOf(best.trialCoefficients);
    const bound = this.boundOfFit(signs, needed);
    const cells = f64(this.unknown.count * best.problem.size);
    this.splits.work += WORK_OF_BOX + cells + power(f64(best.problem.size), 3);
    if (this.unknown.sums) best.offer(bound);
    else if (bound >= needed) {
      best.offer(best.measureExactly(signs, this.splits));
      this.splits.work += WORK_OF_DEPTH * cells;
    }
  }

  boundOfFit(signs: Ints, needed: i32): i32 {
    const start = mark();
    let open = 0;
    for (let i = 0; i < this.unknown.count; i++) open += i32(signs[i] == 0);
    const bound = this.bound(this.withSigns(this.unknown, signs, open), needed);
    release(start);
    return bound;
  }

  /** Tries every vertex that the rows from `first` on make with those of the vertex at hand. */
  enumerate(first: i32): void {
    const vertex = this.vertex;
    const rank = vertex.rank;
    if (vertex.isFixed()) return this.tryVertex();
    for (let row = first; row <= this.unknown.count - (this.best.problem.size - rank) && this.hasTime(); row++) {
      vertex.add(row);
      if (vertex.rank > rank) this.enumerate(row + 1);
      vertex.rank = rank;
    }
  }

  private hasTime(): bool {
    if (this.splits.work > this.mostWork) this.isProven = false;
    return this.splits.work <= this.mostWork;
  }

  /** The side that does most to keep rows open, or −1 if the box is within their rounding. */
  private sideToHalve(signs: Signs): i32 {
    const round = this.best.problem.round;
    const votes = zeros<f64>(round.columns);
    for (let i = 0; i < signs.count; i += 1 + signs.count / VOTING_ROWS) {
      const row = round.row(signs.open[i]);
      const width = absoluteDot(row, this.halves, round.columns);
      if (2 * width <= absoluteDot(row, this.reach, round.columns) + this.slack) continue;
      for (let j = 0; j < round.columns; j++) votes[j] += (abs(row[j]) * this.halves[j]) / width;
    }
    const side = placeOfLargest(votes, round.columns);
    return votes[side] > 0 ? side : -1;
  }
}

/**
 * Improves `best`, starting with the `vertex`. Its depth must be exact, or −1. Returns whether no fit is deeper, which is
 * given up after `mostWork`.
 */
export function searchBoxes(best: Best, vertex: Vertex, splits: Splits, mostWork: f64): bool {
  const start = mark();
  const problem = best.problem;
  const width = problem.size + 1;
  const search = create<BoxSearch>();
  search.best = best;
  search.vertex = vertex;
  search.splits = splits;
  search.center = allocate<f64>(width);
  search.halves = allocate<f64>(width);
  search.signed = allocate<f64>(width);
  search.reach = allocate<f64>(width);
  search.found = allocate<i32>(problem.round.rows);
  search.mostWork = splits.work + mostWork;
  search.isProven = true;
  const unknown = (search.unknown = create<Signs>());
  unknown.count = problem.round.rows;
  unknown.open = indices(unknown.count);
  if (problem.x.columns == 1) unknown.sums = RunningSums.open(problem.x);
  else unknown.bits = zeros<u64>(2, splits.words);

  search.tryVertex();
  vertex.clear();
  if (problem.size > MOST_BOX_SIZE) search.enumerate(0);
  for (let face = 2 * problem.size; face >= 0 && problem.size <= MOST_BOX_SIZE; face--) {
    search.fixed = face >> 1;
    for (let j = 0; j < width; j++) {
      search.center[j] = j == search.fixed ? f64(1 - 2 * (face & 1)) : j == problem.size ? 0.5 : 0;
      search.halves[j] = 1 - abs(search.center[j]);
    }
    search.visit(unknown);
  }
  if (unknown.sums && best.depth >= 0) best.depth = search.boundOfFit(best.signsOf(best.coefficients), 0);
  const isProven = search.isProven;
  release(start);
  return isProven;
}
