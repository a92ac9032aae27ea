// Rows of a table as the library's functions take them.
import { counted, show } from "../input/errors.js";
import type { Column, ColumnType } from "../input/frame/column.js";
import { FrameView } from "../input/frame/frame.js";
import { joined } from "../input/lists.js";
import { MOST_CELLS } from "../input/points.js";
import { type Block, type Cell, textOf } from "./format.js";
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

/** A gigabyte of text. More would not fit in the heap beside the model. */
const MOST_CHARACTERS = 2 ** 30;

/** Reads all the rows into memory. `onProgress` hears how many there are so far. */
export async function readAll(table: Table, onProgress?: (rows: number) => void): Promise<TableView> {
  const blocks: Block[] = [];
  let [rows, characters] = [0, 0];
  function checkSize(cells: number): void {
    if (cells <= MOST_CELLS && characters <= MOST_CHARACTERS) return;
    const limit = `${counted(MOST_CELLS, "cell")} or 1 GB of text`;
    throw table.reading.error(`it has over ${limit}, too much to hold in memory. Fit on a random subset of the rows.`);
  }
  /** A short string takes several times the memory of its text, so a block's are held as one. */
  function pack<Item>(items: ArrayLike<Item>): () => ArrayLike<Item> {
    const isText = Array.isArray(items) && items.every((item) => typeof item === "string" && !item.includes("\0"));
    if (!isText) return () => items;
    const text = items.join("\0");
    characters += text.length;
    return unpacker(text) as () => Item[];
  }

  checkSize((table.format.rows ?? 0) * table.names.length);
  for await (const block of table.blocks()) {
    checkSize((rows += block.lines.length) * table.names.length);
    characters += block.characters ?? 0;
    const columns = block.characters ? undefined : table.names.map((_, j) => pack(block.cells(j)));
    blocks.push(columns ? heldBlock(block.lines, columns, block.sources && pack(block.sources)) : block);
    onProgress?.(rows);
  }
  const view = new TableView(table, blocks);
  if (rows > 0) refuseTotals(view);
  return view;
}

/** Made apart from `pack`, so that it does not keep the items alive. */
function unpacker(text: string): () => string[] {
  return () => text.split("\0");
}

function heldBlock(lines: number[], columns: (() => ArrayLike<Cell>)[], sources?: () => ArrayLike<string>): Block {
  return {
    lines,
    // A JSON key may have first appeared after this block.
    cells: (column) => columns[column]?.() ?? lines.map(() => null),
    get sources() {
      return sources?.() as string[] | undefined;
    },
  };
}

/** A spreadsheet's last row may sum up the others, and would be fitted as a wild observation. */
function refuseTotals(view: TableView): void {
  const captionOf = (cell: Cell): string => textOf(cell).trim();
  const caption = captionOf(Array.from(view.blocks.at(-1)!.cells(0)).at(-1));
  if (!/^(grand )?(totals?|sum|average|mean):?$/i.test(caption)) return;
  if (Array.from(view.cells(view.names[0])).filter((cell) => captionOf(cell) === caption).length > 1) return;
  throw view.table.reading.error(
    `${view.place(view.rows - 1)} (${show(caption)}) seems to sum up the other rows. Remove or rename it.`,
  );
}
