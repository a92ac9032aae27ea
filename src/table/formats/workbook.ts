// Excel workbooks (.xlsx), which are read whole.
import { counted, listed, show } from "../../input/errors.js";
import { nameKey } from "../../input/frame/names.js";
import type { RandomAccess } from "../bytes.js";
import { BLOCK_ROWS, type Cell, type Format, isBlank, type Rows } from "../format.js";
import { gridFormat } from "../grid.js";
import { isNumber } from "../numbers.js";
import { type Reading, TableError } from "../reading.js";

/** A sheet's XML becomes one string, and strings end at 512 MB. This is about ten million cells. */
const MOST_BYTES = 400 * 2 ** 20;
/** Empty cells are filled in up to the last row and column that hold anything, and take memory too. */
const MOST_CELLS = 2 ** 25;

interface Sheet {
  sheet: string;
  /** A sheet that is a chart has none. */
  data?: Cell[][];
}

export async function workbookFormat(file: RandomAccess, reading: Reading): Promise<Format> {
  const { data = [] } = chooseSheet(await readWorkbook(file, reading), reading);
  const filled = [...data.keys()].filter((i) => !data[i].every(isBlank));
  function rowsFrom(start: number): Rows {
    const own = filled.slice(start, start + BLOCK_ROWS);
    return { rows: own.map((i) => data[i].slice(margin).map(withDateAsText)), lines: own.map((i) => i + 1) };
  }
  function* all(): Generator<Rows> {
    for (let start = 0; start < filled.length; start += BLOCK_ROWS) yield rowsFrom(start);
  }
  // A table need not start in column A.
  const margin = filled.reduce(
    (least, i) =>
      Math.min(
        least,
        data[i].findIndex((cell) => !isBlank(cell)),
      ),
    Infinity,
  );
  return { ...gridFormat(rowsFrom(0), all, reading), kind: "workbook", rows: filled.length };
}

async function readWorkbook(file: RandomAccess, reading: Reading): Promise<Sheet[]> {
  const { readSheets, unzipSync, zipSync } = await import("../vendor/workbook.js");
  const tooLarge = (): Error => reading.error("this workbook unpacks to over 400 MB. Save the sheet as CSV.");
  if (file.byteLength > MOST_BYTES) throw tooLarge();
  const zip = new Uint8Array(await file.slice(0, file.byteLength));
  try {
    const sizes = new Map<string, number>();
    unzipSync(zip, { filter: ({ name, originalSize }) => !sizes.set(name, originalSize) });
    if (!sizes.has("xl/workbook.xml")) {
      const remedy = "Unpack it, or if it is another kind of spreadsheet, save it as .xlsx or CSV.";
      throw reading.error(`this is a zip archive, but no .xlsx workbook. ${remedy}`);
    }
    const isNeeded = (name: string): boolean => /\.(xml|rels)$/.test(name);
    if ([...sizes].reduce((sum, [name, size]) => sum + (isNeeded(name) ? size : 0), 0) > MOST_BYTES) throw tooLarge();

    const parts = unzipSync(zip, { filter: ({ name }) => isNeeded(name) });
    if (Object.values(parts).reduce((sum, xml) => sum + cellsSpanned(xml), 0) > MOST_CELLS) {
      const remedy = "Delete any stray cells far from the table, or save the sheet as CSV.";
      throw reading.error(`its sheets span over ${counted(MOST_CELLS, "cell")}. ${remedy}`);
    }
    // Given packed parts, the library would start workers to unpack them, which a page's content policy may forbid.
    return await readSheets(zipSync(parts, { level: 0 }).buffer, { trim: false });
  } catch (error) {
    if (error instanceof TableError) throw error;
    throw reading.error(`this workbook cannot be read (${(error as Error).message}). Save it again, or as CSV.`);
  }
}

/** The address of a cell that is not empty, or the number of a row. */
const ADDRESS = /<(?:\w+:)?(?:c|row)\s[^<>]*?\br=["']([A-Z]*)(\d+)["'][^<>]*(?<!\/)>/g;
/** Columns count in letters. In base 36, "A" is 10. */
const LETTERS = 26;

/** The last row times the last column. */
function cellsSpanned(xml: Uint8Array): number {
  let [rows, letters] = [0, "A"];
  for (const [, column, row] of new TextDecoder().decode(xml).matchAll(ADDRESS)) {
    rows = Math.max(rows, Number(row));
    if (column.length > letters.length || (column.length === letters.length && column > letters)) letters = column;
  }
  return rows * [...letters].reduce((number, letter) => LETTERS * number + parseInt(letter, 36) - 9, 0);
}

function chooseSheet(sheets: readonly Sheet[], reading: Reading): Sheet {
  const wanted = reading.options.sheet;
  if (wanted !== undefined) {
    const named = sheets.find(({ sheet }) => typeof wanted === "string" && nameKey(sheet) === nameKey(wanted));
    const found = sheets.find(({ sheet }) => sheet === wanted) ?? named ?? sheets[Number(wanted) - 1];
    if (found) return found;
    const names = listed(sheets.map(({ sheet }) => sheet));
    throw reading.error(`there is no sheet ${show(wanted)}, only ${names}. Choose one of these.`, "sheet");
  }
  const filled = sheets.filter(({ data }) => data?.length);
  // The first sheet is often a page of notes.
  const chosen = filled.find(({ data }) => data!.some((row) => row.some(isNumber))) ?? filled[0] ?? { sheet: "" };
  const others = filled.filter((other) => other !== chosen).map(({ sheet }) => sheet);
  if (others.length > 0) {
    const remedy = `For another, pass ${reading.caller.spell("sheet", others[0])}.`;
    reading.note(`reading the sheet ${show(chosen.sheet)}, and not ${listed(others)}. ${remedy}`);
  }
  return chosen;
}

/** A workbook's dates have no zone, and most have no time of day. */
function withDateAsText(cell: Cell): Cell {
  return cell instanceof Date ? (cell.toJSON() as string | null)?.replace(/(T00:00:00)?\.000Z$|Z$/, "") : cell;
}
