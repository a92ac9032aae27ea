// A shortcut for most of a long CSV file: lines that each have the right number of cells, and no quotes but needless ones.
// It only notes where the cells end, and reads those of a column when they are asked for.
import { type DecimalMark, isMissingNumber, plainDecimal } from "../../input/frame/cells.js";
import type { Block } from "../format.js";
import { decimalIn } from "../numbers.js";
import { escaped } from "./split-line.js";

interface Shape {
  separator: string;
  lineBreak: string;
  width: number;
}

/** R and others quote every word. Those that hold no quote, separator or line break are the same without. */
function withoutNeedlessQuotes(text: string, { separator, lineBreak }: Shape): string {
  const [between, edge] = [escaped(separator), escaped(separator) + escaped(lineBreak)];
  return text.replace(new RegExp(`(?<![^${edge}])"([^"\\r\\n${between}]*)"(?=[${edge}]|\\r\\n)`, "g"), "$1");
}

/** The whole lines of `given`. Gives nothing if one of them is blank, is of another width, or needs its quotes. */
export function plainLines(given: string, shape: Shape, firstLine: number): (Block & { used: number }) | undefined {
  const { separator, lineBreak, width } = shape;
  const used = given.lastIndexOf(lineBreak) + 1;
  const text = given.includes('"') ? withoutNeedlessQuotes(given.slice(0, used), shape) : given;
  if (text.includes('"')) return undefined;
  const sources = text.split(lineBreak);
  sources.pop();
  // Each row takes a character for each cell, which also bounds the memory below.
  if (sources.length * width > used) return undefined;
  /** For each row, the place before its first cell, and the place after each cell. */
  const bounds = new Int32Array(sources.length * (width + 1));
  const lines: number[] = [];
  let next = text.indexOf(separator);
  for (let i = 0, start = 0, place = 0; i < sources.length; i++) {
    const after = start + sources[i].length + 1;
    if (text[after - 2] === "\r") sources[i] = sources[i].slice(0, -1);
    const end = start + sources[i].length;
    const last = place + width;
    bounds[place++] = start - 1;
    for (; next >= 0 && next < end && place <= last; next = text.indexOf(separator, next + 1)) bounds[place++] = next;
    if (place !== last) return undefined;
    bounds[place++] = end;
    const mayBeBlank = text[start] === separator || !(text[start] > " " && text[start] <= "~");
    if (mayBeBlank && sources[i].replaceAll(separator, "").trim() === "") return undefined;
    lines.push(firstLine + i);
    start = after;
  }

  function cells(column: number): string[] {
    const found = new Array<string>(lines.length);
    for (let i = 0, place = column; i < found.length; i++, place += width + 1)
      found[i] = text.slice(bounds[place] + 1, bounds[place + 1]);
    return found;
  }

  function numbers(column: number, mark: DecimalMark): Float64Array | undefined {
    const values = new Float64Array(lines.length);
    for (let i = 0, place = column; i < values.length; i++, place += width + 1) {
      values[i] = plainDecimal(text, bounds[place] + 1, bounds[place + 1], mark);
      if (!Number.isNaN(values[i])) continue;
      const cell = text.slice(bounds[place] + 1, bounds[place + 1]);
      if (!isMissingNumber(cell) && Number.isNaN((values[i] = decimalIn(cell, mark)))) return undefined;
    }
    return values;
  }
  return { lines, sources, cells, numbers, used, characters: used };
}
