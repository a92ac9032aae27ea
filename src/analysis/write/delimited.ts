import { counted } from "../../input/errors.js";
import { type Block, type Cell, type Dialect, textOf } from "../../table/format.js";
import { escaped } from "../../table/formats/split-line.js";
import { isNumber } from "../../table/numbers.js";
import { SPACES } from "../../table/options.js";
import type { Table } from "../../table/table.js";
import type { WritingFlags } from "../flags.js";
import { ASCII_END, Utf8Buffer } from "./utf8-buffer.js";
import type { Result, Writer } from "./writer.js";

const PLAIN_CSV: Dialect = { separator: ",", newline: "\n", byteOrderMark: "" };
const FORMULA_START = /^\s*[=+\-@]/;
/** Signs and numbers, which a spreadsheet leaves alone. */
const HARMLESS = /^[+-]*[\d.,]*(e[+-]?\d+)?%?$/i;

export function delimitedWriter(table: Table, added: readonly string[], { keepFormulas }: WritingFlags): Writer {
  const { dialect, header } = table.format;
  const { separator: given, newline, byteOrderMark } = dialect ?? PLAIN_CSV;
  const isAligned = given === SPACES;
  const separator = isAligned ? " " : given;
  const between = isAligned ? " \\t" : escaped(separator);
  const needsQuotes = new RegExp(`["\\r\\n${between}]${isAligned ? "|^$" : ""}`);
  const needsCare = new RegExp(`${needsQuotes.source}|${FORMULA_START.source}`);
  /** A line without this is passed on as it was written. */
  const mayHoldFormula = new RegExp(
    `\\r|(?:^|[${between}])"?[^\\S${between}]*(?:[=@]|[+-](?!\\d*\\.?\\d*(?:[${between}]|$)))`,
  );
  const hasDecimalComma = dialect && table.mark === ",";
  const areNumbersPlain = !hasDecimalComma && !/[\d.e+-]/.test(separator);
  let formulas = 0;

  function field(text: string): string {
    if (!needsCare.test(text)) return text;
    if (!keepFormulas && FORMULA_START.test(text) && !HARMLESS.test(text.trim()) && !isNumber(text)) {
      formulas++;
      text = `'${text}`;
    }
    return needsQuotes.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  }

  const isPlain = new Uint8Array(ASCII_END).map((_, code) => Number(!needsCare.test(String.fromCharCode(code))));
  const out = new Utf8Buffer();
  function writeCell(cell: Cell): void {
    if (typeof cell === "string" && cell !== "" && out.plainText(cell, isPlain)) return;
    if (typeof cell === "number" && areNumbersPlain && !Number.isNaN(cell)) out.number(cell);
    else out.text(field(textOf(cell)));
  }
  const separatorCode = separator.charCodeAt(0);
  /** Writes a row of the block from its cells. */
  function cellWriter(block: Block): (row: number) => void {
    const columns = table.names.map((_, j) => block.cells(j));
    // Passed on as a cell of any type, each number would first become an object.
    const numbers = columns.map((cells) => (areNumbersPlain && cells instanceof Float64Array ? cells : undefined));
    return (row) => {
      for (let j = 0; j < columns.length; j++) {
        if (j > 0) out.character(separatorCode);
        const values = numbers[j];
        if (!values) writeCell(columns[j][row]);
        else if (!Number.isNaN(values[row])) out.number(values[row]);
      }
    };
  }
  function writeResult(value: Result): void {
    // Among spaces, an empty cell could not be seen.
    if (value === null || Number.isNaN(value)) out.text(isAligned ? "NA" : "");
    else writeCell(typeof value === "number" && hasDecimalComma ? String(value).replace(".", ",") : value);
  }

  return {
    header: byteOrderMark + (header ? [...header, ...added].map(field).join(separator) + newline : ""),
    rows(results) {
      const { block } = results;
      const { lines, sources } = block;
      let writeCells: ReturnType<typeof cellWriter> | undefined;
      for (let i = 0; i < lines.length; i++) {
        if (sources?.[i] && !mayHoldFormula.test(sources[i])) out.text(sources[i]);
        else (writeCells ??= cellWriter(block))(i);
        for (let k = 0; k < added.length; k++) {
          out.character(separatorCode);
          writeResult(results.value(i, k));
        }
        out.text(newline);
      }
      return out.take();
    },
    finish() {
      if (formulas === 0) return;
      table.reading.caller.note(
        `put ' before ${counted(formulas, "cell")} that a spreadsheet would run. To stop this, pass --keep-formulas.`,
      );
    },
  };
}
