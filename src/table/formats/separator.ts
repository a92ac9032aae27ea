// What stands between the cells of a text file.
import { isMissingNumber } from "../../input/frame/cells.js";
import { commonest, isNumber } from "../numbers.js";
import { SPACES } from "../options.js";
import { Papa } from "../vendor/papaparse.js";
import { lineSplitter } from "./split-line.js";

/** In order of preference: where commas and semicolons both fit, the commas are decimal marks. */
const SEPARATORS = ["\t", ";", "|", ","];
/** Enough to outnumber the lines of a title. */
const JUDGED_ROWS = 100;

interface Fit {
  separator: string;
  /** The rows of the commonest length, among those that are split at all. */
  even: string[][];
}

/** The one that splits the most rows evenly. papaparse's own guess is upset by a title, and by decimal commas. */
export function findSeparator(head: string, newline: "\r" | "\n"): string {
  const lines = head.split(newline, JUDGED_ROWS).flatMap((line) => (line.trim() ? line.replace(/\r$/, "") : []));
  if (isOneColumn(lines.map((line) => line.trim()))) return lines.some((line) => line.includes(",")) ? "\t" : ",";

  const fits = SEPARATORS.filter((separator) => head.includes(separator)).flatMap((delimiter) => {
    const parsed = fitOf(delimiter, Papa.parse<string[]>(head, { delimiter, newline, preview: JUDGED_ROWS }).data);
    // A stray quote hides the lines after it from the parser.
    return head.includes('"') ? [parsed, fitOf(delimiter, lines.map(lineSplitter(delimiter)))] : [parsed];
  });
  const isBetter = (fit: Fit, than: Fit): boolean =>
    (fit.even.length - than.even.length || countNumbers(fit) - countNumbers(than)) > 0;
  const best = fits.reduce((most, fit) => (isBetter(fit, most) ? fit : most), { separator: ",", even: [] });

  // Spaces are in all sorts of text, so they must set more numbers apart, in most of the lines.
  const spaced = lines.filter((line) => /[ \t]/.test(line));
  const spaces = fitOf(SPACES, spaced.map(lineSplitter(SPACES)));
  const areEven = spaces.even.length >= best.even.length && 2 * spaces.even.length > lines.length;
  return areEven && countNumbers(spaces) > countNumbers(best) ? SPACES : best.separator;
}

/** A name above numbers, whose commas are then no separators. */
function isOneColumn([name = "", ...rest]: readonly string[]): boolean {
  const isPlain = (line: string): boolean => isMissingNumber(line) || (isNumber(line) && !/\s|,.*\.|\..*,/.test(line));
  return !SEPARATORS.some((separator) => name.includes(separator)) && !/\s\d/.test(name) && rest.every(isPlain);
}

function fitOf(separator: string, rows: string[][]): Fit {
  const width = commonest(rows.flatMap((row) => (row.length > 1 ? row.length : [])));
  return { separator, even: rows.filter((row) => row.length === width) };
}

const countNumbers = ({ even }: Fit): number => even.flat().filter(isNumber).length;
