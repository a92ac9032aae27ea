// Splits one line by itself, for what a CSV parser has no rule for: runs of spaces, and quotes that are out of place.
import { SPACES } from "../options.js";

const QUOTED = '"([^"]*(?:""[^"]*)*)"';

/** A character as a regular expression takes it, whatever it is. */
export const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Quotes count only around a whole cell, with or without spaces beside them. Any other quote is part of the text. */
export function lineSplitter(separator: string): (line: string) => string[] {
  const between = escaped(separator);
  const padding = separator === " " ? "" : " *";
  const cell =
    separator === SPACES
      ? new RegExp(`${QUOTED}(?=[ \\t]|$)|([^ \\t]+)`, "g")
      : new RegExp(`(?:^|${between})(?:${padding}${QUOTED}${padding}(?=${between}|$)|([^${between}]*))`, "g");
  // An empty first cell would be a match of no length, after which the search skips a character.
  const start = (line: string): string => (separator !== SPACES && line.startsWith(separator) ? `""${line}` : line);
  return (line) => Array.from(start(line).matchAll(cell), ([, quoted, plain]) => plain ?? quoted.replaceAll('""', '"'));
}
