// The rows that a model is asked about.
import { findColumn, findColumns } from "../../analysis/columns.js";
import { offerColumns } from "../../analysis/data.js";
import { type InputFlags, UsageError } from "../../analysis/flags.js";
import { withoutInvalidRows } from "../../analysis/skip.js";
import { counted, InputError, listed, show } from "../../input/errors.js";
import { type Column, countGaps } from "../../input/frame/column.js";
import { chooseColumns, type Feature, gatherColumns, UNSEEN_LEVEL } from "../../input/frame/features.js";
import { findModelNames, nameKey } from "../../input/frame/names.js";
import type { Sample } from "../../input/points.js";
import type { Columns } from "../../model/format.js";
import type { Block } from "../../table/format.js";
import type { Table } from "../../table/table.js";
import { TableView } from "../../table/view.js";

/** What a model reads. One that was fitted on bare points has no `features`, and perhaps no names. */
export type Wanted = Columns & { features?: readonly Feature[] };

/** Turns a table's rows into the raw cells of a model's features, and counts those that the model cannot know. */
export class Queries {
  /** The table's column for each feature. */
  readonly names: readonly string[];
  readonly features: readonly Feature[];
  private readonly gaps: number[];
  private readonly unseen = { cells: 0, first: "" };

  /** `flags.columns` lists the stand-ins for the model's columns. */
  constructor(
    readonly table: Table,
    model: Wanted,
    private readonly flags: InputFlags,
  ) {
    this.names =
      model.names && flags.columns === undefined ? byName(table, model.names, flags) : inOrder(table, model, flags);
    this.features = model.features ?? this.names.map((name) => ({ name, type: "number" }));
    this.gaps = this.names.map(() => 0);
  }

  /** With --skip-invalid, the view may lack some of the rows. */
  read(blocks: readonly Block[]): { view: TableView; points: Sample } {
    const columnsOf = (view: TableView): Column[] =>
      this.names.map((name, j) => view.column(name, this.features[j].type));
    let view = new TableView(this.table, blocks);
    if (this.flags.skipInvalid) view = new TableView(this.table, withoutInvalidRows(view, columnsOf(view)));
    const columns = columnsOf(view);
    const points = gatherColumns(view, columns, this.features);
    columns.forEach((column, j) => this.count(view, points, column, j));
    return { view, points };
  }

  /** The table's columns that are read as numbers. */
  get numeric(): string[] {
    return this.names.filter((_, j) => this.features[j].type === "number");
  }

  private count(view: TableView, { data, rows, columns }: Sample, column: Column, j: number): void {
    this.gaps[j] += countGaps(column);
    if (column.type === "number") return;
    for (let row = 0; row < rows; row++) {
      if (data[row * columns + j] === UNSEEN_LEVEL && this.unseen.cells++ === 0)
        this.unseen.first = `${show(column.levels[column.codes[row]])} in column ${show(column.name)}, ${view.place(row)}`;
    }
  }

  /** Says what was met, once all rows have been scored. `unanswered` counts those that got no result. */
  note(unanswered = 0): void {
    const { reading } = this.table;
    reading.noteSkipped();
    const total = this.gaps.reduce((sum, count) => sum + count, 0);
    const where = listed(this.names.filter((_, j) => this.gaps[j] > 0));
    if (unanswered > 0)
      reading.note(`no result for ${counted(unanswered, "row")}${total > 0 ? `, for gaps in ${where}` : ""}.`);
    else if (total > 0) reading.note(`filled ${counted(total, "gap")} in ${where}.`);
    const { cells, first } = this.unseen;
    if (cells > 0)
      reading.note(
        `a level that training did not have got a neutral code in ${counted(cells, "cell")}. The first: ${first}.`,
      );
  }
}

function byName(table: Table, names: readonly string[], flags: InputFlags): string[] {
  if (flags.ignore !== undefined) throw new UsageError("the model names its own columns. Remove --ignore.");
  const standIns = flags.isBesideData ? "" : ", or list their stand-ins in --columns";
  return findModelNames(table, names, `: rename the columns${standIns}`);
}

function inOrder(table: Table, { columns, names }: Wanted, flags: InputFlags): string[] {
  const found = findColumns(table, flags.columns, "--columns") ?? columnsOfNumbers(table, flags);
  if (found.length !== columns) {
    const needed = `${counted(columns, "column")}${names ? ` (${listed(names)})` : ""}`;
    throw new InputError(table.subject, `the model needs ${needed}, not ${found.length}. List them in --columns.`);
  }
  // Columns without a header have their numbers for names, which say nothing of their order.
  const keys = (table.format.header && names?.map(nameKey)) ?? [];
  if (found.some((name, j) => nameKey(name) !== keys[j] && keys.includes(nameKey(name))))
    throw new UsageError(`--columns must follow the model's order: ${listed(names!)}.`);
  return found;
}

/** For a model without names, as far as the start of the table shows them. */
function columnsOfNumbers(table: Table, flags: InputFlags): string[] {
  const label = flags.label === undefined ? undefined : findColumn(table, flags.label);
  const start = new TableView(table, [table.format.sample], offerColumns(table, flags, { label }).names);
  const names = chooseColumns(start, {}, { numbersOnly: true }).columns.map(({ name }) => name);
  table.reading.note(`using ${listed(names)}.`);
  return names;
}
