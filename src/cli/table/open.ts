import { type InputFlags, spell } from "../../analysis/flags.js";
import { open } from "../../table/open.js";
import { type Caller, Reading } from "../../table/reading.js";
import type { Table } from "../../table/table.js";
import { note } from "../failure.js";
import { nameOf, openBytes } from "../files.js";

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
