import { InputError } from "../../input/errors.js";
import { nameOf, readText, statOf } from "../files.js";
import type { InputFlags } from "../flags.js";
import { nameKey } from "./cells.js";
import { delimitedFormat } from "./delimited.js";
import type { Block, Format } from "./format.js";
import { jsonLinesFormat } from "./json-lines.js";

/** The table's form is judged from at least this much of the file. */
const HEAD_CHARACTERS = 60_000;
const HEAD_LINES = 50;
const LONGEST_ROW = 1 << 24;
/** An object, a list of rows, or an object below one stray line. */
const JSON_START = /^\s*(\{|\[\s*[{[]|[^\n]*\n\{"[^"]+":)/;

/** An open table, of which only the start has been read. */
export interface Input extends Format {
  /** What messages call it. */
  name: string;
  /** The `nameKey` of each column. */
  keys: string[];
  /** The rows, a block at a time. Only a table opened with `twice` can be read again. */
  blocks(): AsyncGenerator<Block, void>;
  /** About how many rows there are, if the blocks so far have held `rows`; Infinity for a pipe. */
  estimateRows(rows: number): number;
}

export async function openTable(path: string, flags: InputFlags, { twice = false } = {}): Promise<Input> {
  const name = nameOf(path);
  const unread = readText(path);
  const { head, whole } = await readHead(name, unread);
  const format = JSON_START.test(head) ? jsonLinesFormat(name, head, whole) : delimitedFormat(name, head, whole, flags);

  // Kept, and not read again, since a pipe gives its text once and a file may change.
  const kept = [head];
  async function* pieces(): AsyncGenerator<string, void> {
    yield* kept;
    for await (const piece of unread) {
      if (twice) kept.push(piece);
      yield piece;
    }
  }

  const size = statOf(path)?.size || Infinity;
  let bytes = 0;
  async function* blocks(): AsyncGenerator<Block, void> {
    const read = format.reader();
    let text = "";
    let line = 0;
    bytes = 0;
    for await (const piece of pieces()) {
      bytes += Buffer.byteLength(piece);
      text += piece;
      const { block, used } = read(text, false);
      text = text.slice(used);
      line = block.lines.at(-1) ?? line;
      if (text.length > LONGEST_ROW)
        throw new InputError(name, `the row after line ${line} runs on for over 16 MB. Look for an unclosed quote.`);
      yield block;
    }
    yield read(text, true).block;
  }
  return {
    ...format,
    name,
    keys: format.names.map(nameKey),
    blocks,
    estimateRows: (rows) => Math.ceil(rows * (size / bytes)),
  };
}

async function readHead(name: string, pieces: AsyncIterator<string>): Promise<{ head: string; whole: boolean }> {
  let head = "";
  let lines = 0;
  while ((head.length < HEAD_CHARACTERS || lines < HEAD_LINES) && head.length < LONGEST_ROW) {
    const next = await pieces.next();
    if (next.done) return { head, whole: true };
    head += next.value;
    lines += next.value.split(/\r\n?|\n/).length - 1;
  }
  if (lines === 0) throw new InputError(name, "its first line runs on for over 16 MB. Give one row on each line.");
  return { head, whole: false };
}
