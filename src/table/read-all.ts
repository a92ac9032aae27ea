// Holds all of a table's rows in memory, for a fit.
import { counted, show } from "../input/errors.js";
import { MOST_CELLS } from "../input/points.js";
import { type Block, type Cell, textOf } from "./format.js";
import type { Table } from "./table.js";
import { TableView } from "./view.js";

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
  // Its caption is the first cell that holds anything.
  const captions = view.cellsOfRow(view.rows - 1).map(captionOf);
  const column = captions.findIndex(Boolean);
  const caption = captions[column] ?? "";
  if (!/^(grand )?(totals?|sum|average|mean):?$/i.test(caption)) return;
  if (Array.from(view.cells(view.names[column])).filter((cell) => captionOf(cell) === caption).length > 1) return;
  throw view.table.reading.error(
    `${view.place(view.rows - 1)} (${show(caption)}) seems to sum up the other rows. Remove or rename it.`,
  );
}
