// The layout that the SIMD loops read. A panel holds eight rows, column by column, so that each lane follows one row:
//
//   column 0: | r0 r1 | r2 r3 | r4 r5 | r6 r7 |   column 1: | r0 r1 | r2 r3 | r4 r5 | r6 r7 |   …
//
// The four vectors of a column feed four independent sums. No lane looks at another, which is why a row's result does
// not depend on its neighbours in a batch.
import { allocate, zeros } from "../core/arena";
import { addProduct } from "../core/math";
import { Sample } from "../core/sample";
import { Doubles } from "../core/span";

export const PANEL = 8;
/** Fills the unused rows of a last panel. Its square is infinite, so such a row is never near and has no pull. */
const FAR: f64 = 1e300;

/** A run of panels with this many cells, 20 kB, stays in the fastest cache while a block of points visits it. */
export const TILE_CELLS = 2560;

export function panelCount(rows: i32): i32 {
  return (rows + PANEL - 1) / PANEL;
}

/** How many of a batch's rows go through panels. Under half a panel at the end is quicker one by one. */
export function panelledRows(rows: i32): i32 {
  return rows % PANEL < PANEL / 2 ? rows - (rows % PANEL) : rows;
}

export function panelAt(panels: Doubles, index: i32, columns: i32): Doubles {
  return panels.row(index, columns * PANEL);
}

/** Lays a sample out in `panelCount(rows)` panels. */
export function toPanels(sample: Sample, panels: Doubles): void {
  const data = sample.data;
  const rows = sample.rows;
  const columns = sample.columns;
  for (let i = 0; i < panelCount(rows) * PANEL; i++) {
    const lane = panelAt(panels, i / PANEL, columns).from(i % PANEL);
    for (let j = 0; j < columns; j++) lane[j * PANEL] = i < rows ? data[i * columns + j] : FAR;
  }
}

/** Lays row-major `data` out in panels, less `center`. Missing rows are zero. */
export function centerPanels(data: Doubles, rows: i32, columns: i32, center: Doubles, panels: Doubles): void {
  for (let p = 0; p < panelCount(rows); p++) {
    centerPanel(data.row(p * PANEL, columns), rows - p * PANEL, columns, center, panelAt(panels, p, columns));
  }
}

/** A copy of row-major `data` in panels. Missing rows are zero. */
export function newPanels(data: Doubles, rows: i32, columns: i32): Doubles {
  const panels = allocate<f64>(panelCount(rows), columns * PANEL);
  centerPanels(data, rows, columns, zeros<f64>(columns), panels);
  return panels;
}

/** Makes one panel of the first eight of `rows` rows, less `center`. Missing rows are zero. */
export function centerPanel(data: Doubles, rows: i32, columns: i32, center: Doubles, panel: Doubles): void {
  if (rows < PANEL) {
    panel.clear(columns * PANEL);
    for (let i = 0; i < min(rows, PANEL); i++) {
      for (let j = 0; j < columns; j++) panel[j * PANEL + i] = data[i * columns + j] - center[j];
    }
    return;
  }
  if (columns == 1) {
    for (let i = 0; i < PANEL; i += 2) panel.setLanes(i, f64x2.sub(data.lanes(i), center.splat(0)));
    return;
  }
  for (let next = 0; next < columns; next += 2) {
    // An odd last column is taken with the one before it.
    const j = min(next, columns - 2);
    const cells = data.from(j);
    const pair = center.lanes(j);
    const out = panel.row(j, PANEL);
    inline.always(transposeTwoByTwo(cells, columns, pair, out));
    inline.always(transposeTwoByTwo(cells.row(2, columns), columns, pair, out.from(2)));
    inline.always(transposeTwoByTwo(cells.row(4, columns), columns, pair, out.from(4)));
    inline.always(transposeTwoByTwo(cells.row(6, columns), columns, pair, out.from(6)));
  }
}

/** Centres two columns of two rows, and transposes them into a panel. */
function transposeTwoByTwo(cells: Doubles, columns: i32, center: v128, out: Doubles): void {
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

/** `panelDots` for all the panels of so many `rows`. */
export function allDots(panels: Doubles, rows: i32, columns: i32, weights: Doubles, dots: Doubles): void {
  for (let first = 0; first < rows; first += PANEL)
    inline.always(panelDots(panels.row(first, columns), columns, weights, dots.from(first)));
}

/** `panelDots` for two panels at once. Eight sums keep the processor busy where four would wait on each other. */
export function twoPanelDots(upper: Doubles, lower: Doubles, columns: i32, weights: Doubles, dots: Doubles): void {
  let a = f64x2.splat(0),
    b = a,
    c = a,
    d = a,
    e = a,
    f = a,
    g = a,
    h = a;
  for (let j = 0; j < columns; j++, upper = upper.from(PANEL), lower = lower.from(PANEL)) {
    const weight = weights.splat(j);
    a = addProduct(a, weight, upper.lanes(0, 0));
    b = addProduct(b, weight, upper.lanes(0, 1));
    c = addProduct(c, weight, upper.lanes(0, 2));
    d = addProduct(d, weight, upper.lanes(0, 3));
    e = addProduct(e, weight, lower.lanes(0, 0));
    f = addProduct(f, weight, lower.lanes(0, 1));
    g = addProduct(g, weight, lower.lanes(0, 2));
    h = addProduct(h, weight, lower.lanes(0, 3));
  }
  setPanelColumn(dots, a, b, c, d);
  setPanelColumn(dots.from(PANEL), e, f, g, h);
}

/** The dot product of each row of a panel with the same row of another. */
export function rowDots(panel: Doubles, columns: i32, other: Doubles, dots: Doubles): void {
  let a = f64x2.splat(0);
  let b = a;
  let c = a;
  let d = a;
  for (let j = 0; j < columns; j++, panel = panel.from(PANEL), other = other.from(PANEL)) {
    a = addProduct(a, other.lanes(0, 0), panel.lanes(0, 0));
    b = addProduct(b, other.lanes(0, 1), panel.lanes(0, 1));
    c = addProduct(c, other.lanes(0, 2), panel.lanes(0, 2));
    d = addProduct(d, other.lanes(0, 3), panel.lanes(0, 3));
  }
  setPanelColumn(dots, a, b, c, d);
}

/** Adds Σ weight · value over a panel's rows to each column's sum, which is kept in two lanes. */
export function addPanelSums(panel: Doubles, columns: i32, weights: Doubles, sums: Doubles): void {
  const a = weights.lanes(0, 0);
  const b = weights.lanes(0, 1);
  const c = weights.lanes(0, 2);
  const d = weights.lanes(0, 3);
  for (let j = 0; j < columns; j++, panel = panel.from(PANEL), sums = sums.from(2)) {
    const left = addProduct(f64x2.mul(a, panel.lanes(0, 0)), b, panel.lanes(0, 1));
    const right = addProduct(f64x2.mul(c, panel.lanes(0, 2)), d, panel.lanes(0, 3));
    sums.setLanes(0, f64x2.add(sums.lanes(0), f64x2.add(left, right)));
  }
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

export function setPanelColumn(column: Doubles, a: v128, b: v128, c: v128, d: v128): void {
  column.setLanes(0, a, 0);
  column.setLanes(0, b, 1);
  column.setLanes(0, c, 2);
  column.setLanes(0, d, 3);
}
