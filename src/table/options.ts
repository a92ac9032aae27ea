import * as v from "valibot";
import { wholeNumber } from "../input/options.js";

/** How to read a table. Whatever is not given is found from the file. */
export interface TableOptions {
  /** What messages call the table. The default is a `File`'s name, or "table". */
  name?: string;
  /** The encoding of text, as `TextDecoder` names it, such as "windows-1252". The default is UTF-8. */
  encoding?: string;
  /** A workbook's sheet, by its name or its number from 1. The default is the first that holds numbers. */
  sheet?: string | number;
  /** The character between cells, or "spaces" for any run of spaces and tabs. */
  separator?: string;
  /** The decimal mark. The other mark may then separate thousands. */
  decimal?: "." | ",";
  /** The line that names the columns, from 1. */
  headerLine?: number;
  /** False if no line names the columns. They are then called "1", "2", "3" and so on. */
  header?: boolean;
  /** Leaves out rows with too many or too few cells, and counts them in a note. */
  skipInvalid?: boolean;
}

export const SPACES = "spaces";
/** A header is looked for in the start of a file only. */
export const LAST_HEADER_LINE = 1000;

export const isSeparator = (text: string): boolean => text === SPACES || /^[^"\r\n]$/.test(text);

export function isEncoding(label: string): boolean {
  try {
    return Boolean(new TextDecoder(label));
  } catch {
    return false;
  }
}

const textThat = (test: (text: string) => boolean, wanted: string): v.GenericSchema<string> =>
  v.pipe(v.string(wanted), v.check(test, wanted));

export const tableOptions = v.strictObject({
  name: v.optional(v.string("a string")),
  encoding: v.optional(textThat(isEncoding, 'the name of an encoding, such as "windows-1252"')),
  sheet: v.optional(v.union([v.string(), v.number()], "a sheet's name, or its number from 1")),
  separator: v.optional(textThat(isSeparator, `one character other than a quote, or "${SPACES}"`)),
  decimal: v.optional(v.picklist([".", ","], '"." or ","')),
  headerLine: v.optional(wholeNumber(1, LAST_HEADER_LINE)),
  header: v.optional(v.boolean("true or false")),
  skipInvalid: v.optional(v.boolean("true or false")),
});
