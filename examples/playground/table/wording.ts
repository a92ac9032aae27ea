// The command's messages name its flags. Here they name the page's controls.
import { capitalized } from "../format.js";
import { state } from "../state.js";

/** The control for each flag. */
export const TITLES = {
  encoding: "Encoding",
  sheet: "Sheet",
  separator: "Separator",
  decimal: "Decimal mark",
  "header-line": "Header",
  "no-header": "Header",
  "skip-invalid": "Skip invalid rows",
  "exact-labels": "Take labels exactly as written",
  prefix: "Prefix of the results",
  label: "Classes",
  columns: "Columns",
  ignore: "Columns",
  categories: "Columns",
  clusters: "Number of clusters",
  method: "Method",
  priors: "Weigh the classes alike",
  id: "Curve id",
  time: "Time",
  value: "Value",
} as const;

export type Flag = keyof typeof TITLES;

/** Text in quotes, which may be the file's own and stays as it is; or a flag, with the verb before it and its value. */
const QUOTE_OR_FLAG =
  /"(?:[^"\\]|\\.)*"|(\b(?:[Pp]ass|[Aa]dd|[Tt]ry) )?--([a-z-]+)(?: ("(?:[^"\\]|\\.)*"|auto\b|equal\b|new_))?/g;

/** Whole phrases that have no counterpart word for word. */
const PHRASES: [RegExp, string][] = [
  [/ To stop this, pass --keep-formulas\.$/, ""],
  [/, such as --prefix new_\.$/, "."],
  [/Give --label with their column\.$/, "Choose their column under --label."],
  [/--method auto --priors equal/, "--method auto, and pass --priors equal"],
  [/--clusters divides them all the same/, "set a --clusters to divide them all the same"],
];

function instruction(flag: Flag, value?: string): string {
  const title = `“${TITLES[flag]}”`;
  if (flag === "ignore") return `leave out ${value} under ${title}`;
  if (flag === "categories") return `make ${value} a category under ${title}`;
  if (flag === "no-header") return `set ${title} to "None"`;
  if (["skip-invalid", "exact-labels", "priors"].includes(flag)) return `tick ${title}`;
  return value ? `set ${title} to ${value}` : `set ${title}`;
}

/** The panel names the file already. */
export function inPageWords(message: string): string {
  const subject = `${state.table.file?.name}: `;
  const own = message.startsWith(subject) ? message.slice(subject.length) : message.replace(/^(data|x|labels): /, "");
  const text = PHRASES.reduce((text, [phrase, instead]) => text.replace(phrase, instead), own);
  return capitalized(
    text.replace(QUOTE_OR_FLAG, (whole, verb?: string, flag?: string, value?: string) => {
      if (!flag || !(flag in TITLES)) return whole;
      if (!verb) return value ?? `“${TITLES[flag as Flag]}”`;
      const words = instruction(flag as Flag, value);
      return /^[A-Z]/.test(verb) ? capitalized(words) : words;
    }),
  );
}

export function flagsNamedIn(message: string): Flag[] {
  const flags = Array.from(message.matchAll(QUOTE_OR_FLAG), ([, , flag]) =>
    flag === "no-header" ? "header-line" : flag,
  );
  return [...new Set(flags)].filter((flag): flag is Flag => flag in TITLES);
}
