// A shortcut for most of a long CSV file: lines without quotes, each with the right number of cells. It only notes where
// the cells end, and cuts out those of a column when they are asked for.
import type { Block } from "../format.js";

/** The whole lines of `text`, which has no quotes. Gives nothing if one of them is blank or of another width. */
export function plainLines(
  text: string,
  { separator, lineBreak, width }: { separator: string; lineBreak: string; width: number },
  firstLine: number,
): (Block & { used: number }) | undefined {
  const sources = text.split(lineBreak);
  const used = text.length - sources.pop()!.length;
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
  return { lines, sources, cells, used, characters: used };
}
