// The flags that several commands share.
import { type Command, InvalidArgumentError, Option } from "commander";
import { MOST_WORKERS } from "../parallel/threads.js";

export interface InputFlags {
  columns?: string;
  ignore?: string;
  skipInvalid?: boolean;
  separator?: string;
  decimal?: "." | ",";
  headerLine?: number;
  /** False for a table without one. */
  header?: boolean;
}

export interface LabelFlags {
  label: string;
  exactLabels?: boolean;
}

export interface OutputFlags {
  out: string;
  json?: boolean;
  prefix?: string;
  keepFormulas?: boolean;
}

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
  if (/^[^"\r\n]$/.test(text)) return text;
  throw new InvalidArgumentError('It must be one character other than a quote, or "tab".');
}

export function addInputFlags(command: Command, columnsHelp = "the columns to use (default: those of numbers)"): void {
  command
    .optionsGroup("Input:")
    .option("-c, --columns <a,b,…>", columnsHelp)
    .addOption(new Option("--ignore <a,b,…>", "columns not to use").conflicts("columns"))
    .option("--skip-invalid", "skip and count rows with a missing or non-numeric cell")
    .option("--separator <character>", 'between cells, or "tab" (default: found from the file)', separator)
    .addOption(new Option("--decimal <mark>", "the decimal mark (default: found from the file)").choices([".", ","]))
    .option("--header-line <number>", "the line that names the columns (default: found from the file)", countUpTo(1000))
    .addOption(new Option("--no-header", "no line names the columns: call them 1, 2, 3, …").conflicts("headerLine"))
    .optionsGroup("Options:");
}

export function addLabelFlags(command: Command, { required }: { required: boolean }): void {
  command
    .addOption(new Option("-l, --label <column>", "the column that holds the classes").makeOptionMandatory(required))
    .option("--exact-labels", 'take labels such as "a" and "A" as two classes, and "NA" as a class');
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
