// The search for a point's nearest rows in a k-d tree: the nearer child first, and the other only if its cell is in reach.
import { allocate, create, zeros } from "../core/arena";
import { Doubles, Ints } from "../core/span";
import { PANEL, panelAt, panelCount, panelDistances } from "../linear/panels";
import { SAME_DISTANCE } from "./nearest";
import { LEAF_PANELS, Tree } from "./tree";

/** The nearest rows of a tree, nearest first: `wanted` of them, and all that tie with the last. */
@unmanaged
export class Neighbours {
  tree: Tree;
  wanted: i32 = 0;
  count: i32 = 0;
  rows: Ints;
  squares: Doubles;
  /** The `wanted` least squared distances so far, in rising order. */
  private least: Doubles;
  /** No row at a larger squared distance can join. */
  private reach: f64 = 0;
  private point: Doubles;
  /** By column, the squared gap between the point and the node being searched. */
  private gaps: Doubles;
  private leafSquares: Doubles;

  static create(tree: Tree, wanted: i32): Neighbours {
    const neighbours = create<Neighbours>();
    neighbours.tree = tree;
    neighbours.wanted = wanted;
    neighbours.rows = allocate<i32>(tree.size);
    neighbours.squares = allocate<f64>(tree.size);
    neighbours.least = allocate<f64>(wanted + 1);
    neighbours.gaps = zeros<f64>(tree.columns);
    neighbours.leafSquares = allocate<f64>(LEAF_PANELS, PANEL);
    return neighbours;
  }

  find(point: Doubles): void {
    this.point = point;
    this.count = 0;
    for (let i = 0; i <= this.wanted; i++) this.least[i] = Infinity;
    this.reach = Infinity;
    this.search(0, panelCount(this.tree.size), 0);
    this.sortThoseInReach();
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

  /** Measures a whole leaf and lists the rows in reach before inserting any, as branches would cost more than the sums. */
  private scan(first: i32, end: i32): void {
    const columns = this.tree.columns;
    const point = this.point;
    const squares = this.leafSquares;
    const reach = f64x2.splat(this.reach);
    let panel = panelAt(this.tree.panels, first, columns);
    let inReach: u64 = 0;
    for (let i = 0; i < (end - first) * PANEL; i += PANEL, panel = panelAt(panel, 1, columns)) {
      const eight = squares.from(i);
      inline.always(panelDistances(panel, columns, point, eight));
      const left = i32x4.shuffle(f64x2.le(eight.lanes(0, 0), reach), f64x2.le(eight.lanes(0, 1), reach), 0, 2, 4, 6);
      const right = i32x4.shuffle(f64x2.le(eight.lanes(0, 2), reach), f64x2.le(eight.lanes(0, 3), reach), 0, 2, 4, 6);
      inReach |= u64(i32x4.bitmask(left) | (i32x4.bitmask(right) << 4)) << i;
    }
    const least = this.least;
    const wanted = this.wanted;
    let count = this.count;
    for (; inReach != 0; inReach &= inReach - 1) {
      const i = i32(ctz(inReach));
      if (first * PANEL + i >= this.tree.size) break;
      this.rows[count] = first * PANEL + i;
      this.squares[count++] = squares[i];
      inline.always(insertInOrder(least, wanted, squares[i]));
    }
    this.count = count;
    this.reach = least[wanted - 1] * SAME_DISTANCE;
  }

  /** The list holds every row that was in reach when it was met. */
  private sortThoseInReach(): void {
    const rows = this.rows;
    const squares = this.squares;
    let count = 0;
    for (let i = 0; i < this.count; i++) {
      const square = squares[i];
      rows[count] = rows[i];
      squares[count] = square;
      count += i32(square <= this.reach);
    }
    for (let i = 1; i < count; i++) {
      const row = rows[i];
      const square = squares[i];
      let place = i;
      for (; place > 0 && squares[place - 1] > square; place--) {
        rows[place] = rows[place - 1];
        squares[place] = squares[place - 1];
      }
      rows[place] = row;
      squares[place] = square;
    }
    this.count = count;
  }
}

/** Without a branch: each place takes `value`, held between the values that were before it and at it. */
function insertInOrder(values: Doubles, count: i32, value: f64): void {
  const pair = f64x2.splat(value);
  let before = f64x2.splat(0);
  for (let i = 0; i < count; i += 2) {
    const here = values.lanes(i);
    values.setLanes(i, f64x2.pmax(f64x2.shuffle(before, here, 1, 2), f64x2.pmin(here, pair)));
    before = here;
  }
}
