// What each of a table's columns could be for: an axis, the classes, or the rows' ids.
import { InputError } from "datadepth";
import { namesRows } from "#datadepth/analysis/ids.js";
import { findLongColumns } from "#datadepth/analysis/long-curves.js";
import type { CategoryColumn, Column } from "#datadepth/input/frame/column.js";
import { reasonToLeaveOut } from "#datadepth/input/frame/left-out.js";
import type { TableView } from "#datadepth/table/view.js";
import type { Classes } from "../../picture/cloud.js";
import type { ColumnOutline, Outline } from "../report.js";
import type { Settings } from "../settings.js";

/** More colours than this make a legend that nobody can read. */
const MOST_CLASSES = 100;
/** Numbers with more distinct values are more likely a measurement than codes of classes. */
const MOST_CODES = 10;
const NAMED_AS_LABEL = /^(class|label|target|species|group|category|outcome|diagnosis)e?s?$/i;

interface Surveyed extends ColumnOutline {
  isText: boolean;
  isId: boolean;
  /** The number of distinct values, or Infinity for many. */
  levels: number;
  /** Most rows have a value in it, and it is no id or note. */
  isFilled: boolean;
}

function countLevels(column: Column): number {
  if (column.type === "category") return column.levels.length;
  const seen = new Set<number>();
  for (const value of column.values) if (!Number.isNaN(value) && seen.add(value).size > MOST_CLASSES) return Infinity;
  return seen.size;
}

function survey(view: TableView, name: string): Surveyed {
  let column: Column;
  try {
    column = view.column(name);
  } catch (error) {
    // Its numbers could be misread. The analysis says so, if it uses them.
    if (!(error instanceof InputError)) throw error;
    return { name, canLabel: false, isCoarse: false, isText: false, isId: false, levels: Infinity, isFilled: false };
  }
  const reason = reasonToLeaveOut(column, view.rows);
  const levels = countLevels(column);
  const isText = column.type === "category";
  const isPresent =
    column.type === "category" ? column.codes.filter((code) => code >= 0) : column.values.filter(Number.isFinite);
  return {
    name,
    values: column.type === "number" && reason !== "empty" ? column.values : undefined,
    canLabel: levels > 1 && levels <= MOST_CLASSES && levels < view.rows,
    holdsDates: column.type === "number" && column.holdsDates,
    isCoarse: levels <= MOST_CODES,
    isText,
    isId: namesRows(column, view.rows),
    levels,
    isFilled: !reason && 2 * isPresent.length > view.rows,
  };
}

const surveys = new WeakMap<TableView, Surveyed[]>();

function surveyOf(view: TableView): Surveyed[] {
  if (!surveys.has(view))
    surveys.set(
      view,
      view.table.names.map((name) => survey(view, name)),
    );
  return surveys.get(view)!;
}

/** The id, the time and the value of curves in long form, which cannot give the classes. */
function curveColumns(view: TableView, settings: Settings): string[] {
  try {
    return Object.values(findLongColumns(view, view.names, settings) ?? {});
  } catch (error) {
    // The analysis says what is unclear. Until then no column is withheld from it.
    if (error instanceof InputError) return [...view.names];
    throw error;
  }
}

/** Numbers are taken for classes only if their name says so, or the analysis cannot do without classes. */
export function labelOf(view: TableView, settings: Settings): string | undefined {
  const { label, analysis } = settings;
  if (label !== undefined) return label ?? undefined;
  const taken = analysis === "curves" ? curveColumns(view, settings) : [];
  const candidates = surveyOf(view).filter(
    ({ name, canLabel, isFilled }) => canLabel && isFilled && !taken.includes(name),
  );
  const needsLabel = analysis === "classifiers" || analysis === "groups";
  const found =
    candidates.find(({ name }) => NAMED_AS_LABEL.test(name)) ??
    candidates.findLast(({ isText, levels }) => isText && levels <= MOST_CODES) ??
    candidates.findLast(({ isText }) => isText) ??
    candidates.findLast(({ levels }) => needsLabel && levels <= MOST_CODES);
  return found?.name;
}

export const idColumnOf = (view: TableView): string | undefined => surveyOf(view).find(({ isId }) => isId)?.name;

function classesIn(view: TableView, column?: string): Classes {
  if (column === undefined) return { names: ["all rows"], labels: new Int32Array(view.rows) };
  const { levels, codes } = view.column(column, "category") as CategoryColumn;
  const names = levels.toSorted(new Intl.Collator("en", { numeric: true }).compare);
  const places = levels.map((level) => names.indexOf(level));
  return { column, names, labels: codes.map((code) => places[code] ?? -1) };
}

/** JSON may have all its rows on one line, and they are then counted. */
function placesOf(view: TableView): Pick<Outline, "lines" | "lineWord"> {
  const lines = Int32Array.from(view.lines);
  if (lines[0] === lines[1]) return { lines: lines.map((_, row) => row + 1), lineWord: "Row" };
  return { lines, lineWord: view.place(0).startsWith("line") ? "Line" : "Row" };
}

/** Until an analysis says otherwise, every column of numbers but the ids is taken to be used. */
export function outlineOf(view: TableView, label?: string): Outline {
  const columns = surveyOf(view);
  return {
    rows: view.rows,
    columns: columns.map(({ name, values, holdsDates, canLabel, isCoarse }) => ({
      name,
      values,
      holdsDates,
      canLabel,
      isCoarse,
    })),
    label,
    classes: classesIn(view, label),
    ...placesOf(view),
    used: columns.filter(({ name, values, isId }) => values && !isId && name !== label).map(({ name }) => name),
    leftOut: [],
  };
}
