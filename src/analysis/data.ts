// The table that an analysis fits on, held in memory.
import { counted, grouped, InputError, listed, show } from "../input/errors.js";
import { type Column, type ColumnType, countGaps } from "../input/frame/column.js";
import {
  chooseColumns,
  type ChosenColumns,
  type FrameOptions,
  type LeftOut,
  type Purpose,
} from "../input/frame/features.js";
import type { Frame } from "../input/frame/frame.js";
import type { Block } from "../table/format.js";
import type { Table } from "../table/table.js";
import { TableView } from "../table/view.js";
import { findColumn, findColumns } from "./columns.js";
import { type InputFlags, spell, UsageError } from "./flags.js";
import { type Classes, noteUnlabelled } from "./labels.js";
import { withoutInvalidRows } from "./skip.js";

/** What a command passes to the library: `fitDepth(data.frame, { ...options, ...data.options })`. */
export interface Data {
  /** It offers every column but the label and the others with a role, which `cells` and `column` still give. */
  frame: TableView & Frame;
  options: FrameOptions;
  /** The columns that the library will use. */
  columns: Column[];
  leftOut: LeftOut[];
  /** With `classes`, each row's class among them, or −1 for none. */
  indices: Int32Array;
  /** The names that the table has for the `roles`. */
  roles: Record<string, string | undefined>;
}

/** What a command wants of a table. */
export interface Needs extends Pick<Purpose, "numbersOnly" | "needsCompleteRows" | "curves"> {
  /** A row is scored on the cells that it has, so gaps are neither filled nor a reason to leave it out. */
  scoresGaps?: boolean;
  /** Collects the classes in --label. Without it, that column is only left out. */
  classes?: Classes;
  /** Columns that are no features, by the flag that names each: `{ by: flags.by }`. */
  roles?: Record<string, string | undefined>;
}

/** What depths, and all else that measures distances between complete rows, want. */
export const COMPLETE_NUMBERS: Needs = { numbersOnly: true, needsCompleteRows: true };

/** Chooses the columns of a table that has been read, and notes which will be used. */
export function dataIn(whole: TableView, flags: InputFlags, needs: Needs): Data {
  const { table } = whole;
  const roles = findRoles(table, { label: flags.label, ...needs.roles });
  const { names, options } = offerColumns(table, flags, roles);
  const indicesIn = (view: TableView): Int32Array | undefined => needs.classes?.read(view, roles.label!);

  let frame = new DataFrame(table, whole.blocks, names, flags);
  let labels = indicesIn(frame);
  const { numbersOnly, needsCompleteRows, curves } = needs;
  let chosen = chooseColumns(frame, options, { numbersOnly, needsCompleteRows, curves, labels });
  if (flags.skipInvalid) {
    frame = new DataFrame(table, withoutInvalidRows(frame, chosen.columns), names, flags);
    table.reading.noteSkipped();
    if (frame.rows === 0) throw noRows(table);
    // The choice stands, whatever the rows that are left would suggest.
    options.features = chosen.columns.map(({ name }) => name);
    chosen = { ...chosen, columns: chosen.columns.map(({ name, type }) => frame.column(name, type)) };
    labels = indicesIn(frame);
  }
  noteColumns(frame, chosen, flags, needs);
  if (labels) noteUnlabelled(frame, roles.label!, labels);
  // Every function that takes a frame takes a view of one too, which the public types leave unsaid.
  return {
    frame: frame as DataFrame & Frame,
    options,
    ...chosen,
    indices: labels ?? new Int32Array(0),
    roles,
  };
}

export function requireRows(view: TableView): TableView {
  if (view.rows === 0) throw noRows(view.table);
  return view;
}

function noRows({ subject }: Table): InputError {
  return new InputError(subject, "there are no usable rows below the header. Give at least one.");
}

export function findRoles(table: Table, roles: Data["roles"]): Data["roles"] {
  const find = (flag: string, name?: string): string | undefined =>
    name === undefined ? undefined : findColumn(table, name, `Give ${spell(flag)} one of these.`);
  return Object.fromEntries(Object.entries(roles).map(([flag, name]) => [flag, find(flag, name)]));
}

/** The columns that may be features, and what the flags say of them. */
export function offerColumns(
  table: Table,
  flags: InputFlags,
  roles: Data["roles"],
): { names: string[]; options: FrameOptions } {
  const features = findColumns(table, flags.columns, "--columns");
  for (const [flag, name] of Object.entries(roles)) {
    if (name !== undefined && features?.includes(name))
      throw new UsageError(`column ${show(name)} is given as ${spell(flag)}. Take it out of --columns.`);
  }
  const withheld = new Set([...Object.values(roles), ...(findColumns(table, flags.ignore, "--ignore") ?? [])]);
  const categories = findColumns(table, flags.categories, "--categories")?.filter((name) => !withheld.has(name));
  return {
    names: table.names.filter((name) => !withheld.has(name)),
    options: { ...(features && { features }), ...(categories && { categories }) },
  };
}

class DataFrame extends TableView {
  /** The command and then the library ask for each column. */
  private readonly read = new Map<string, Column>();

  constructor(
    table: Table,
    blocks: readonly Block[],
    names: readonly string[],
    private readonly flags: InputFlags,
  ) {
    super(table, blocks, names);
  }

  override column(name: string, type?: ColumnType): Column {
    const known = this.read.get(name);
    if (known && (type ?? known.type) === known.type) return known;
    const column = super.column(name, type);
    if (!type) this.read.set(name, column);
    return column;
  }

  /** The columns with a role are not among `names`. */
  override copiesOf(): string[] {
    return [];
  }

  /** `Classes` has settled which cells are labels. */
  override lacksLabel(cell: unknown): boolean {
    return cell === null;
  }

  override advice(name: string): ReturnType<TableView["advice"]> {
    const advice = super.advice(name);
    if (name === "") return advice;
    const ignore = this.table.reading.caller.spell("ignore", [name]);
    return { ...advice, leaveOut: this.flags.columns ? "take it out of --columns" : `pass ${ignore}` };
  }
}

/** What is used, filled and left out. Columns that were listed need no mention. */
function noteColumns(frame: TableView, { columns, leftOut }: ChosenColumns, flags: InputFlags, needs: Needs): void {
  const { reading } = frame.table;
  const namesOf = (type: ColumnType): string[] =>
    columns.flatMap((column) => (column.type === type ? column.name : []));
  if (flags.columns === undefined) {
    const [numbers, categories] = [namesOf("number"), namesOf("category")];
    const asCategories = `the ${categories.length > 1 ? "categories" : "category"} ${listed(categories)}`;
    const used = [numbers.length > 0 && listed(numbers), categories.length > 0 && asCategories].filter(Boolean);
    const unused = [...new Set(leftOut.map(({ reason }) => reason))].map((reason) => {
      const names = leftOut.flatMap((column) => (column.reason === reason ? column.name : []));
      return `${listed(names.map((name) => name || "1"))} (${reason})`;
    });
    reading.note(`using ${used.join(", and ")}${unused.length > 0 ? `; not ${unused.join(", ")}` : ""}.`);
  }

  const gaps = columns.map(countGaps);
  const total = gaps.reduce((sum, count) => sum + count, 0);
  // The reader of curves has its own way with gaps.
  if (total === 0 || (needs.curves && !needs.needsCompleteRows)) return;
  const where = listed(columns.flatMap(({ name }, j) => (gaps[j] > 0 ? name : [])));
  if (needs.scoresGaps) return reading.note(`passing over ${counted(total, "gap")} in ${where}.`);
  if (!needs.needsCompleteRows) return reading.note(`filling ${counted(total, "gap")} in ${where}.`);
  const incomplete = frame.lines.filter((_, row) =>
    columns.some((column) => column.type === "number" && Number.isNaN(column.values[row])),
  );
  reading.note(
    `leaving ${grouped(incomplete.length)} of ${counted(frame.rows, "row")} out of the fit, for gaps in ${where}. ` +
      `The first is ${frame.table.place(incomplete[0])}.`,
  );
}
