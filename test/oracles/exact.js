// Depths by brute force, in exact arithmetic on rows of integers.

export function choose(n, k) {
  let result = 1;
  for (let i = 0; i < k; i++) result = (result * (n - i)) / (i + 1);
  return result;
}

export function* subsets(items, size, from = 0) {
  if (size === 0) return yield [];
  for (let i = from; i + size <= items.length; i++) {
    for (const rest of subsets(items, size - 1, i + 1)) yield [items[i], ...rest];
  }
}

export const dot = (a, b) => a.reduce((sum, value, j) => sum + value * b[j], 0n);
const isZero = (vector) => vector.every((value) => value === 0n);
export const offsets = (data, point) => data.map((row) => row.map((value, j) => BigInt(value) - BigInt(point[j])));

/** The vectors as seen along `pivot`, in one coordinate fewer. */
export function along(vectors, pivot) {
  const k = pivot.findIndex((value) => value !== 0n);
  return vectors.map((vector) => vector.map((value, j) => value * pivot[k] - pivot[j] * vector[k]).toSpliced(k, 1));
}

/** The side, −1, 0 or 1, of each vector to the hyperplane that `basis` spans; nothing if it spans less. */
export function sides(vectors, basis) {
  if (basis.length === 0) return vectors.map(([value]) => Number(value > 0n) - Number(value < 0n));
  if (isZero(basis[0])) return undefined;
  return sides(along(vectors, basis[0]), along(basis.slice(1), basis[0]));
}

/**
 * The fewest vectors in a closed halfspace through the origin. The best halfspace can be turned until vectors span its
 * boundary; tilting it back is the same problem, among the vectors on that boundary.
 */
export function fewestInHalfspace(vectors) {
  const apart = vectors.filter((vector) => !isZero(vector));
  let fewest = apart.length;
  if (apart.length > 0 && apart[0].length > 1) {
    for (const basis of subsets(apart, apart[0].length - 1)) {
      const signs = sides(apart, basis);
      if (!signs) continue;
      const strictly = Math.min(...[-1, 1].map((side) => signs.filter((sign) => sign === side).length));
      if (strictly < fewest)
        fewest = Math.min(fewest, strictly + fewestInHalfspace(inOwnSpan(apart.filter((_, i) => signs[i] === 0))));
    }
    const reduced = inOwnSpan(apart);
    if (reduced[0].length < apart[0].length) fewest = fewestInHalfspace(reduced);
  } else {
    const positive = apart.filter(([value]) => value > 0n).length;
    fewest = Math.min(positive, apart.length - positive);
  }
  return fewest + vectors.length - apart.length;
}

/** The same vectors in as many coordinates as their rank: their dot products with a basis chosen among them. */
function inOwnSpan(vectors) {
  const basis = [];
  for (let rest = vectors, i; (i = rest.findIndex((vector) => !isZero(vector))) >= 0; rest = along(rest, rest[i])) {
    basis.push(vectors[i]);
  }
  return vectors.map((vector) => basis.map((member) => dot(vector, member)));
}

export const halfspaceCount = (point, data) => fewestInHalfspace(offsets(data, point));

/** A closed hull holds the point exactly when every closed halfspace through the point holds one of its corners. */
export function simplicialCount(point, data) {
  let count = 0;
  for (const corners of subsets(offsets(data, point), point.length + 1))
    count += Number(fewestInHalfspace(corners) > 0);
  return count;
}

/** The share of the spanning sets of d rows whose hyperplane does not have the point strictly on its smaller side. */
export function majorityShare(point, data) {
  let [major, all] = [0, 0];
  for (const [anchor, ...others] of subsets(data, point.length)) {
    const signs = sides(offsets([point, ...data], anchor), offsets(others, anchor));
    if (!signs) continue;
    const [own, ...rest] = signs;
    all++;
    major += Number(own * rest.reduce((sum, sign) => sum + sign) >= 0);
  }
  return major / all;
}

/** The fewest observations to remove so that a hyperplane in x parts the positive residuals from the negative. */
export function regressionCount([intercept, ...slopes], x, y) {
  const signs = x.map((row, i) => Math.sign(y[i] - row.reduce((sum, value, j) => sum + slopes[j] * value, intercept)));
  return fewestInHalfspace(x.map((row, i) => [1, ...row].map((value) => BigInt(signs[i] * value))));
}
