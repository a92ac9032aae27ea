// Rows of a table as the library's functions take them.
import type { Column, ColumnType } from "../input/frame/column.js";
import { FrameView } from "../input/frame/frame.js";
import { joined } from "../input/lists.js";
import type { Block, Cell } from "./format.js";
import type { Table } from "./table.js";

export class TableView extends FrameView {
  readonly rows: number;
  readonly lines: readonly number[];
  private latest = { first: 0, end: 0, columns: [] as ArrayLike<Cell>[] };

  constructor(
    readonly table: Table,
    readonly blocks: readonly Block[],
    readonly names = table.names,
  ) {
    super(table.subject);
    this.lines = concatenated(blocks.map(({ lines }) => lines)) as number[];
    this.rows = this.lines.length;
  }

  cells(name: string): ArrayLike<Cell> {
    const column = this.table.indexOf(name);
    return concatenated(this.blocks.map((block) => block.cells(column)));
  }

  override column(name: string, type?: ColumnType): Column {
    const values = type === "category" ? undefined : this.plainNumbers(name);
    if (values) return { name, type: "number", values };
    return this.table.readColumn(name, this.cells(name), type, (row) => this.place(row));
  }

  /** Most columns can be read a block at a time, without holding a string for each of their cells. */
  private plainNumbers(name: string): Float64Array | undefined {
    const parts: Float64Array[] = [];
    for (const block of this.blocks) {
      const values = this.table.plainNumbers(block, this.table.indexOf(name));
      if (!values) return undefined;
      parts.push(values);
    }
    return parts.length === 1 ? parts[0] : joined(parts, Float64Array);
  }

  /** A row's cells as the file has them. Rows are mostly asked for in order, so the latest block's cells are kept. */
  cellsOfRow(row: number): Cell[] {
    if (!(row >= this.latest.first && row < this.latest.end)) {
      let end = 0;
      const block = this.blocks.find(({ lines }) => row < (end += lines.length));
      if (!block || row < 0) throw new RangeError(`There is no row ${row}. Give one from 0 to ${this.rows - 1}.`);
      this.latest = { first: end - block.lines.length, end, columns: this.table.names.map((_, j) => block.cells(j)) };
    }
    const { columns, first } = this.latest;
    return columns.map((column) => column[row - first]);
  }

  override place(row: number): string {
    return this.table.place(this.lines[row]);
  }

  override advice(name: string): { leaveOut: string; asCategory: string } {
    const { caller } = this.table.reading;
    return {
      leaveOut: `list the columns to use in ${caller.spell("features")}`,
      asCategory: `pass ${caller.spell("categories", [name])}`,
    };
  }
}

function concatenated<Item>(parts: readonly ArrayLike<Item>[]): ArrayLike<Item> {
  if (parts.length === 1) return parts[0];
  const whole = new Array<Item>(parts.reduce((sum, part) => sum + part.length, 0));
  let filled = 0;
  for (const part of parts) for (let i = 0; i < part.length; i++) whole[filled++] = part[i];
  return whole;
}
