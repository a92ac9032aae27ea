// Mahalanobis distances of rows with gaps, in any number of columns.
//
// The columns are taken in blocks of `width`, each with a whitener of its own, so that wide data cost O(d · width) a
// row. A gap is filled with the value that brings the row nearest to the centre, which gives the distance in the columns
// that the row has. That is a least-squares problem in the whitener's columns, solved by Gram–Schmidt.
import { allocate, create, mark, release, zeros } from "../core/arena";
import { Sample } from "../core/sample";
import { Doubles } from "../core/span";
import { copyCells } from "../linear/subsets";
import { squaredDistances } from "../linear/transform";
import { addScaled, areFinite, dot } from "../linear/vector";

@unmanaged
export class Ellipsoid {
  columns: i32 = 0;
  width: i32 = 0;
  center: Doubles;
  /** The blocks' lower triangular whiteners, one after another. */
  whiteners: Doubles;

  /** The number of columns in the block that starts at column `first`. */
  sizeAt(first: i32): i32 {
    return min(this.width, this.columns - first);
  }

  whitenerAt(first: i32): Doubles {
    return this.whiteners.row(first, this.width);
  }

  /** Writes a block's cells, whitened. Gaps count as the centre. */
  whiten(first: i32, cells: Doubles, out: Doubles): void {
    const size = this.sizeAt(first);
    const whitener = this.whitenerAt(first);
    for (let j = 0; j < size; j++) out[j] = isNaN(cells[j]) ? 0 : cells[j] - this.center[first + j];
    for (let j = size - 1; j >= 0; j--) out[j] = dot(whitener.row(j, size), out, j + 1);
  }

  /** Writes the direction in which a block's column `j` moves a whitened row. */
  directionOf(first: i32, j: i32, out: Doubles): void {
    const size = this.sizeAt(first);
    const whitener = this.whitenerAt(first);
    for (let k = 0; k < size; k++) out[k] = whitener[k * size + j];
  }

  /** One over the variance of a column that the others in its block leave unexplained. */
  precisionOf(column: i32): f64 {
    const first = column - (column % this.width);
    const direction = allocate<f64>(this.width);
    this.directionOf(first, column - first, direction);
    return dot(direction, direction, this.sizeAt(first));
  }

  /** Fills the gaps among a block's cells, and returns their number. */
  fillGaps(first: i32, cells: Doubles): i32 {
    const start = mark();
    const size = this.sizeAt(first);
    const gaps = allocate<i32>(size);
    let count = 0;
    for (let j = 0; j < size; j++) if (isNaN(cells[j])) gaps[count++] = j;
    // Each vector is followed by how much of each gap's direction it holds. The last is the row.
    const length = size + count;
    const vectors = zeros<f64>(count + 1, length);
    const row = vectors.row(count, length);
    this.whiten(first, cells, row);
    for (let g = 0; g < count; g++) {
      this.directionOf(first, gaps[g], vectors.row(g, length));
      vectors[g * length + size + g] = 1;
    }
    for (let g = 0; g < count; g++)
      projectOut(vectors.row(g, length), vectors.row(g + 1, length), count - g, size, length);
    for (let g = 0; g < count; g++) cells[gaps[g]] = this.center[first + gaps[g]] + row[size + g];
    release(start);
    return count;
  }

  /**
   * Writes a block's cells of each row, with the gaps filled, and their squared distance. A gap adds the 1 that a cell
   * adds on average.
   */
  measureBlock(rows: Sample, first: i32, filled: Doubles, squares: Doubles): void {
    const start = mark();
    const count = rows.rows;
    const size = this.sizeAt(first);
    const gaps = zeros<i32>(count);
    copyCells(rows.data.from(first), rows.columns, count, size, filled, size);
    if (!areFinite(filled, count * size)) {
      for (let i = 0; i < count; i++) {
        if (!areFinite(filled.row(i, size), size)) gaps[i] = this.fillGaps(first, filled.row(i, size));
      }
    }
    squaredDistances(filled, count, size, this.center.from(first), this.whitenerAt(first), squares);
    for (let i = 0; i < count; i++) squares[i] += f64(gaps[i]);
    release(start);
  }

  /** Writes each row's squared distance. */
  measure(rows: Sample, squares: Doubles): void {
    const start = mark();
    const filled = allocate<f64>(rows.rows, this.width);
    const part = allocate<f64>(rows.rows);
    squares.clear(rows.rows);
    for (let first = 0; first < this.columns; first += this.width) {
      this.measureBlock(rows, first, filled, part);
      addScaled(squares, 1, part, rows.rows);
    }
    release(start);
  }
}

export function ellipsoidOf(columns: i32, width: i32, center: Doubles, whiteners: Doubles): Ellipsoid {
  const ellipsoid = create<Ellipsoid>();
  ellipsoid.columns = columns;
  ellipsoid.width = width;
  ellipsoid.center = center;
  ellipsoid.whiteners = whiteners;
  return ellipsoid;
}

/** Makes `count` vectors of `length` numbers orthogonal to `direction` in their first `size`. The rest ride along. */
export function projectOut(direction: Doubles, vectors: Doubles, count: i32, size: i32, length: i32): void {
  const square = dot(direction, direction, size);
  for (let k = 0; k < count && square > 0; k++) {
    const vector = vectors.row(k, length);
    addScaled(vector, -dot(vector, direction, size) / square, direction, length);
  }
}
