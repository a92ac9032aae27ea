import { Matrix, solve } from "ml-matrix";

function project({ data, columns }, direction, steepness) {
  const heights = new Float64Array(data.length / columns);
  for (let i = 0; i < heights.length; i++) {
    for (let j = 0; j < columns; j++) heights[i] += steepness * direction[j] * data[i * columns + j];
  }
  return heights;
}

/** The smoothed U and its gradient on flat points. `sumPairs(a, b)` gives Σ σ(a − b), and each height's sum of σ′. */
const separationBy = (sumPairs) => (first, second, direction, steepness) => {
  const [a, b] = [first, second].map((rows) => project(rows, direction, steepness));
  const { sum, aSlopes, bSlopes } = sumPairs(a, b);
  const pairs = a.length * b.length;
  const [toFirst, toSecond] = [pull(first, aSlopes), pull(second, bSlopes)];
  return { value: sum / pairs, gradient: direction.map((_, j) => (steepness * (toFirst[j] - toSecond[j])) / pairs) };
};

function pull({ data, columns }, slopes) {
  const total = new Float64Array(columns);
  for (let i = 0; i < slopes.length; i++) {
    for (let j = 0; j < columns; j++) total[j] += slopes[i] * data[i * columns + j];
  }
  return total;
}

/** The textbook sum. */
export const byAllPairs = separationBy((a, b) => {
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
  return { sum, aSlopes, bSlopes };
});

/** The kernel's own algorithm (assembly/classify/surface/bins.ts), to show what WebAssembly adds to it. */
export const byBins = separationBy((a, b) => {
  const [aBins, bBins] = [a, b].map(findBins);
  const [{ sum, slopes: aSlopes }, { slopes: bSlopes }] = [gather(aBins, bBins), gather(bBins, aBins)];
  return { sum, aSlopes, bSlopes };
});

const POWERS = 14;
const WIDEST_GAP = 12;

/** For each gap between bins, the polynomial in u and v that matches σ(2·gap + u − v) at Chebyshev nodes. */
const tables = Array.from({ length: 2 * WIDEST_GAP + 1 }, (_, place) => {
  const gap = place - WIDEST_GAP;
  const size = POWERS - 2 * (Math.max(Math.abs(gap) - 1, 0) >> 1);
  const nodes = Array.from({ length: size }, (_, k) => Math.cos((Math.PI * (k + 0.5)) / size));
  const powers = new Matrix(nodes.map((node) => nodes.map((_, k) => node ** k)));
  const values = new Matrix(nodes.map((v) => nodes.map((u) => 1 / (1 + Math.exp(v - u - 2 * gap)))));
  return { size, cells: new Float64Array(solve(powers, solve(powers, values).transpose()).to1DArray()) };
});

function findBins(heights) {
  const byKey = new Map();
  const homes = new Int32Array(heights.length);
  const places = new Float64Array(heights.length);
  for (let i = 0; i < heights.length; i++) {
    const key = Math.floor(heights[i] / 2);
    let bin = byKey.get(key);
    if (bin === undefined) byKey.set(key, (bin = byKey.size));
    homes[i] = bin * POWERS;
    places[i] = heights[i] - 2 * key - 1;
  }
  const moments = new Float64Array(byKey.size * POWERS);
  for (let i = 0; i < heights.length; i++) {
    for (let k = 0, power = 1; k < POWERS; k++, power *= places[i]) moments[homes[i] + k] += power;
  }
  return { byKey, keys: Float64Array.from(byKey.keys()).sort(), homes, places, moments };
}

function gather(own, others) {
  const polynomials = new Float64Array(own.moments.length);
  let [sum, farBelow, nearest] = [0, 0, 0];
  for (const key of own.keys) {
    const row = own.byKey.get(key) * POWERS;
    for (let l = nearest; l < others.keys.length && others.keys[l] <= key + WIDEST_GAP; l++) {
      const from = others.byKey.get(others.keys[l]) * POWERS;
      if (key - others.keys[l] > WIDEST_GAP) {
        farBelow += others.moments[from];
        nearest++;
        continue;
      }
      const { size, cells } = tables[key - others.keys[l] + WIDEST_GAP];
      for (let k = 0; k < size; k++) {
        let coefficient = 0;
        for (let m = 0; m < size; m++) coefficient += cells[k * size + m] * others.moments[from + m];
        polynomials[row + k] += coefficient;
      }
    }
    polynomials[row] += farBelow;
    for (let k = 0; k < POWERS; k++) {
      sum += polynomials[row + k] * own.moments[row + k];
      polynomials[row + k] *= k;
    }
  }
  const { homes, places } = own;
  const slopes = new Float64Array(places.length);
  for (let i = 0; i < places.length; i++) {
    let slope = 0;
    for (let k = POWERS - 1; k > 0; k--) slope = slope * places[i] + polynomials[homes[i] + k];
    slopes[i] = slope;
  }
  return { sum, slopes };
}
