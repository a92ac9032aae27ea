// The depths of curves, straight from their definitions.
const count = (items, test) => items.filter(test).length;
const pairsOf = (rows) => rows.flatMap((a, i) => rows.slice(i + 1).map((b) => [a, b]));
const isBetween = (value, a, b) => Math.min(a, b) <= value && value <= Math.max(a, b);

export function weightedMean(values, weights = values.map(() => 1)) {
  return values.reduce((sum, value, t) => sum + value * weights[t], 0) / weights.reduce((a, b) => a + b);
}

export function band(curve, data) {
  const pairs = pairsOf(data);
  return count(pairs, ([a, b]) => curve.every((value, t) => isBetween(value, a[t], b[t]))) / pairs.length;
}

export function modifiedBand(curve, data, weights) {
  const pairs = pairsOf(data);
  const shares = curve.map((value, t) => count(pairs, ([a, b]) => isBetween(value, a[t], b[t])) / pairs.length);
  return weightedMean(shares, weights);
}

export function integrated(curve, data, weights) {
  const least = (value, t) =>
    Math.min(
      count(data, (row) => row[t] <= value),
      count(data, (row) => row[t] >= value),
    );
  return weightedMean(curve.map(least), weights) / data.length;
}

function sortedMidRanks(curve, data) {
  const ranks = curve.map((value, t) => {
    const rank = count(data, (row) => row[t] < value) + (count(data, (row) => row[t] === value) + 1) / 2;
    return Math.min(rank, data.length + 1 - rank);
  });
  return ranks.sort((a, b) => a - b);
}

export function extremal(curve, data) {
  const own = sortedMidRanks(curve, data);
  const orders = data.map(
    (row) =>
      sortedMidRanks(row, data)
        .map((rank, t) => rank - own[t])
        .find(Boolean) ?? 0,
  );
  const tied = count(orders, (order) => order === 0);
  return (count(orders, (order) => order < 0) + (tied > 0 ? (tied + 1) / 2 : 0)) / data.length;
}
