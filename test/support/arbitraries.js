import fc from "fast-check";
import { tenths } from "./data.js";
import { unitChanges } from "./units.js";

/** Integer rows on a small grid, where ties and repeats are the rule. */
export function gridRows(columns, { minLength = 1, maxLength = 12, reach = 3 } = {}) {
  const row = fc.array(fc.integer({ min: -reach, max: reach }), { minLength: columns, maxLength: columns });
  return fc.array(row, { minLength, maxLength, size: "max" });
}

/** Grid data, queries among and beside them, and `disguise`, which makes decimals of either and changes their units. */
export function gridProblem(columns, options) {
  const parts = [
    gridRows(columns, options),
    gridRows(columns, { maxLength: 3, reach: 1 }),
    fc.constantFrom(...Object.keys(unitChanges)),
  ];
  return fc.tuple(...parts).map(([data, others, units]) => {
    const change = unitChanges[units](tenths(data));
    return { data, points: [data[0], ...others], units, disguise: (rows) => change(tenths(rows)) };
  });
}
