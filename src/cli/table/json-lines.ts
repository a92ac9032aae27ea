// JSON Lines: an object on each line. The keys at the start of the file are the columns.
import { InputError } from "../../input/errors.js";
import type { Block, Format, Reader } from "./format.js";

type Row = Record<string, unknown>;

export function jsonLinesFormat(name: string, head: string, whole: boolean): Format {
  const columns = [...new Set(objectReader(name, Object.keys)(head, whole).block.rows.flat() as string[])];
  const reader = (): Reader =>
    objectReader(name, (row) => columns.map((key) => (Object.hasOwn(row, key) ? row[key] : undefined)));
  return { names: columns.map((key) => key.trim().normalize()), sample: reader()(head, whole).block.rows, reader };
}

function objectReader(name: string, cellsOf: (row: Row) => unknown[]): Reader {
  let line = 0;
  return (text, last) => {
    const used = last ? text.length : text.lastIndexOf("\n") + 1;
    const written = text.slice(0, used).split("\n");
    if (!last) written.pop();
    const block: Required<Block> = { rows: [], lines: [], sources: [] };
    for (const source of written.map((row) => row.trim())) {
      line++;
      if (source === "") continue;
      block.rows.push(cellsOf(parseObject(source, name, line)));
      block.lines.push(line);
      block.sources.push(source);
    }
    return { block, used };
  };
}

function parseObject(source: string, name: string, line: number): Row {
  let reason = "";
  try {
    if (source.startsWith("{")) return JSON.parse(source) as Row;
  } catch (error) {
    reason = ` (${(error as Error).message})`;
  }
  throw new InputError(
    name,
    `line ${line} is not a JSON object${reason}. Give JSON Lines, with one whole object on each line and no list around them.`,
  );
}
