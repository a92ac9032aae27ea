import { counted } from "../../input/errors.js";
import { type Cell, type Dialect, textOf } from "../../table/format.js";
import { escaped } from "../../table/formats/split-line.js";
import { isNumber } from "../../table/numbers.js";
import { SPACES } from "../../table/options.js";
import type { Table } from "../../table/table.js";
import { note } from "../failure.js";
import type { OutputFlags } from "../flags.js";
import type { Result, Writer } from "./writer.js";

const PLAIN_CSV: Dialect = { separator: ",", newline: "\n", byteOrderMark: "" };
const FORMULA_START = /^\s*[=+\-@]/;
/** Signs and numbers, which a spreadsheet leaves alone. */
const HARMLESS = /^[+-]*[\d.,]*(e[+-]?\d+)?%?$/i;
/** Results repeat if they are classes, and so many are remembered. */
const MOST_REMEMBERED = 2000;

export function delimitedWriter(table: Table, added: readonly string[], { keepFormulas }: OutputFlags): Writer {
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
  const cellField = (cell: Cell): string =>
    typeof cell === "number" && areNumbersPlain ? textOf(cell) : field(textOf(cell));

  const plainResults = new Set<string>();
  function resultField(value: Result): string {
    // Among spaces, an empty cell could not be seen.
    if (value === null || Number.isNaN(value)) return isAligned ? "NA" : "";
    if (typeof value === "number" && hasDecimalComma) return field(String(value).replace(".", ","));
    if (typeof value !== "string") return cellField(value);
    if (plainResults.has(value)) return value;
    const text = field(value);
    if (text === value && plainResults.size < MOST_REMEMBERED) plainResults.add(value);
    return text;
  }

  return {
    header: byteOrderMark + (header ? [...header, ...added].map(field).join(separator) + newline : ""),
    rows(results) {
      const { block } = results;
      const { lines, sources } = block;
      let columns: ArrayLike<Cell>[] | undefined;
      let text = "";
      for (let i = 0; i < lines.length; i++) {
        if (sources?.[i] && !mayHoldFormula.test(sources[i])) text += sources[i];
        else {
          columns ??= table.names.map((_, j) => block.cells(j));
          for (let j = 0; j < columns.length; j++) text += (j > 0 ? separator : "") + cellField(columns[j][i]);
        }
        for (let k = 0; k < added.length; k++) text += separator + resultField(results.value(i, k));
        text += newline;
      }
      return text;
    },
    finish() {
      if (formulas === 0) return;
      note(
        `put ' before ${counted(formulas, "cell")} that a spreadsheet would run. To stop this, pass --keep-formulas.`,
      );
    },
  };
}
