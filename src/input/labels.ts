import { counted, InputError, show } from "./errors.js";
import type { List } from "./lists.js";
import { type Sample, takeRows } from "./points.js";

/** What a class may be called. Labels keep their value and their type: `1` and `"1"` are two classes. */
export type Label = string | number | boolean;

/**
 * A label for each row. A big integer, as in Arrow's Int64, is read as a number, or beyond 2⁵³ as the string of its
 * digits. A null is refused beside points; beside a frame, its row is skipped.
 */
export type Labels<Name extends Label = Label> = List<Name | bigint | null>;

/** More distinct values than this are ids or measurements, and some methods fit every pair of classes. */
export const MOST_CLASSES = 1000;

/** Checked training data. */
export interface Training<Name extends Label = Label> {
  sample: Sample;
  /** Sorted: booleans, then numbers, then strings. */
  classes: Name[];
  /** Each row's index in `classes`. */
  labels: Int32Array;
}

/** The classes, and each row's index among them: −1 for a cell that `isGap` accepts. */
export function indexLabels<Name extends Label>(
  cells: ArrayLike<unknown>,
  isGap?: (cell: unknown) => boolean,
): Omit<Training<Name>, "sample"> {
  const classes = distinctLabels(cells as ArrayLike<Name>, isGap).sort(compareLabels);
  if (classes.length < 2) {
    const found = classes.length > 0 ? `every row is of class ${show(classes[0])}` : "no row has a label";
    throw new InputError("labels", `${found}. Give rows of at least two classes.`);
  }
  const places = new Map<unknown, number>(classes.map((label, k) => [label, k]));
  const labels = new Int32Array(cells.length);
  for (let i = 0; i < labels.length; i++) labels[i] = places.get(asLabel(cells[i])) ?? -1;
  return { classes, labels };
}

/** JSON has no big integers. One that a double could confuse with its neighbour becomes the string of its digits. */
export function asLabel<Value>(value: Value | bigint): Value {
  if (typeof value !== "bigint") return value;
  return (Number.isSafeInteger(Number(value)) ? Number(value) : String(value)) as Value;
}

function distinctLabels<Name extends Label>(
  labels: ArrayLike<Name | bigint>,
  isGap?: (cell: unknown) => boolean,
): Name[] {
  const seen = new Set<Name>();
  for (let i = 0; i < labels.length; i++) {
    const label = asLabel<Name>(labels[i]);
    if (seen.has(label) || isGap?.(label)) continue;
    if (typeof label !== "string" && typeof label !== "boolean" && !Number.isFinite(label)) {
      throw new InputError(
        "labels",
        `row ${i} is ${show(label)}. Give a string, a finite number or a boolean, or remove that row.`,
      );
    }
    if (seen.add(label).size > MOST_CLASSES) {
      throw new InputError(
        "labels",
        `there are more than ${counted(MOST_CLASSES, "class", "classes")}. Check that these are the labels, and not an id or a measurement.`,
      );
    }
  }
  return [...seen];
}

export function compareLabels(a: Label, b: Label): number {
  if (typeof a !== typeof b) return typeof a < typeof b ? -1 : 1;
  return Number(a > b) - Number(a < b);
}

/** The indices of each class's rows, in their order. */
export function rowsByClass({ classes, labels }: Training): Int32Array[] {
  const sizes = new Int32Array(classes.length);
  for (let i = 0; i < labels.length; i++) sizes[labels[i]]++;
  const rows = classes.map((_, k) => new Int32Array(sizes[k]));
  sizes.fill(0);
  for (let i = 0; i < labels.length; i++) rows[labels[i]][sizes[labels[i]]++] = i;
  return rows;
}

/** A copy of each class's rows, which messages will call by the class's name. */
export function splitByClass(training: Training): Sample[] {
  return rowsByClass(training).map((rows, k) => ({
    ...takeRows(training.sample, rows),
    subject: `class ${show(training.classes[k])}`,
  }));
}

/** The chosen rows, with the same classes: each class must keep at least one row. */
export function takeTraining<Name extends Label>(training: Training<Name>, rows: Int32Array): Training<Name> {
  const labels = new Int32Array(rows.length);
  for (let i = 0; i < rows.length; i++) labels[i] = training.labels[rows[i]];
  return { sample: takeRows(training.sample, rows), classes: training.classes, labels };
}
