function project({ data, columns }, direction, steepness) {
  const heights = new Float64Array(data.length / columns);
  for (let i = 0; i < heights.length; i++) {
    for (let j = 0; j < columns; j++) heights[i] += steepness * direction[j] * data[i * columns + j];
  }
  return heights;
}

/** The smoothed U and its gradient in plain JavaScript, pair by pair, on flat points. */
export function smoothedSeparation(first, second, direction, steepness) {
  const [a, b] = [first, second].map((rows) => project(rows, direction, steepness));
  const [aSlopes, bSlopes] = [a, b].map((heights) => new Float64Array(heights.length));
  let sum = 0;
  for (let i = 0; i < a.length; i++) {
    let rowSum = 0;
    let rowSlope = 0;
    for (let k = 0; k < b.length; k++) {
      const height = 1 / (1 + Math.exp(b[k] - a[i]));
      const slope = height * (1 - height);
      rowSum += height;
      rowSlope += slope;
      bSlopes[k] += slope;
    }
    sum += rowSum;
    aSlopes[i] = rowSlope;
  }
  const pairs = a.length * b.length;
  const pull = ({ data, columns }, slopes, j) =>
    slopes.reduce((total, slope, i) => total + slope * data[i * columns + j], 0);
  const gradient = direction.map((_, j) => (steepness * (pull(first, aSlopes, j) - pull(second, bSlopes, j))) / pairs);
  return { value: sum / pairs, gradient };
}
