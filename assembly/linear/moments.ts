// The mean and the sums of squares and products, in two passes and O(n·d²).
import { allocate, mark, release, zeros } from "../core/arena";
import { addProduct, laneSum } from "../core/math";
import { Doubles } from "../core/span";
import { centerPanel, PANEL, panelAt, panelCount } from "./panels";

/** Rows per tile: enough to spread the cost of each pair of columns, few enough to stay in the cache. */
const TILE = 128;

/** Summing differences from the first row keeps a large offset out of the sum, and a constant column exact. */
export function columnMeans(data: Doubles, rows: i32, columns: i32, mean: Doubles): void {
  mean.clear(columns);
  for (let i = 1; i < rows; i++) {
    const row = data.row(i, columns);
    let j = 0;
    for (; j + 1 < columns; j += 2) mean.setLanes(j, f64x2.add(mean.lanes(j), f64x2.sub(row.lanes(j), data.lanes(j))));
    if (j < columns) mean[j] += row[j] - data[j];
  }
  for (let j = 0; j < columns; j++) mean[j] = data[j] + mean[j] / f64(rows);
}

/** Writes the mean, and the d × d matrix Σ (x − mean)(x − mean)ᵀ, which the caller divides as it needs. */
export function moments(data: Doubles, rows: i32, columns: i32, mean: Doubles, products: Doubles): void {
  const start = mark();
  const tile = allocate<f64>(columns, TILE);
  const sums = zeros<f64>(columns, columns);
  columnMeans(data, rows, columns, mean);
  for (let first = 0; first < rows; first += TILE) {
    const panels = panelCount(min(rows - first, TILE));
    for (let p = 0; p < panels; p++) {
      const row = first + p * PANEL;
      centerPanel(data.row(row, columns), rows - row, columns, mean, panelAt(tile, p, columns));
    }
    addTile(tile, panels, columns, sums);
  }
  for (let j = 0; j < columns; j++) {
    for (let k = 0; k < columns; k++) products[j * columns + k] = sums[max(j, k) * columns + min(j, k)];
  }
  release(start);
}

function addTile(tile: Doubles, panels: i32, columns: i32, sums: Doubles): void {
  for (let j = 0; j < columns; j++) {
    for (let k = 0; k <= j; k++) {
      let a = f64x2.splat(0);
      let b = a;
      let left = tile.row(j, PANEL);
      let right = tile.row(k, PANEL);
      for (let p = 0; p < panels; p++, left = panelAt(left, 1, columns), right = panelAt(right, 1, columns)) {
        a = f64x2.add(
          a,
          addProduct(f64x2.mul(left.lanes(0, 0), right.lanes(0, 0)), left.lanes(0, 1), right.lanes(0, 1)),
        );
        b = f64x2.add(
          b,
          addProduct(f64x2.mul(left.lanes(0, 2), right.lanes(0, 2)), left.lanes(0, 3), right.lanes(0, 3)),
        );
      }
      sums[j * columns + k] += laneSum(f64x2.add(a, b));
    }
  }
}
