// A comparison in plain words.
import { show } from "../input/errors.js";
import { type ColumnChange, type Effect, SIGNIFICANCE } from "./columns.js";
import type { Comparison } from "./index.js";

/** A longer list would bury the columns that moved most. */
const MOST_LISTED = 5;

type Facts = Omit<Comparison, "findings">;

const nameOf = (column: string | number): string => (typeof column === "string" ? show(column) : `column ${column}`);
const rounded = (value: number, digits: number): string => String(Number(value.toPrecision(digits)));
const inWords = (words: readonly string[]): string =>
  [words.slice(0, -1).join(", "), words.at(-1)].filter(Boolean).join(" and ");

/** The groups with the highest and the lowest of some values. */
const extremes = (values: number[]): number[] => [Math.max, Math.min].map((pick) => values.indexOf(pick(...values)));

/** Two values, with as many digits as it takes to show their difference. */
function against(a: number, b: number): string {
  let digits = 3;
  while (digits < 15 && a !== b && Math.abs(Number(rounded(a, digits)) - a) > Math.abs(a - b) / 20) digits++;
  return `${rounded(a, digits)} against ${rounded(b, digits)}`;
}

export function describeComparison(facts: Facts): string[] {
  const p = `p = ${rounded(facts.pValue, 2)}`;
  if (facts.pValue > SIGNIFICANCE)
    return [`There is no clear difference between the groups (${p}). That does not prove them alike.`];

  const parts = (["location", "spread", "shape"] as const).filter((part) => facts[part].pValue <= SIGNIFICANCE);
  const details = [
    ...describeColumns(facts, "location"),
    // One column that widens changes the shape of the whole more than its spread.
    ...(parts.some((part) => part !== "location") ? describeColumns(facts, "spread") : []),
    ...(parts.includes("shape") ? describePair(facts) : []),
  ];
  return [
    `The groups differ${parts.length > 0 ? ` in ${inWords(parts)}` : ""} (${p}).`,
    ...(details.length > 0 ? details : ["No column stands out by itself: the difference is in how they combine."]),
  ];
}

function describeColumns({ columns, groups }: Facts, part: "location" | "spread"): string[] {
  const moved = columns.filter((column) => column[part].isClear).sort((a, b) => b[part].size - a[part].size);
  const describe = ({ column, medians, ranges }: ColumnChange, { chances }: Effect): string => {
    const [high, low] = extremes(chances);
    const [verb, measure, values] =
      part === "location" ? ["is higher", "median", medians] : ["varies more", "interquartile range", ranges];
    // On ratings and flags a column can move, and leave its quartiles where they were.
    const evidence =
      values[high] > values[low]
        ? `${measure} ${against(values[high], values[low])}`
        : `in ${Math.round(100 * chances[high])}% of pairs of rows, with ties as half`;
    return `${nameOf(column)} ${verb} in ${show(groups[high].label)} than in ${show(groups[low].label)}: ${evidence}.`;
  };
  const more = moved.length - MOST_LISTED;
  return [
    ...moved.slice(0, MOST_LISTED).map((column) => describe(column, column[part])),
    ...(more > 0 ? [`${more} more ${more > 1 ? "columns differ" : "column differs"} in ${part}.`] : []),
  ];
}

function describePair({ pair, groups }: Facts): string[] {
  if (!pair?.isClear) return [];
  const sides = extremes(pair.correlations).map(
    (g) => `${pair.correlations[g].toFixed(2)} in ${show(groups[g].label)}`,
  );
  return [`The correlation of ${inWords(pair.columns.map(nameOf))} is ${inWords(sides)}.`];
}
