// The tables that users hold, behind one interface.
import { InputError, listed, show } from "../errors.js";
import { indexed, isList, type List } from "../lists.js";
import { isDate, isMissing, nameKey } from "./cells.js";
import { type Column, type ColumnType, readColumn } from "./column.js";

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

/** A frame's columns, each read when it is asked for. A reader of files can supply one in place of a frame. */
export abstract class FrameView {
  abstract readonly rows: number;
  abstract readonly names: readonly string[];

  /** `subject` is what messages call the frame. */
  constructor(readonly subject: string) {}

  /** The cells of one of `names`, as they were given. */
  abstract cells(name: string): ArrayLike<unknown>;

  column(name: string, type?: ColumnType): Column {
    return readColumn(name, this.cells(name), type);
  }

  /** Whether a column has exactly these cells. */
  holds(name: string, cells: ArrayLike<unknown>): boolean {
    const own = this.cells(name);
    for (let i = 0; i < this.rows; i++) if (!Object.is(own[i], cells[i])) return false;
    return true;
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

  /** The frame's own spelling of a name: the same, or else the only one that differs in letter case or spaces alone. */
  find(name: string, remedy = "Check the spelling."): string {
    const key = nameKey(name);
    const found = this.names.includes(name) ? [name] : this.names.filter((other) => nameKey(other) === key);
    if (found.length === 1 || this.names.length + this.rows === 0) return found[0] ?? name;
    throw new InputError(this.subject, `there is no column ${show(name)}, only ${listed(this.names)}. ${remedy}`);
  }
}

class ObjectRows extends FrameView {
  readonly rows: number;
  readonly names: readonly string[];

  constructor(
    private readonly objects: readonly Record<string, unknown>[],
    subject: string,
  ) {
    super(subject);
    // d3.csvParse lists the columns. An object's own order would put names such as "2024" first.
    const { columns } = objects as { columns?: unknown };
    const names = new Set<string>();
    for (const [i, row] of objects.entries()) {
      if (typeof row !== "object" || row === null)
        throw new InputError(subject, `row ${i} is ${show(row)}. Give an object for every row.`);
      for (const name of Object.keys(row)) names.add(name);
    }
    this.names = inOrder([...names], columns);
    this.rows = objects.length;
  }

  cells(name: string): unknown[] {
    return this.objects.map((row) => (Object.hasOwn(row, name) ? row[name] : undefined));
  }
}

/** Type ids in the Arrow format. Their values come as milliseconds. */
const ARROW_DATE = 8;
const ARROW_TIMESTAMP = 10;

class ListColumns extends FrameView {
  readonly rows: number;

  constructor(
    readonly names: readonly string[],
    private readonly lookUp: (name: string) => unknown,
    subject: string,
  ) {
    super(subject);
    const twice = names.find((name, j) => names.indexOf(name) < j);
    if (twice !== undefined) throw new InputError(subject, `two columns are called ${show(twice)}. Rename one.`);
    this.rows = names.length > 0 ? this.list(names[0]).length : 0;
  }

  private list(name: string): List<unknown> & { type?: { typeId?: number } } {
    const list = this.lookUp(name);
    if (isList(list)) return list;
    throw new InputError(this.subject, `column ${show(name)} is ${show(list)}. Give a list for every column.`);
  }

  cells(name: string): ArrayLike<unknown> {
    const list = this.names.length > 0 ? this.list(name) : [];
    if (list.length === this.rows) return indexed(list);
    throw new InputError(
      this.subject,
      `column ${show(name)} has ${list.length} rows, but ${show(this.names[0])} has ${this.rows}. Give columns of one length.`,
    );
  }

  override column(name: string, type?: ColumnType): Column {
    const column = super.column(name, type);
    const typeId = this.rows > 0 ? this.list(name).type?.typeId : undefined;
    const holdsDates = column.type === "number" && (typeId === ARROW_DATE || typeId === ARROW_TIMESTAMP);
    return holdsDates ? { ...column, holdsDates } : column;
  }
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
  if (frame instanceof FrameView) return frame;
  if (Array.isArray(frame)) return new ObjectRows(frame as Record<string, unknown>[], subject);
  if (frame instanceof Map) return new ListColumns([...frame.keys()] as string[], (name) => frame.get(name), subject);
  if (isArquero(frame)) return new ListColumns(frame.columnNames(), (name) => frame.array(name), subject);
  if (isArrow(frame)) {
    const names = frame.schema.fields.map(({ name }) => name);
    return new ListColumns(names, (name) => frame.getChild(name as never), subject);
  }
  const columns = frame as Record<string | symbol, unknown>;
  return new ListColumns(inOrder(Object.keys(columns), columns[COLUMN_ORDER]), (name) => columns[name], subject);
}

/** A copy that can be sent to a worker, and that reads as the frame does. A map keeps the order of its columns. */
export function copyFrame(frame: Frame | FrameView, subject: string): Map<string, ArrayLike<unknown>> {
  const view = viewFrame(frame, subject);
  const copyCell = (cell: unknown): unknown => (isDate(cell) ? new Date(cell) : Object(cell) === cell ? {} : cell);
  function copyColumn(name: string): ArrayLike<unknown> {
    const column = view.column(name);
    if (column.type === "number" && column.holdsDates && !column.stray)
      return Array.from(column.values, (time) => new Date(time));
    const cells = view.cells(name);
    return ArrayBuffer.isView(cells) ? (cells as unknown as Float64Array).slice() : Array.from(cells, copyCell);
  }
  return new Map(view.names.map((name) => [name, copyColumn(name)]));
}
