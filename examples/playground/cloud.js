// A cloud is what the panels show: { data, labels, classes, axes, bounds }. `data` holds x and y for each point, and
// `labels` its index in `classes`. Edits make a new cloud, so work under way keeps the one that it started with.

export const COLORS = [
  "#4269d0",
  "#f08a24",
  "#2aa876",
  "#e0526f",
  "#a463f2",
  "#22a7c4",
  "#c9a400",
  "#ff8ab7",
  "#9c6b4e",
  "#858b99",
];

/** Steps of this size fall evenly, whatever the period of the rows. */
const GOLDEN = 0.6180339887498949;

const isNumber = (cell) => typeof cell === "number" && Math.abs(cell) <= 1e100;
const isGap = (cell) => cell === null || Number.isNaN(cell);

/** The columns that can be axes, and those that can be classes. */
export function columnRoles({ names, frame }) {
  const where = (test) => [...names.keys()].filter((j) => test(frame[names[j]]));
  const numeric = where((cells) => 2 * cells.filter(isNumber).length > cells.filter((cell) => !isGap(cell)).length);
  const categorical = where((cells) => {
    const seen = new Set();
    return cells.every((cell) => seen.add(cell).size <= COLORS.length) && seen.size > 1 && seen.size < cells.length;
  });
  if (numeric.length < 2) throw new Error("it has fewer than two columns of numbers. Write them like 1234.5.");
  return { numeric, categorical };
}

/** Leaves out the rows without a number in both columns. `label` is −1 for no classes. */
export function toCloud({ names, frame }, x, y, label) {
  const [xs, ys, cells] = [x, y, label].map((j) => frame[names[j]]);
  const usable = [...xs.keys()].filter((row) => isNumber(xs[row]) && isNumber(ys[row]));
  if (usable.length === 0) throw new Error("no row has a number in both columns. Choose other columns.");
  const nameOf = (row) => (label < 0 ? "all points" : isGap(cells[row]) ? "(blank)" : String(cells[row]));
  const classes = [...new Set(usable.map(nameOf))].sort();
  const data = new Float64Array(2 * usable.length);
  const labels = new Int32Array(usable.length);
  usable.forEach((row, i) => {
    data[2 * i] = xs[row];
    data[2 * i + 1] = ys[row];
    labels[i] = classes.indexOf(nameOf(row));
  });
  return { data, labels, classes, axes: [names[x], names[y]], bounds: [0, 1].map((j) => extent(data, j)) };
}

/** The range of a column with some room to spare, but not so wide that a heavy tail squeezes the rest to a dot. */
function extent(data, j) {
  const rows = data.length / 2;
  const size = Math.min(rows, 5000);
  const values = Float64Array.from(
    { length: size },
    (_, i) => data[2 * (size < rows ? Math.floor(((i * GOLDEN) % 1) * rows) : i) + j],
  ).sort();
  const at = (share) => values[Math.round(share * (size - 1))];
  const reach = 2 * (at(0.9) - at(0.1)) || Infinity;
  const [low, high] = [Math.max(at(0), at(0.1) - reach), Math.min(at(1), at(0.9) + reach)];
  const spare = 0.08 * (high - low || Math.abs(low) || 1);
  return [low - spare, high + spare];
}

/** The points that pass a test of their index, as the library takes them, with their classes' names. */
export function subset({ data, labels, classes }, test) {
  const kept = new Float64Array(data.length);
  const names = [];
  for (let i = 0; i < labels.length; i++) {
    if (!test(i)) continue;
    kept[2 * names.length] = data[2 * i];
    kept[2 * names.length + 1] = data[2 * i + 1];
    names.push(classes[labels[i]]);
  }
  return { points: { data: kept.slice(0, 2 * names.length), columns: 2 }, names };
}

/** The classes that have points. */
export function groups(cloud) {
  const all = cloud.classes.map((_, label) => ({ label, ...subset(cloud, (i) => cloud.labels[i] === label) }));
  return all.filter(({ names }) => names.length > 0);
}

export function withMoved(cloud, i, point) {
  const data = cloud.data.slice();
  data.set(point, 2 * i);
  return { ...cloud, data };
}

export function withAdded(cloud, coordinates, label) {
  const data = new Float64Array(cloud.data.length + coordinates.length);
  const labels = new Int32Array(data.length / 2).fill(label);
  data.set(cloud.data);
  data.set(coordinates, cloud.data.length);
  labels.set(cloud.labels);
  return { ...cloud, data, labels };
}

export function withRemoved(cloud, i) {
  const data = cloud.data
    .slice()
    .copyWithin(2 * i, 2 * i + 2)
    .subarray(0, -2);
  return {
    ...cloud,
    data,
    labels: cloud.labels
      .slice()
      .copyWithin(i, i + 1)
      .subarray(0, -1),
  };
}
