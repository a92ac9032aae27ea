import { open } from "../../table/open.js";
import { type Caller, Reading } from "../../table/reading.js";
import type { Table } from "../../table/table.js";
import { note } from "../failure.js";
import { nameOf, openBytes } from "../files.js";
import type { InputFlags } from "../flags.js";
import { flagOf } from "../library-flags.js";

/** `isLive` applies to a pipe only. */
export function openTable(
  path: string,
  flags: InputFlags,
  { isLive, expectedNames }: Pick<Caller, "isLive" | "expectedNames"> = {},
): Promise<Table> {
  const bytes = openBytes(path);
  const caller = { spell, note, expectedNames, isLive: isLive && !bytes.file };
  return open(bytes, new Reading(nameOf(path), flags, caller));
}

/** An option of the library's as a flag that can be pasted into a shell. */
export function spell(option: string, value?: unknown): string {
  const flag = flagOf(option === "features" ? "columns" : option);
  if (value === undefined || value === true) return flag;
  if (value === false) return flag.replace("--", "--no-");
  const text = Array.isArray(value) ? value.map(asCell).join() : (value as string | number).toString();
  if (/^\w[\w.-]*$/.test(text)) return `${flag} ${text}`;
  return `${flag} ${/["$`\\!]/.test(text) ? `'${text.replaceAll("'", "'\\''")}'` : `"${text}"`}`;
}

/** A list of names is a row of CSV. */
const asCell = (name: string): string => (/[",]/.test(name) ? `"${name.replaceAll('"', '""')}"` : name);
