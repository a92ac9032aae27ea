import { isA } from "./built-in.js";

/** Input that datadepth cannot use. The message names the place and the remedy. */
export class InputError extends Error {
  /** Tells it from other errors, also where `instanceof` cannot. */
  override name = "InputError";

  constructor(subject: string, problem: string) {
    super(`${subject}: ${problem}`);
  }
}

/** A value as a message shows it. */
export function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (typeof value === "bigint") return `${value}n`;
  if (isA("Date", value)) return "a Date";
  if (typeof value === "function") return "a function";
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "an array" : "an object";
  return String(value);
}

/** A longer list would bury the rest of its message. */
export const MOST_LISTED = 12;

/** The first few of some names or labels. */
export function listed(names: readonly unknown[]): string {
  const more = names.length > MOST_LISTED ? ` and ${names.length - MOST_LISTED} more` : "";
  return names.slice(0, MOST_LISTED).map(show).join(", ") + more;
}

/** A whole number with thousands separators. `toLocaleString` would take 20 ms to load its tables. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "1 row", "2,000 rows". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${grouped(count)} ${count === 1 ? noun : plural}`;
}

/** A column by its name if it has one, else by its index. */
export function columnName({ names }: { names?: readonly string[] }, column: number): string {
  return `column ${names ? show(names[column]) : column}`;
}
