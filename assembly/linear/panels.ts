// The layout that the SIMD loops read. A panel holds eight rows, column by column, so that each lane follows one row:
//
//   column 0: | r0 r1 | r2 r3 | r4 r5 | r6 r7 |   column 1: | r0 r1 | r2 r3 | r4 r5 | r6 r7 |   …
//
// The four vectors of a column feed four independent sums. No lane looks at another, which is why a row's result does
// not depend on its neighbours in a batch.
import { addProduct } from "../core/math";
import { Doubles } from "../core/span";

export const PANEL = 8;
/** Fills the unused rows of a last panel. Its square is infinite, so such a row is never near and has no pull. */
export const FAR: f64 = 1e300;

/** A run of panels with this many cells, 20 kB, stays in the fastest cache while a block of points visits it. */
export const TILE_CELLS = 2560;

export function panelCount(rows: i32): i32 {
  return (rows + PANEL - 1) / PANEL;
}

export function panelAt(panels: Doubles, index: i32, columns: i32): Doubles {
  return panels.row(index, columns * PANEL);
}

/** Lays row-major `data` out in `panelCount(rows)` panels. */
export function toPanels(data: Doubles, rows: i32, columns: i32, panels: Doubles): void {
  for (let i = 0; i < panelCount(rows) * PANEL; i++) {
    const lane = panelAt(panels, i / PANEL, columns).from(i % PANEL);
    for (let j = 0; j < columns; j++) lane[j * PANEL] = i < rows ? data[i * columns + j] : FAR;
  }
}

/** Makes one panel of the first eight of `rows` rows, less `center`. Missing rows are zero. */
export function centerPanel(data: Doubles, rows: i32, columns: i32, center: Doubles, panel: Doubles): void {
  if (rows < PANEL || columns == 1) {
    panel.clear(columns * PANEL);
    for (let i = 0; i < min(rows, PANEL); i++) {
      for (let j = 0; j < columns; j++) panel[j * PANEL + i] = data[i * columns + j] - center[j];
    }
    return;
  }
  for (let next = 0; next < columns; next += 2) {
    // An odd last column is taken with the one before it.
    const j = min(next, columns - 2);
    const cells = data.from(j);
    const pair = center.lanes(j);
    const out = panel.row(j, PANEL);
    inline.always(turnSquare(cells, columns, pair, out));
    inline.always(turnSquare(cells.row(2, columns), columns, pair, out.from(2)));
    inline.always(turnSquare(cells.row(4, columns), columns, pair, out.from(4)));
    inline.always(turnSquare(cells.row(6, columns), columns, pair, out.from(6)));
  }
}

/** Centres two columns of two rows, and transposes them into a panel. */
function turnSquare(cells: Doubles, columns: i32, center: v128, out: Doubles): void {
  const first = f64x2.sub(cells.lanes(0), center);
  const second = f64x2.sub(cells.lanes(columns), center);
  out.setLanes(0, f64x2.shuffle(first, second, 0, 2));
  out.setLanes(PANEL, f64x2.shuffle(first, second, 1, 3));
}

/** The dot products of a panel's rows with `weights`, over its first `columns` columns. */
export function panelDots(panel: Doubles, columns: i32, weights: Doubles, dots: Doubles): void {
  let a = f64x2.splat(0);
  let b = a;
  let c = a;
  let d = a;
  for (let j = 0; j < columns; j++, panel = panel.from(PANEL)) {
    const weight = weights.splat(j);
    a = addProduct(a, weight, panel.lanes(0, 0));
    b = addProduct(b, weight, panel.lanes(0, 1));
    c = addProduct(c, weight, panel.lanes(0, 2));
    d = addProduct(d, weight, panel.lanes(0, 3));
  }
  setPanelColumn(dots, a, b, c, d);
}

/** The first rows of a batch, which go through panels. A last few are quicker one by one, through `pointDots`. */
export function panelledRows(rows: i32): i32 {
  return rows % PANEL < PANEL / 2 ? rows - (rows % PANEL) : rows;
}

/**
 * The dot products of one point, less `center`, with the next eight of `count` rows of weights that lie `stride` apart.
 * Here the lanes follow the weights, but each sum runs in the order of `panelDots`, and has the same bits.
 */
export function pointDots(
  point: Doubles,
  center: Doubles,
  columns: i32,
  weights: Doubles,
  stride: i32,
  count: i32,
  dots: Doubles,
): void {
  // Rows past the last repeat the first.
  const second = count > 1 ? stride : 0;
  const third = count > 2 ? 2 * stride : 0;
  const fourth = count > 3 ? 3 * stride : 0;
  const fifth = count > 4 ? 4 * stride : 0;
  const sixth = count > 5 ? 5 * stride : 0;
  const seventh = count > 6 ? 6 * stride : 0;
  const eighth = count > 7 ? 7 * stride : 0;
  let a = f64x2.splat(0);
  let b = a;
  let c = a;
  let d = a;
  for (let j = 0; j < columns; j++, weights = weights.from(1)) {
    const offset = f64x2.splat(point[j] - center[j]);
    a = addProduct(a, pairAt(weights, 0, second), offset);
    b = addProduct(b, pairAt(weights, third, fourth), offset);
    c = addProduct(c, pairAt(weights, fifth, sixth), offset);
    d = addProduct(d, pairAt(weights, seventh, eighth), offset);
  }
  setPanelColumn(dots, a, b, c, d);
}

function pairAt(values: Doubles, i: i32, j: i32): v128 {
  return v128.load_lane<f64>(values.address(j), v128.load_zero<f64>(values.address(i)), 1);
}

/** The squared distances from a panel's rows to `point`. */
export function panelDistances(panel: Doubles, columns: i32, point: Doubles, squares: Doubles): void {
  let a = f64x2.splat(0);
  let b = a;
  let c = a;
  let d = a;
  for (let j = 0; j < columns; j++, panel = panel.from(PANEL)) {
    const coordinate = point.splat(j);
    a = addSquare(a, f64x2.sub(panel.lanes(0, 0), coordinate));
    b = addSquare(b, f64x2.sub(panel.lanes(0, 1), coordinate));
    c = addSquare(c, f64x2.sub(panel.lanes(0, 2), coordinate));
    d = addSquare(d, f64x2.sub(panel.lanes(0, 3), coordinate));
  }
  setPanelColumn(squares, a, b, c, d);
}

/** The least of a panel column's eight values, in one of two lanes. */
export function panelLeast(column: Doubles): v128 {
  return f64x2.pmin(
    f64x2.pmin(column.lanes(0, 0), column.lanes(0, 1)),
    f64x2.pmin(column.lanes(0, 2), column.lanes(0, 3)),
  );
}

function addSquare(sum: v128, value: v128): v128 {
  return addProduct(sum, value, value);
}

function setPanelColumn(column: Doubles, a: v128, b: v128, c: v128, d: v128): void {
  column.setLanes(0, a, 0);
  column.setLanes(0, b, 1);
  column.setLanes(0, c, 2);
  column.setLanes(0, d, 3);
}
