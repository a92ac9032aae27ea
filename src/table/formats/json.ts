// JSON Lines, with an object on each line, and JSON arrays of objects or of lists.
import type { Block, Format, Parser, Rows } from "../format.js";
import { gridFormat } from "../grid.js";
import { Names } from "../names.js";
import type { Reading } from "../reading.js";
import type { Text } from "../text.js";

type Row = Record<string, unknown>;

/** The text of each row, on one line. */
interface Sources {
  sources: string[];
  lines: number[];
}

/** An object, or JSON below one stray line. */
const LINES_START = /^\s*\{|^[^\n]*\n\[?\s*\{\s*"[^"]+":/;
const ARRAY_START = /^\s*\[\s*([{[]|\]\s*$)/;

export const isJson = (head: string): boolean => LINES_START.test(head) || ARRAY_START.test(head);

export function jsonFormat(text: Text, reading: Reading): Format {
  const firstElement = ARRAY_START.exec(text.head)?.[1];
  if (firstElement === "[") return { ...listsFormat(text, reading), kind: "delimited" };
  const parser = (): Parser<Sources> => (firstElement ? elementParser(reading) : lineParser());
  const keys = new Set<string>();
  const header: string[] = [];
  const names = new Names(reading);

  function toBlock({ sources, lines }: Sources): Block {
    const rows = sources.map((source, i) => parseRow(source, "{", lines[i], reading) as Row);
    for (const row of rows) {
      for (const key in row) {
        if (keys.has(key)) continue;
        keys.add(key);
        header.push(key);
        names.add(key);
      }
    }
    const cells = (j: number): unknown[] => rows.map((row) => (Object.hasOwn(row, header[j]) ? row[header[j]] : null));
    return { lines, sources, cells };
  }
  async function* blocks(): AsyncGenerator<Block, void> {
    for await (const sources of text.parse(parser())) yield toBlock(sources);
  }
  const sample = toBlock(text.parseHead(parser()));
  if (!firstElement && sample.lines.length === 1 && header.every((_, j) => isNested(sample.cells(j)[0])))
    throw reading.error(`it holds one object, and no rows. ${REMEDY}`);
  return { kind: firstElement ? "JSON array" : "JSON Lines", header, names: names.list, sample, blocks };
}

const isNested = (cell: unknown): boolean => typeof cell === "object" && cell !== null;

/** Lists are rows of cells, as in CSV, and the first may name the columns. */
function listsFormat(text: Text, reading: Reading): Omit<Format, "kind"> {
  function parser(): Parser<Rows> {
    const parse = elementParser(reading);
    // Several lists may share a line, and the header is told from the data by its line. So rows are numbered instead.
    let count = 0;
    return (piece, last) => {
      const { sources, lines, used } = parse(piece, last);
      const rows = sources.map((source, i) => parseRow(source, "[", lines[i], reading) as unknown[]);
      return { rows, lines: rows.map(() => ++count), used };
    };
  }
  return gridFormat(text.parseHead(parser()), () => text.parse(parser()), reading);
}

function lineParser(): Parser<Sources> {
  let line = 0;
  return (text, last) => {
    const written = text.split("\n");
    const parsed = { sources: [] as string[], lines: [] as number[], used: text.length };
    if (!last) parsed.used -= written.pop()!.length;
    for (const source of written.map((row) => row.trim())) {
      line++;
      if (source === "") continue;
      parsed.sources.push(source);
      parsed.lines.push(line);
    }
    return parsed;
  };
}

const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;

/** Cuts an array into its elements by their brackets, so that it need not be in memory all at once. */
function elementParser(reading: Reading): Parser<Sources> {
  // A lone quote starts a string whose end has not come yet.
  const token = new RegExp(`${STRING}|["[\\]{}]`, "g");
  let line = 1;
  /** What must stand before the next element. */
  let expected = "[";
  return (text, last) => {
    const parsed = { sources: [] as string[], lines: [] as number[], used: 0 };
    const broken = (): Error => reading.error(`the JSON array is broken or cut short after line ${line}. ${REMEDY}`);
    let depth = expected === "[" ? -1 : 0;
    let start = 0;
    for (const { 0: found, index } of text.matchAll(token)) {
      if (found === '"') break;
      if ((found === "{" || found === "[") && depth++ === 0) start = index;
      if ((found !== "}" && found !== "]") || --depth !== 0) continue;
      const before = text.slice(parsed.used, start);
      if (before.trim() !== expected) throw broken();
      const written = text.slice(start, (parsed.used = index + 1)).split("\n");
      parsed.lines.push((line += before.split("\n").length - 1));
      parsed.sources.push(written.map((part) => part.trim()).join(" "));
      line += written.length - 1;
      expected = ",";
    }
    if (last && text.slice(parsed.used).replace(/\s/g, "") !== (expected === "[" ? "[]" : "]")) throw broken();
    return parsed;
  };
}

const REMEDY = "Give an array with an object for each row, or JSON Lines, with one whole object on each line.";
/** A whole number that a double may round. */
const LONG_INTEGER = /[:,[]\s*-?\d{16,}\s*[,}\]]/;
/** Python writes NaN where JSON has null. */
const STRING_OR_NUMBER = new RegExp(`${STRING}|NaN|-?\\d[\\d.eE+-]*`, "g");

/** Long ids and labels are read as strings, which keep their digits. */
export function parseRow(source: string, opening: "{" | "[", line: number, reading: Reading): unknown {
  const needsCare = LONG_INTEGER.test(source) || source.includes("NaN");
  const exact = (found: string): string =>
    found === "NaN" ? "null" : /^-?\d+$/.test(found) && !Number.isSafeInteger(Number(found)) ? `"${found}"` : found;
  let reason = "";
  try {
    if (source.startsWith(opening)) return JSON.parse(needsCare ? source.replace(STRING_OR_NUMBER, exact) : source);
  } catch (error) {
    reason = ` (${(error as Error).message})`;
  }
  throw reading.error(`line ${line} is not a JSON ${opening === "{" ? "object" : "list"}${reason}. ${REMEDY}`);
}
