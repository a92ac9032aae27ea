/** Mahalanobis depth in plain JavaScript, on flat points: a Cholesky factor, then forward substitution. */
export function mahalanobisDepth({ data: points }, { data, columns }) {
  const rows = data.length / columns;
  const mean = new Float64Array(columns);
  for (let row = 0; row < data.length; row += columns) {
    for (let j = 0; j < columns; j++) mean[j] += data[row + j];
  }
  for (let j = 0; j < columns; j++) mean[j] /= rows;

  const root = new Float64Array(columns * columns);
  const offset = new Float64Array(columns);
  for (let row = 0; row < data.length; row += columns) {
    for (let j = 0; j < columns; j++) {
      offset[j] = data[row + j] - mean[j];
      for (let k = 0; k <= j; k++) root[j * columns + k] += offset[j] * offset[k];
    }
  }
  for (let j = 0; j < columns; j++) {
    for (let k = 0; k <= j; k++) {
      let rest = root[j * columns + k] / (rows - 1);
      for (let i = 0; i < k; i++) rest -= root[j * columns + i] * root[k * columns + i];
      root[j * columns + k] = k === j ? Math.sqrt(rest) : rest / root[k * columns + k];
    }
  }

  const depths = new Float64Array(points.length / columns);
  for (let p = 0; p < depths.length; p++) {
    let square = 0;
    for (let j = 0; j < columns; j++) {
      let rest = points[p * columns + j] - mean[j];
      for (let k = 0; k < j; k++) rest -= root[j * columns + k] * offset[k];
      offset[j] = rest / root[j * columns + j];
      square += offset[j] * offset[j];
    }
    depths[p] = 1 / (1 + square);
  }
  return depths;
}
