// The search for a point's nearest rows in a k-d tree: the nearer child first, and the other only if its cell is in reach.
import { allocate, create, zeros } from "../core/arena";
import { Doubles, Ints } from "../core/span";
import { PANEL, panelAt, panelCount, panelDistances, panelLeast } from "../linear/panels";
import { SAME_DISTANCE } from "./nearest";
import { LEAF_PANELS, Tree } from "./tree";

/** The nearest rows of a tree, nearest first: the fewest that weigh `wanted`, and all that tie with the last of them. */
@unmanaged
export class Neighbours {
  tree: Tree;
  wanted: i32 = 0;
  count: i32 = 0;
  rows: Ints;
  squares: Doubles;
  /** The place in the list at which the weight reaches `wanted`, and the weight up to and including it. */
  private last: i32 = 0;
  private weight: i32 = 0;
  /** No row at a larger squared distance can join. */
  private reach: f64 = 0;
  private point: Doubles;
  /** By column, the squared gap between the point and the node being searched. */
  private gaps: Doubles;
  private panelSquares: Doubles;

  static create(tree: Tree, wanted: i32): Neighbours {
    const neighbours = create<Neighbours>();
    neighbours.tree = tree;
    neighbours.wanted = wanted;
    neighbours.rows = allocate<i32>(tree.size);
    neighbours.squares = allocate<f64>(tree.size);
    neighbours.gaps = zeros<f64>(tree.columns);
    neighbours.panelSquares = allocate<f64>(PANEL);
    return neighbours;
  }

  find(point: Doubles): void {
    this.point = point;
    this.count = 0;
    this.last = -1;
    this.weight = 0;
    this.reach = Infinity;
    this.search(0, panelCount(this.tree.size), 0);
  }

  private search(first: i32, end: i32, squaredGap: f64): void {
    if (end - first <= LEAF_PANELS) {
      this.scan(first, end);
      return;
    }
    const middle = (first + end) / 2;
    const column = this.tree.splitColumns[middle];
    const offset = this.point[column] - this.tree.splitValues[middle];
    const below = offset < 0;
    this.search(select(first, middle, below), select(middle, end, below), squaredGap);

    const formerGap = this.gaps[column];
    const farGap = squaredGap - formerGap + offset * offset;
    if (farGap > this.reach) return;
    this.gaps[column] = offset * offset;
    this.search(select(middle, first, below), select(end, middle, below), farGap);
    this.gaps[column] = formerGap;
  }

  private scan(first: i32, end: i32): void {
    const tree = this.tree;
    const squares = this.panelSquares;
    const columns = tree.columns;
    const panels = tree.panels;
    const point = this.point;
    for (let p = first; p < end; p++) {
      inline.always(panelDistances(panelAt(panels, p, columns), columns, point, squares));
      const reach = f64x2.splat(this.reach);
      if (!v128.any_true(f64x2.le(panelLeast(squares), reach))) continue;
      let lanes = 0;
      for (let i = 0; i < PANEL; i += 2) lanes |= i64x2.bitmask(f64x2.le(squares.lanes(i), reach)) << i;
      for (; lanes != 0; lanes &= lanes - 1) {
        const row = p * PANEL + ctz(lanes);
        if (row < tree.size && squares[ctz(lanes)] <= this.reach) this.insert(row, squares[ctz(lanes)]);
      }
    }
  }

  private insert(row: i32, square: f64): void {
    const rows = this.rows;
    const squares = this.squares;
    const weights = this.tree.weights;
    let count = this.count;
    let place = count++;
    for (; place > 0 && squares[place - 1] > square; place--) {
      rows[place] = rows[place - 1];
      squares[place] = squares[place - 1];
    }
    rows[place] = row;
    squares[place] = square;

    if (place <= this.last || this.weight < this.wanted) {
      let last = this.last + 1;
      let weight = this.weight + weights[row];
      while (weight - weights[rows[last]] >= this.wanted) weight -= weights[rows[last--]];
      this.last = last;
      this.weight = weight;
      if (weight >= this.wanted) this.reach = squares[last] * SAME_DISTANCE;
      while (squares[count - 1] > this.reach) count--;
    }
    this.count = count;
  }
}
