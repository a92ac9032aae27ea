// What a user says of a table: by the command's flags, or by the page's controls, which have the same names.
import type { TableOptions } from "../table/options.js";

export interface InputFlags extends TableOptions {
  label?: string;
  exactLabels?: boolean;
  columns?: string;
  ignore?: string;
  categories?: string;
  /** Not a flag: this table follows one that was fitted on, to which --columns applied. */
  isBesideData?: boolean;
}

export interface CurveFlags {
  curves?: boolean;
  /** The columns of a long table. */
  id?: string;
  time?: string;
  value?: string;
}

export interface OutputFlags {
  out: string;
  json?: boolean;
  prefix?: string;
  keepFormulas?: boolean;
}

/** How results are written, wherever they go. */
export type WritingFlags = Omit<OutputFlags, "out">;

/** Arguments that cannot be right, whatever the files hold. */
export class UsageError extends Error {}

export const flagOf = (key: string): string => `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

/** An option of the library's as a flag that can be pasted into a shell. */
export function spell(option: string, value?: unknown): string {
  const flag = flagOf(option === "features" ? "columns" : option);
  if (value === undefined || value === true) return flag;
  if (value === false) return flag.replace("--", "--no-");
  const text = Array.isArray(value) ? listOf(value as string[]) : (value as string | number).toString();
  if (/^\w[\w.-]*$/.test(text)) return `${flag} ${text}`;
  return `${flag} ${/["$`\\!]/.test(text) ? `'${text.replaceAll("'", "'\\''")}'` : `"${text}"`}`;
}

/** A list of names is a row of CSV. */
export const listOf = (names: readonly string[]): string =>
  names.map((name) => (/[",]/.test(name) ? `"${name.replaceAll('"', '""')}"` : name)).join();
