import { mean } from "./data.js";

const cellwise = (change) => () => (rows) => rows.map((row) => Array.from(row, change));

function zScores(data) {
  const columns = data[0].map((_, j) => data.map((row) => row[j]));
  const centers = columns.map(mean);
  const deviations = columns.map((column, j) => Math.sqrt(mean(column.map((value) => (value - centers[j]) ** 2))) || 1);
  return cellwise((value, j) => (value - centers[j]) / deviations[j])();
}

/** Changes of units in double precision. Each takes the data and gives the map to apply to data and points alike. */
export const unitChanges = {
  "as typed": cellwise((value) => value),
  "times 1e-9": cellwise((value) => value * 1e-9),
  "one column times 1e9": cellwise((value, j) => (j === 0 ? value * 1e9 : value)),
  "plus 1e6": cellwise((value) => value + 1e6),
  "z-scored": zScores,
  "plus 100, z-scored"(data) {
    const shift = cellwise((value) => value + 100)();
    const standardize = zScores(shift(data));
    return (rows) => standardize(shift(rows));
  },
};
