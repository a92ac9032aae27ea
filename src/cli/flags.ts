// The flags that several commands share.
import { type Command, InvalidArgumentError, Option } from "commander";
import { MOST_WORKERS } from "../parallel/threads.js";
import { isEncoding, isSeparator, LAST_HEADER_LINE } from "../table/options.js";

export interface WorkerFlags {
  workers?: number;
}

function countUpTo(most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from 1 to ${most}.`);
  };
}

function separator(text: string): string {
  if (text === "tab" || text === "\\t") return "\t";
  if (isSeparator(text)) return text;
  throw new InvalidArgumentError('It must be one character other than a quote, or "tab" or "spaces".');
}

function encoding(text: string): string {
  if (isEncoding(text)) return text;
  throw new InvalidArgumentError("It must be the name of an encoding, such as windows-1252 or utf-16le.");
}

const FOUND = "(default: found from the file)";

/** A list that is given twice is one longer list. */
const appended = (text: string, earlier?: string): string => (earlier === undefined ? text : `${earlier},${text}`);

interface InputHelp {
  /** What --columns means to this command. */
  columns?: string;
  /** Whether --label gives classes, and must be given. Otherwise its column is only left out. */
  classes?: "required" | "optional";
  /** Whether the command can fit on categories. */
  categories?: boolean;
}

export function addInputFlags(command: Command, { columns, classes, categories }: InputHelp = {}): void {
  const labelHelp = classes ? "the column that holds the classes" : "a column of classes, which is then not used";
  command
    .optionsGroup("Columns:")
    .addOption(new Option("-l, --label <column>", labelHelp).makeOptionMandatory(classes === "required"))
    .option("-c, --columns <a,b,…>", columns ?? "the columns to use (default: all but ids, dates and free text)")
    .addOption(new Option("--ignore <a,b,…>", "columns not to use").argParser(appended).conflicts("columns"))
    .addOption(
      new Option("--categories <a,b,…>", "columns to take as categories although they hold numbers")
        .argParser(appended)
        .hideHelp(!categories),
    );
  if (classes) command.option("--exact-labels", 'take labels such as "a" and "A" as two classes, and "NA" as a class');
  command
    .optionsGroup("Input:")
    .option("--sheet <name>", "a workbook's sheet, by name or number (default: the first with numbers)")
    .option("--encoding <name>", "the encoding of text, such as windows-1252 (default: utf-8)", encoding)
    .option("--separator <character>", `between cells, or "tab" or "spaces" ${FOUND}`, separator)
    .addOption(new Option("--decimal <mark>", `the decimal mark ${FOUND}`).choices([".", ","]))
    .option("--header-line <number>", `the line that names the columns ${FOUND}`, countUpTo(LAST_HEADER_LINE))
    .addOption(new Option("--no-header", "no line names the columns: call them 1, 2, 3, …").conflicts("headerLine"))
    .option("--skip-invalid", "skip and count rows of the wrong length, or with a gap or text for a number")
    .optionsGroup("Options:");
}

/** `isOptional` adds --curves, for a command that reads other tables too. `classifies` adds the classifiers' options. */
export function addCurveFlags(command: Command, { isOptional = false, classifies = false } = {}): void {
  command.optionsGroup("Curves:");
  if (isOptional) command.option("--curves", "read curves: one a row, or in long form with an id, a time and a value");
  command
    .option("--id <column>", `in long form, the column that names the curve ${FOUND}`)
    .option("--time <column>", `the column of positions along the curve ${FOUND}`)
    .option("--value <column>", `the column of measurements ${FOUND}`);
  if (classifies) {
    command
      .option("--derivative <order>", "classify by the curves' values (0), slopes (1) or curvatures (2)", Number)
      .option("--resolution <points>", "first average the curves down to so many points", Number);
  }
  command.optionsGroup("Options:");
}

/** For the commands that write their input's rows with more columns. */
export function addOutputFlags(command: Command): void {
  command
    .optionsGroup("Output:")
    .option("-o, --out <file>", 'where to write; "-" is the standard output', "-")
    .option("--json", "write JSON Lines, whatever the input's form")
    .option("--prefix <text>", "put this before the name of each new column")
    .option("--keep-formulas", "do not put ' before cells that a spreadsheet would run as a formula")
    .optionsGroup("Options:");
}

export function addWorkerFlag(command: Command): void {
  const help = "how many worker threads (default: one a core, once the work pays for them)";
  command.option("-w, --workers <count>", help, countUpTo(MOST_WORKERS));
}

export function addExamples(command: Command, ...examples: string[]): void {
  command.addHelpText("after", `\nExamples:\n${examples.map((example) => `  ${example}`).join("\n")}`);
}
