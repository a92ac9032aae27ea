// The tables that users hold, behind one interface.
import { InputError, show } from "../errors.js";
import { type ArrowVector, indexed, isList, type List } from "../lists.js";
import { isDate, isMissing } from "./cells.js";
import { type Column, type ColumnType, readColumn } from "./column.js";
import { findName, firstRepeated } from "./names.js";

/** An Apache Arrow or flechette table. */
export interface ArrowTable {
  /** Lists the columns. */
  readonly schema: {
    /** One for each column, in order. */
    readonly fields: readonly {
      /** The column's name. */
      readonly name: string;
    }[];
  };
  /** Gives a column by its name. */
  getChild(name: never): unknown;
}

/** An arquero table. */
export interface ArqueroTable {
  /** Lists the columns. */
  columnNames(): string[];
  /** Gives a column by its name. */
  array(name: string): ArrayLike<unknown>;
}

/** A table with named columns, gaps and categories: an array of objects, an object of columns, or an Arrow table. */
export type Frame = readonly object[] | Readonly<Record<string, ArrayLike<unknown>>> | ArrowTable | ArqueroTable;

/** Enough rows to tell nearly any column from a list of labels, without reading all of it. */
const TELLING_ROWS = 16;

/** A frame's columns, each read when it is asked for. A reader of files can supply one in place of a frame. */
export abstract class FrameView {
  abstract readonly rows: number;
  abstract readonly names: readonly string[];

  /** `subject` is what messages call the frame. */
  constructor(readonly subject: string) {}

  /** The cells of one of `names`, as they were given. If only the first few are `wanted`, it may stop after those. */
  abstract cells(name: string, wanted?: number): ArrayLike<unknown>;

  column(name: string, type?: ColumnType): Column {
    return readColumn(name, this.cells(name), type);
  }

  /** The columns that have exactly these cells. */
  copiesOf(cells: ArrayLike<unknown>): string[] {
    const agrees = (name: string, wanted?: number): boolean =>
      Array.from(this.cells(name, wanted)).every((cell, i) => Object.is(cell, cells[i]));
    return this.names.filter((name) => agrees(name, TELLING_ROWS) && agrees(name));
  }

  lacksLabel(cell: unknown): boolean {
    return isMissing(cell);
  }

  /** A row as a message names it. */
  place(row: number): string {
    return `row ${row}`;
  }

  /** What a message advises for using only some columns, and for taking a column as a category. */
  advice(name: string): { leaveOut: string; asCategory: string } {
    return { leaveOut: "list the columns to use in features", asCategory: `pass categories: [${show(name)}]` };
  }

  /** The frame's own spelling of a name. */
  find(name: string): string {
    return findName(this, name);
  }
}

/** Type ids in the Arrow format. Their values come as milliseconds. */
const ARROW_DATE = 8;
const ARROW_TIMESTAMP = 10;

/** A frame as the user gave it. */
class GivenFrame extends FrameView {
  readonly rows: number;
  readonly names: readonly string[];

  constructor(
    private readonly frame: Frame,
    subject: string,
  ) {
    super(subject);
    const names = (this.names = namesOf(frame, subject));
    const twice = isArrow(frame) ? firstRepeated(names) : undefined;
    if (twice !== undefined) throw new InputError(subject, `two columns are called ${show(twice)}. Rename one.`);
    this.rows = Array.isArray(frame) ? frame.length : names.length > 0 ? this.list(names[0]).length : 0;
  }

  private list(name: string): List<unknown> {
    const list = lookUpColumn(this.frame, name);
    if (isList(list)) return list;
    throw new InputError(this.subject, `column ${show(name)} is ${show(list)}. Give a list for every column.`);
  }

  cells(name: string, wanted?: number): ArrayLike<unknown> {
    if (Array.isArray(this.frame)) return cellsInRows(wanted ? this.frame.slice(0, wanted) : this.frame, name);
    const list = checkLength(this.list(name), name, this);
    return indexed((wanted && (list as Partial<unknown[]>).slice?.(0, wanted)) || list);
  }

  /** Whether Arrow says that a column's numbers are dates. */
  isDated(name: string): boolean {
    const typeId = isArrow(this.frame) && (this.list(name) as Partial<ArrowVector>).type?.typeId;
    return typeId === ARROW_DATE || typeId === ARROW_TIMESTAMP;
  }

  override column(name: string, type?: ColumnType): Column {
    const column = super.column(name, type);
    return !type && column.type === "number" && this.isDated(name) ? { ...column, holdsDates: true } : column;
  }
}

/** What a frame has under exactly this name. It should be a list. */
export function lookUpColumn(frame: Frame, name: string): unknown {
  if (Array.isArray(frame)) return cellsInRows(frame as Record<string, unknown>[], name);
  if (frame instanceof Map) return frame.get(name);
  if (isArquero(frame)) return frame.array(name);
  return isArrow(frame) ? frame.getChild(name as never) : (frame as Record<string, unknown>)[name];
}

function cellsInRows(rows: readonly (Record<string, unknown> | undefined)[], name: string): unknown[] {
  // A row that lacks a column called "constructor" would give the one that all objects inherit.
  const isInherited = name in Object.prototype;
  return rows.map((row) => (isInherited && !Object.hasOwn(Object(row) as object, name) ? undefined : row?.[name]));
}

export function checkLength(
  list: List<unknown>,
  name: string,
  { subject, names, rows }: Pick<FrameView, "subject" | "names" | "rows">,
): List<unknown> {
  if (list.length === rows) return list;
  throw new InputError(
    subject,
    `column ${show(name)} has ${list.length} rows, but ${show(names[0])} has ${rows}. Give columns of one length.`,
  );
}

function namesOf(frame: Frame, subject: string): readonly string[] {
  // d3.csvParse lists the columns, as `COLUMN_ORDER` does.
  if (Array.isArray(frame)) return inOrder(keysOfRows(frame, subject), (frame as { columns?: unknown }).columns);
  if (frame instanceof Map) return [...frame.keys()] as string[];
  if (isArquero(frame)) return frame.columnNames();
  if (isArrow(frame)) return frame.schema.fields.map(({ name }) => name);
  return inOrder(Object.keys(frame), (frame as Record<symbol, unknown>)[COLUMN_ORDER]);
}

function keysOfRows(rows: readonly unknown[], subject: string): string[] {
  const names: string[] = [];
  const seen = new Set<string>();
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    if (typeof row !== "object" || row === null)
      throw new InputError(subject, `row ${i} is ${show(row)}. Give an object for every row.`);
    // Most rows have the keys of the first, in its order, and need no search.
    let place = 0;
    for (const name in row)
      if (name !== names[place++] && Object.hasOwn(row, name) && seen.size < seen.add(name).size) names.push(name);
  }
  return names;
}

/** On an object of columns, lists them in order. An object's own order would put names such as "2024" first. */
export const COLUMN_ORDER = Symbol.for("datadepth.columns");

/** Those of `names` that `order` lists come first, in its order. */
function inOrder(names: readonly string[], order: unknown): readonly string[] {
  if (!Array.isArray(order)) return names;
  const present = new Set(names);
  return [...new Set([...(order as string[]).filter((name) => present.has(name)), ...names])];
}

/** Tells a frame from `Points`, whose rows are lists or which are `{ data, columns }`. An empty array is not one. */
export function isFrame(value: unknown): value is Frame | FrameView {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return false;
  if (Array.isArray(value)) {
    const first: unknown = value[0];
    return typeof first === "object" && first !== null && !Array.isArray(first) && !(isList(first) && 0 in first);
  }
  if (value instanceof FrameView || value instanceof Map || isArrow(value) || isArquero(value)) return true;
  const members = Object.values(value);
  return (
    members.some(isList) && !("data" in value && ("columns" in value ? !isList(value.columns) : members.length === 1))
  );
}

const isArrow = (frame: object): frame is ArrowTable => typeof (frame as Partial<ArrowTable>).getChild === "function";
const isArquero = (frame: object): frame is ArqueroTable =>
  typeof (frame as Partial<ArqueroTable>).columnNames === "function";

export function viewFrame(frame: Frame | FrameView, subject: string): FrameView {
  return frame instanceof FrameView ? frame : new GivenFrame(frame, subject);
}

/** A copy that can be sent to a worker, and that reads as the frame does. A map keeps the order of its columns. */
export function copyFrame(frame: Frame, subject: string): Map<string, ArrayLike<unknown>> {
  const view = new GivenFrame(frame, subject);
  const copyCell = (cell: unknown): unknown => (isDate(cell) ? new Date(cell) : Object(cell) === cell ? {} : cell);
  const asDate = (time: unknown): Date => new Date(Number(time ?? NaN));
  function copyColumn(name: string): ArrayLike<unknown> {
    const cells = view.cells(name);
    if (ArrayBuffer.isView(cells)) return (cells as unknown as Float64Array).slice();
    return Array.from(cells).map(view.isDated(name) ? asDate : copyCell);
  }
  return new Map(view.names.map((name) => [name, copyColumn(name)]));
}
