// Writes a table's rows again with more columns, in the form that they came in.
import { counted, InputError, show } from "../../input/errors.js";
import type { Label } from "../../input/labels.js";
import { note } from "../failure.js";
import { writeText } from "../files.js";
import type { OutputFlags } from "../flags.js";
import { nameKey } from "./cells.js";
import type { Dialect } from "./format.js";
import type { NumericBlock, Numbers } from "./numbers.js";

export interface Results {
  block: NumericBlock;
  /** What goes in one of the new columns, for one row of the block. */
  value(row: number, column: number): Label;
}

interface Writer {
  header: string;
  rows(results: Results): string;
  finish?(): void;
}

/** The new columns' names. Refuses those that the input has, before any work is done. */
export function resultNames({ input }: Numbers, names: readonly string[], { prefix = "" }: OutputFlags): string[] {
  const added = names.map((name) => prefix + name);
  const keys = new Set(added.map(nameKey));
  const taken = input.names.find((_, j) => keys.has(input.keys[j]));
  if (taken !== undefined) throw nameTaken(input.name, "there is", taken);
  return added;
}

function nameTaken(file: string, where: string, name: string): InputError {
  const remedy = "Rename it, or give the results other names with --prefix, such as --prefix new_.";
  return new InputError(file, `${where} already a column ${show(name)}. ${remedy}`);
}

export async function writeTable(
  numbers: Numbers,
  added: readonly string[],
  results: AsyncIterable<Results>,
  flags: OutputFlags,
): Promise<void> {
  const { dialect } = numbers.input;
  const writer =
    dialect && !flags.json ? delimitedWriter(numbers, dialect, added, flags) : jsonLinesWriter(numbers, added);
  async function* pieces(): AsyncGenerator<string, void> {
    // The header waits for the first rows, so that a file that is refused there leaves no output.
    let { header } = writer;
    for await (const result of results) {
      yield header + writer.rows(result);
      header = "";
    }
    yield header;
  }
  await writeText(flags.out, pieces());
  writer.finish?.();
}

const FORMULA_START = /^\s*[=+\-@]/;
/** Signs and numbers, which a spreadsheet leaves alone. */
const HARMLESS = /^[+-]*(\d*([.,]\d*)*(e[+-]?\d+)?%?)$/i;

function delimitedWriter(
  { input, features, mark }: Numbers,
  { separator, newline, byteOrderMark }: Dialect,
  added: readonly string[],
  { keepFormulas }: OutputFlags,
): Writer {
  const escaped = `\\u${separator.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const needsQuotes = new RegExp(`["\\r\\n${escaped}]`);
  const needsCare = new RegExp(`${needsQuotes.source}|${FORMULA_START.source}`);
  // A cell that was read as a number is no formula, and holds no separator but one that numbers are written with.
  const isPlain = input.names.map((_, j) => features.includes(j) && !`${mark}+-eE0123456789`.includes(separator));
  let formulas = 0;

  function field(text: string): string {
    if (!needsCare.test(text)) return text;
    if (!keepFormulas && FORMULA_START.test(text) && !HARMLESS.test(text.trim())) {
      formulas++;
      text = `'${text}`;
    }
    return needsQuotes.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  }
  const spelt = (value: Label): string =>
    typeof value === "number" && mark === "," ? String(value).replace(".", ",") : String(value);

  return {
    header: byteOrderMark + (input.header ? [...input.header, ...added].map(field).join(separator) + newline : ""),
    rows(results) {
      let text = "";
      results.block.rows.forEach((row, i) => {
        for (let j = 0; j < row.length; j++) {
          const cell = row[j] as string;
          text += (isPlain[j] && cell === cell.trim() ? cell : field(cell)) + separator;
        }
        for (let k = 0; k < added.length; k++)
          text += field(spelt(results.value(i, k))) + (k < added.length - 1 ? separator : newline);
      });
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

function jsonLinesWriter({ input, features }: Numbers, added: readonly string[]): Writer {
  const names = input.names.map((name, j) => name || String(j + 1));
  const repeated = input.dialect && names.find((name, j) => names.indexOf(name) < j);
  if (repeated) throw new InputError(input.name, `two columns are called ${show(repeated)}. Rename one for --json.`);
  const member = (name: string, value: unknown): string => `${JSON.stringify(name)}:${JSON.stringify(value)}`;
  const places = names.map((_, column) => features.indexOf(column));
  const addedKeys = added.map((name) => JSON.stringify(name));

  /** The row's own members. JSON is passed on as it was written, so that no long id is rounded. */
  function members({ rows, lines, sources, points }: NumericBlock, i: number): string {
    if (!sources) {
      const valueOf = (j: number): unknown =>
        places[j] < 0 ? rows[i][j] : points.data[i * points.columns + places[j]];
      return names.map((name, j) => member(name, valueOf(j))).join();
    }
    const source = sources[i];
    const taken = added.find(
      (name, k) => source.includes(addedKeys[k]) && Object.hasOwn(JSON.parse(source) as object, name),
    );
    if (taken !== undefined) throw nameTaken(input.name, `line ${lines[i]} has`, taken);
    return source.slice(1, -1);
  }

  return {
    header: "",
    rows: (results) =>
      results.block.rows
        .map(
          (_, i) =>
            `{${members(results.block, i)},${added.map((name, k) => member(name, results.value(i, k))).join()}}\n`,
        )
        .join(""),
  };
}
