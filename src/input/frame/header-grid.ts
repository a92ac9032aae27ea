// Which of a frame's columns are the points of a curve, going by their names: "850", "t1", "2024-03-01", "08:30" or "Jan".
import { dateIn, numberIn } from "./cells.js";

export interface Position {
  name: string;
  form: "number" | "date" | "numbered" | "cyclic";
  /** The same for the names of one grid. */
  pattern: string;
  value: number;
}

const CLOCK = /^(\d\d?):(\d\d)(?::(\d\d))?$/;
const NUMBERED = /^(\D*?)(\d+(?:\.\d+)?)(\D*)$/;
const MONTHS = "january february march april may june july august september october november december".split(" ");
const WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split(" ");
/** As in "Jan" and "Mon". */
const SHORTEST_ABBREVIATION = 3;

/** Where a name or a cell puts a point on a curve. A month is 1 to 12, a weekday 1 to 7, and a time of day is in hours. */
export function positionOf(name: string): Position | undefined {
  const text = name.trim().normalize("NFKC");
  const number = numberIn(text.replace(",", "."));
  if (Number.isFinite(number)) return { name, form: "number", pattern: "number", value: number };
  if (!Number.isNaN(dateIn(text))) return { name, form: "date", pattern: "date", value: dateIn(text) };
  const [, hours, minutes, seconds = 0] = CLOCK.exec(text) ?? [];
  if (hours) return { name, form: "cyclic", pattern: "clock", value: +hours + +minutes / 60 + +seconds / 3600 };
  for (const cycle of text.length < SHORTEST_ABBREVIATION ? [] : [MONTHS, WEEKDAYS]) {
    const value = cycle.findIndex((whole) => whole.startsWith(text.toLowerCase())) + 1;
    if (value > 0) return { name, form: "cyclic", pattern: cycle[0], value };
  }
  const [, before, digits, after] = NUMBERED.exec(text) ?? [];
  return digits ? { name, form: "numbered", pattern: `${before}0${after}`, value: Number(digits) } : undefined;
}

/** Whether numbers only rise or only fall. */
export function isMonotone(values: readonly number[]): boolean {
  const direction = Math.sign(values[1] - values[0]);
  return values.every((value, t) => t === 0 || direction * (value - values[t - 1]) > 0);
}

/** The largest set of two or more names of one form, in their order along the curve. It is empty if there is none. */
export function headerPositions(names: readonly string[]): Position[] {
  const byPattern = new Map<string, Position[]>();
  for (const position of names.map(positionOf)) {
    if (!position) continue;
    if (!byPattern.has(position.pattern)) byPattern.set(position.pattern, []);
    byPattern.get(position.pattern)!.push(position);
  }
  const [largest = [], next = []] = [...byPattern.values()].sort((a, b) => b.length - a.length);
  // Sets of one size, as in x1, y1, x2, y2, are channels.
  if (largest.length < 2 || largest.length === next.length) return [];
  // An object lists "2" before "1.5", and a pivot "t10" before "t2". But a day or a year may start anywhere.
  const isInOrder = largest[0].form === "cyclic" || isMonotone(largest.map(({ value }) => value));
  return isInOrder ? largest : largest.sort((a, b) => a.value - b.value);
}
