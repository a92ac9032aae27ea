// From a frame to a sample with one column for each feature. Its cells are still raw: a gap is NaN, and a category is
// the index of its level. So rows can be dealt to folds and workers before anything is fitted to them.
import * as v from "valibot";
import { InputError, MOST_LISTED, show } from "../errors.js";
import { checkColumnCount, checkSize, LARGEST_VALUE, type Sample } from "../points.js";
import { type CategoryColumn, type Column, countGaps, type NumberColumn, readColumn } from "./column.js";
import type { FrameView } from "./frame.js";
import { headerPositions } from "./header-grid.js";
import { isNamedAsId, type LeftOutReason, reasonToLeaveOut } from "./left-out.js";
import { findModelNames, firstRepeated } from "./names.js";
import { mergeSpellings, spellingKey } from "./spellings.js";

/** A column that a model reads. */
export interface Feature {
  /** Its name in the frame. */
  name: string;
  /** Big integers, dates and numeric strings are numbers. Booleans and other strings are categories. */
  type: "number" | "category";
  /** A category's levels, sorted. */
  levels?: string[];
}

/** A column that was not used. */
export interface LeftOut {
  /** Its name in the frame. */
  name: string;
  /** Why it says nothing of a new row. */
  reason: LeftOutReason;
}

/** What was taken from a frame. */
export interface FrameSummary {
  /** The columns that are used. */
  features: readonly Feature[];
  /** The columns that were not asked for and are not used. */
  leftOut: readonly LeftOut[];
  /** For each feature, the number of gaps. */
  gaps: readonly number[];
  /** The number of rows that could not be used: those without a label or, where complete rows are needed, with a gap. */
  skippedRows: number;
}

export interface FrameOrigin extends FrameSummary {
  /** If any were skipped, the frame's index of each row that is left. */
  keptRows?: Int32Array;
}

/** The raw cell for a level that a model has not seen. */
export const UNSEEN_LEVEL = -1;

/** Which of a frame's columns to use, and how. */
export interface FrameOptions {
  /** The columns to use. By default they are all but ids, dates, free text and empty columns. */
  features?: readonly string[];
  /** Columns to take as categories although they hold numbers, such as postal codes. */
  categories?: readonly string[];
}

const NAMES = 'a list of column names, such as ["width", "height"]';
const names = v.optional(v.array(v.string(NAMES), NAMES));
export const frameOptions = v.strictObject({ features: names, categories: names });

/** What the features are for. */
export interface Purpose {
  /** Columns that have another role, such as the label, by their names in the frame. */
  reserved?: readonly string[];
  /** Depths, outliers, clusters and tests have no use for categories. */
  numbersOnly?: boolean;
  /** Only complete rows can be used, so a column that is mostly gaps would cost most of them. */
  needsCompleteRows?: boolean;
  /** A row is a curve: the columns on its grid are all used, in their order along it, and no others. */
  curves?: boolean;
  /** Each row's class, or −1, so that a copy of the label can be left out. */
  labels?: Int32Array;
}

export interface ChosenColumns {
  columns: Column[];
  leftOut: LeftOut[];
}

export function chooseColumns(view: FrameView, options: FrameOptions, purpose: Purpose): ChosenColumns {
  const categories = new Set(options.categories?.map((name) => view.find(name)));
  function read(name: string): Column {
    const column = view.column(name, categories.has(name) ? "category" : undefined);
    return column.type === "category" ? mergeSpellings(column) : column;
  }
  const chosen = options.features
    ? { columns: listedNames(view, options.features, purpose).map(read), leftOut: [] }
    : usableColumns(view, read, purpose);
  checkColumnCount(chosen.columns.length, view.subject);
  for (const column of chosen.columns) {
    if (column.type === "number" || !(purpose.numbersOnly || column.isNested)) continue;
    const content = column.isNested ? "lists or objects" : `text, such as ${show(column.levels[0])}`;
    throw new InputError(
      view.subject,
      `column ${show(column.name)} holds ${content}, where numbers are needed. Leave it out.`,
    );
  }
  return chosen;
}

function listedNames(view: FrameView, features: readonly string[], { reserved = [] }: Purpose): string[] {
  const found = features.map((name) => view.find(name));
  const taken = found.find((name) => reserved.includes(name)) ?? firstRepeated(found);
  if (taken === undefined) return found;
  const fault = reserved.includes(taken) ? "has another role, such as the label" : "is listed twice";
  throw new InputError(view.subject, `column ${show(taken)} ${fault}. Take it out of the columns to use.`);
}

function usableColumns(view: FrameView, read: (name: string) => Column, purpose: Purpose): ChosenColumns {
  let chosen: ChosenColumns = { columns: [], leftOut: [] };
  for (const name of view.names) {
    if (purpose.reserved?.includes(name)) continue;
    // Reading a column of distinct words costs more than all the numbers beside it.
    if (isNamedAsId(name)) {
      chosen.leftOut.push({ name, reason: "an id" });
      continue;
    }
    const column = read(name);
    let reason = reasonToLeaveOut(column, view.rows, purpose.labels);
    if (column.type === "category" && (reason === "an id" || reason === "free text")) checkNotAmounts(view, column);
    if (purpose.numbersOnly && column.type === "category") reason ??= "a category";
    if (purpose.needsCompleteRows && 2 * countGaps(column) > view.rows) reason ??= "mostly empty";
    if (reason) chosen.leftOut.push({ name, reason });
    else chosen.columns.push(column);
  }
  if (purpose.curves) chosen = curveColumns(view, chosen);
  if (chosen.columns.length > 0) return chosen;
  const reasons = chosen.leftOut.slice(0, MOST_LISTED).map(({ name, reason }) => `${show(name)} is ${reason}`);
  throw new InputError(
    view.subject,
    `no column is left to use${reasons.length > 0 ? `: ${reasons.join(", ")}` : ""}. Add a column of measurements, or ${view.advice("").leaveOut}.`,
  );
}

/**
 * Of the columns that a table would use, those of a curve. If most have names of one form, all with that form are the
 * curve, also one that counts the rows or holds a stray word. Otherwise it runs from the first column to the last.
 */
function curveColumns(view: FrameView, { columns, leftOut }: ChosenColumns): ChosenColumns {
  const used = new Map(columns.map((column) => [column.name, column]));
  const reasons = new Map(leftOut.map(({ name, reason }) => [name, reason]));
  const names = view.names.filter((name) => used.has(name) || reasons.has(name));
  const named = new Set(headerPositions(names).map(({ name }) => name));
  const isNamed = named.size > columns.filter(({ name }) => !named.has(name)).length;
  const span = names.slice(names.indexOf(columns[0]?.name), names.indexOf(columns.at(-1)?.name ?? "") + 1);
  const isMeasured = (name: string): boolean => used.has(name) || view.column(name).type === "number";
  const curve = new Set(
    (isNamed ? [...named] : span.filter(isMeasured)).filter((name) => !reasons.get(name)?.endsWith("empty")),
  );
  return {
    columns: [...curve].map((name) => used.get(name) ?? view.column(name, "number")),
    leftOut: names
      .filter((name) => !curve.has(name))
      .map((name) => ({ name, reason: reasons.get(name) ?? "not part of the curves" })),
  };
}

/** A number with a currency, a unit or separators: "$5", "12 kg", "1,234.5". */
const AMOUNT = /^[-+−]?\p{Sc}? ?[-+−]?\d[\d.,']*( ?[%\p{Sc}]| \p{L}{1,3})?$/u;

/** Such a column is a measurement that needs cleaning, and leaving it out would lose it. */
function checkNotAmounts(view: FrameView, { name, levels, codes }: CategoryColumn): void {
  if (!levels.every((level) => AMOUNT.test(level)) || levels.every((level) => /^\d+$/.test(level))) return;
  const row = codes.findIndex((code) => code >= 0 && !/^[\d.]+$/.test(levels[code]));
  throw new InputError(
    view.subject,
    `${view.place(row)}, column ${show(name)} is ${show(levels[codes[row]])}, not a plain number. Remove the units and separators from that column, or ${view.advice(name).leaveOut}.`,
  );
}

export function featureOf(column: Column): Feature {
  const { name, type } = column;
  return type === "number" ? { name, type } : { name, type, levels: column.levels.toSorted() };
}

/** The columns of a frame that stand for a model's features. */
export function findColumns(view: FrameView, features: readonly Feature[]): Column[] {
  const names = features.map(({ name }) => name);
  // A frame without rows need not say what columns it would have.
  if (view.rows + view.names.length === 0) return features.map(({ name, type }) => readColumn(name, [], type));
  return findModelNames(view, names).map((name, j) => view.column(name, features[j].type));
}

/** Rows are put together so many at a time, so that those of a wide table stay in the processor's cache. */
const GATHERED_ROWS = 256;

/** Puts the columns side by side, with each category's levels numbered as in its feature. */
export function gatherColumns(view: FrameView, columns: readonly Column[], features: readonly Feature[]): Sample {
  const { rows, subject } = view;
  checkSize(rows * columns.length, subject);
  const data = new Float64Array(rows * columns.length);
  const lists = columns.map((column, j) =>
    column.type === "number" ? checkedNumbers(view, column) : levelIndices(column, features[j].levels!),
  );
  const width = lists.length;
  for (let first = 0; first < rows; first += GATHERED_ROWS) {
    const end = Math.min(first + GATHERED_ROWS, rows);
    for (let j = 0; j < width; j++) {
      const values = lists[j];
      for (let i = first; i < end; i++) data[i * width + j] = values[i];
    }
  }
  return { data, rows, columns: columns.length, names: features.map(({ name }) => name), subject, mayHaveGaps: true };
}

function checkedNumbers(view: FrameView, { name, values, stray }: NumberColumn): Float64Array {
  const fault = (row: number, cell: unknown, problem: string): InputError =>
    new InputError(view.subject, `${view.place(row)}, column ${show(name)} is ${show(cell)}, ${problem}.`);
  if (stray) {
    const { asCategory } = view.advice(name);
    throw fault(
      stray.row,
      stray.cell,
      `not a number. Correct it or leave it empty; if the column is a category, ${asCategory} when fitting`,
    );
  }
  for (let i = 0; i < values.length; i++)
    if (Math.abs(values[i]) > LARGEST_VALUE)
      throw fault(i, values[i], `beyond ±${LARGEST_VALUE}. Leave it empty, or rescale the column`);
  return values;
}

/** Streams ask for the same levels in every block. */
const levelFinders = new WeakMap<readonly string[], (level: string) => number>();

/** Finds a level by its spelling or, failing that, as the only one that is spelt much like it. */
function levelFinder(levels: readonly string[]): (level: string) => number {
  const exact = new Map(levels.map((level, l) => [level, l]));
  const folded = new Map<string, number>();
  levels.forEach((level, l) => folded.set(spellingKey(level), folded.has(spellingKey(level)) ? UNSEEN_LEVEL : l));
  return (level) => exact.get(level) ?? folded.get(spellingKey(level)) ?? UNSEEN_LEVEL;
}

function levelIndices({ codes, levels }: CategoryColumn, known: readonly string[]): Float64Array {
  if (!levelFinders.has(known)) levelFinders.set(known, levelFinder(known));
  const indices = levels.map(levelFinders.get(known)!);
  const values = new Float64Array(codes.length);
  for (let i = 0; i < codes.length; i++) values[i] = codes[i] < 0 ? NaN : indices[codes[i]];
  return values;
}
