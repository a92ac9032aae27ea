// A k-d tree over labelled rows, built in O(n·d·log n).
//
// Rows that repeat within a class are stored once, with a weight. The tree is implicit: a node covers a range of
// panels, its children take the halves, and what it knows is filed under the first panel of its second half.
import { allocate, create, mark, release, zeros } from "../core/arena";
import { distinctRows } from "../core/distinct";
import { Sample, sampleOf } from "../core/sample";
import { selectRank } from "../core/select";
import { Doubles, Ints } from "../core/span";
import { PANEL, panelCount, toPanels } from "../linear/panels";
import { gatherRows } from "../linear/subsets";

/** At most 8, so that a leaf's rows fit the bits of one word. */
export const LEAF_PANELS = 6;
/** Rows looked at to find a node's widest column. */
const SPREAD_SAMPLE = 32;

@unmanaged
export class Tree {
  columns: i32 = 0;
  classes: i32 = 0;
  size: i32 = 0;
  panels: Doubles;
  labels: Ints;
  weights: Ints;
  splitColumns: Ints;
  splitValues: Doubles;
}

/** The sample holds the rows of class 0, then those of class 1, and so on. */
export function buildTree(sample: Sample, classSizes: Ints, classes: i32): Tree {
  const data = sample.data;
  const rows = sample.rows;
  const columns = sample.columns;
  const tree = create<Tree>();
  tree.columns = columns;
  tree.classes = classes;
  tree.panels = allocate<f64>(panelCount(rows) * PANEL, columns);
  tree.labels = allocate<i32>(rows);
  tree.weights = allocate<i32>(rows);
  tree.splitColumns = allocate<i32>(panelCount(rows));
  tree.splitValues = allocate<f64>(panelCount(rows));

  const start = mark();
  const order = allocate<i32>(rows);
  const copyOf = allocate<i32>(rows);
  const labels = allocate<i32>(rows);
  const weights = zeros<i32>(rows);
  for (let k = 0, first = 0; k < classes; first += classSizes[k++]) {
    const firsts = order.from(tree.size);
    const distinct = distinctRows(data.row(first, columns), classSizes[k], columns, firsts, copyOf);
    for (let i = 0; i < distinct; i++) labels[(firsts[i] += first)] = k;
    for (let i = 0; i < classSizes[k]; i++) weights[firsts[copyOf[i]]]++;
    tree.size += distinct;
  }

  split(tree, data, order, 0, panelCount(tree.size), allocate<f64>(rows));
  const arranged = allocate<f64>(tree.size, columns);
  gatherRows(data, columns, order, tree.size, arranged);
  toPanels(sampleOf(arranged, tree.size, columns), tree.panels);
  for (let i = 0; i < tree.size; i++) {
    tree.labels[i] = labels[order[i]];
    tree.weights[i] = weights[order[i]];
  }
  release(start);
  return tree;
}

/** Arranges the rows of panels `first` … `end` − 1 around the median of their widest column, and so on down. */
function split(tree: Tree, data: Doubles, order: Ints, first: i32, end: i32, values: Doubles): void {
  if (end - first <= LEAF_PANELS) return;
  const columns = tree.columns;
  const middle = (first + end) / 2;
  const rows = order.from(first * PANEL);
  const count = min(end * PANEL, tree.size) - first * PANEL;
  const half = (middle - first) * PANEL;
  const column = widestColumn(data, columns, rows, count);
  for (let i = 0; i < count; i++) values[i] = data[rows[i] * columns + column];
  tree.splitColumns[middle] = column;
  tree.splitValues[middle] = splitAtRank(rows, values, count, half);
  split(tree, data, order, first, middle, values);
  split(tree, data, order, middle, end, values);
}

/** Moves the `rank` rows with the least values to the front, keeping the order on each side. Returns the next value. */
export function splitAtRank(rows: Ints, values: Doubles, count: i32, rank: i32): f64 {
  const start = mark();
  const selected = allocate<f64>(count);
  const spare = allocate<i32>(count);
  selected.copy(values, count);
  spare.copy(rows, count);
  const pivot = selectRank(selected, count, rank);
  let equalsBefore = 0;
  for (let i = 0; i < rank; i++) equalsBefore += i32(selected[i] == pivot);
  for (let i = 0, before = 0, after = rank; i < count; i++) {
    const goesBefore = i32(values[i] < pivot) | i32(values[i] == pivot && equalsBefore-- > 0);
    rows[select(before, after, goesBefore)] = spare[i];
    before += goesBefore;
    after += 1 - goesBefore;
  }
  release(start);
  return pivot;
}

/** Judged by the gaps between sampled rows, which a few wild values sway less than they would a range. */
function widestColumn(data: Doubles, columns: i32, rows: Ints, count: i32): i32 {
  const step = max(count / (2 * SPREAD_SAMPLE), 1);
  let widest = 0;
  let most = 0.0;
  for (let j = 0; j < columns; j++) {
    let gaps = 0.0;
    for (let a = 0, b = count / 2; b < count; a += step, b += step) {
      gaps += sqrt(abs(data[rows[a] * columns + j] - data[rows[b] * columns + j]));
    }
    if (gaps <= most) continue;
    most = gaps;
    widest = j;
  }
  return widest;
}
