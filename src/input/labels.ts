import { counted, InputError, show } from "./errors.js";
import { type List, readList } from "./lists.js";
import { type Points, readData, type Sample, takeRows } from "./points.js";

/** What a class may be called. Labels keep their value and their type: `1` and `"1"` are two classes. */
export type Label = string | number | boolean;

/**
 * A label for each row. A big integer, as in Arrow's Int64, is read as a number, or beyond 2⁵³ as the string of its
 * digits. Arrow's types allow a null, which is refused.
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

export function readTraining<Name extends Label>(x: Points, given: Labels<Name>): Training<Name> {
  const sample = readData(x, "x");
  const labels = readList(given, sample.rows, "labels", "label") as ArrayLike<Name | bigint>;
  const classes = distinctLabels(labels).sort(compareLabels);
  if (classes.length < 2)
    throw new InputError("labels", `every row is of class ${show(classes[0])}. Give rows of at least two classes.`);

  const places = new Map(classes.map((label, k) => [label, k]));
  const indices = new Int32Array(sample.rows);
  for (let i = 0; i < indices.length; i++) indices[i] = places.get(asLabel(labels[i]))!;
  return { sample, classes, labels: indices };
}

/** JSON has no big integers. One that a double could confuse with its neighbour becomes the string of its digits. */
export function asLabel<Value>(value: Value | bigint): Value {
  if (typeof value !== "bigint") return value;
  return (Number.isSafeInteger(Number(value)) ? Number(value) : String(value)) as Value;
}

function distinctLabels<Name extends Label>(labels: ArrayLike<Name | bigint>): Name[] {
  const seen = new Set<Name>();
  for (let i = 0; i < labels.length; i++) {
    const label = asLabel<Name>(labels[i]);
    if (seen.has(label)) continue;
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
