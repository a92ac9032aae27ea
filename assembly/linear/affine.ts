// The map x ↦ matrix · (x − center) of a fitted model, which is about as quick for a lone point as for one of many.
//
// In a batch the lanes follow the points. For a point alone they follow the matrix's rows, which are kept in panels
// too. Every sum runs in the same order either way, and so has the same bits.
import { allocate, create } from "../core/arena";
import { Doubles } from "../core/span";
import { newPanels, PANEL, panelAt, panelDots, panelledRows, twoPanelDots } from "./panels";
import { squaredDistances, transform } from "./transform";

@unmanaged
export class Affine {
  columns: i32 = 0;
  outputs: i32 = 0;
  center: Doubles;
  matrix: Doubles;
  panels: Doubles;
  /** Room for one point less the centre, and for its image. */
  offset: Doubles;
  image: Doubles;

  /** Sets `image`. Of a lower `triangular` matrix, the zeros are passed over. */
  apply(point: Doubles, triangular: bool): void {
    const columns = this.columns;
    const center = this.center;
    const offset = this.offset;
    for (let j = 0; j < columns; j++) offset[j] = point[j] - center[j];
    let k = 0;
    let panel = this.panels;
    for (; k + PANEL < this.outputs; k += 2 * PANEL, panel = panelAt(panel, 2, columns)) {
      twoPanelDots(
        panel,
        panelAt(panel, 1, columns),
        triangular ? min(k + 2 * PANEL, columns) : columns,
        offset,
        this.image.from(k),
      );
    }
    if (k < this.outputs) panelDots(panel, columns, offset, this.image.from(k));
  }
}

export function prepareAffine(center: Doubles, matrix: Doubles, outputs: i32, columns: i32): Affine {
  const map = create<Affine>();
  map.columns = columns;
  map.outputs = outputs;
  map.center = center;
  map.matrix = matrix;
  map.panels = newPanels(matrix, outputs, columns);
  map.offset = allocate<f64>(columns);
  map.image = allocate<f64>(outputs + PANEL);
  return map;
}

/** `out` may be `points` if the matrix is square. */
export function mapPoints(map: Affine, points: Doubles, count: i32, out: Doubles): void {
  const panelled = panelledRows(count);
  transform(points, panelled, map.columns, map.center, map.matrix, map.outputs, out);
  for (let i = panelled; i < count; i++) {
    map.apply(points.row(i, map.columns), false);
    out.row(i, map.outputs).copy(map.image, map.outputs);
  }
}

/** The squared lengths of the points' images, for a lower triangular matrix. */
export function mappedSquares(map: Affine, points: Doubles, count: i32, squares: Doubles): void {
  const panelled = panelledRows(count);
  const image = map.image;
  squaredDistances(points, panelled, map.columns, map.center, map.matrix, squares);
  for (let i = panelled; i < count; i++) {
    map.apply(points.row(i, map.columns), true);
    let square = 0.0;
    for (let k = 0; k < map.outputs; k++) square += image[k] * image[k];
    squares[i] = square;
  }
}
