/** Spatial depth in plain JavaScript, on flat points and without standardising. */
export function spatialDepth({ data: points }, { data, columns }) {
  const depths = new Float64Array(points.length / columns);
  const offset = new Float64Array(columns);
  const sum = new Float64Array(columns);
  for (let p = 0; p < depths.length; p++) {
    sum.fill(0);
    for (let row = 0; row < data.length; row += columns) {
      let square = 0;
      for (let j = 0; j < columns; j++) {
        const difference = data[row + j] - points[p * columns + j];
        offset[j] = difference;
        square += difference * difference;
      }
      if (square === 0) continue;
      const weight = 1 / Math.sqrt(square);
      for (let j = 0; j < columns; j++) sum[j] += offset[j] * weight;
    }
    let square = 0;
    for (let j = 0; j < columns; j++) square += sum[j] * sum[j];
    depths[p] = 1 - Math.sqrt(square) / (data.length / columns);
  }
  return depths;
}
