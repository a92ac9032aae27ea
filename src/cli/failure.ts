// What the command says on stderr, and how it ends.
import { getSystemErrorMap } from "node:util";
import { CommanderError } from "commander";
import { UsageError } from "../analysis/flags.js";
import { InputError } from "../input/errors.js";

/** A file that the system would not read or write. */
export class FileError extends Error {
  constructor(action: "read" | "write", name: string, cause: unknown) {
    const { errno = 0, message } = cause as NodeJS.ErrnoException;
    super(`cannot ${action} ${name}: ${getSystemErrorMap().get(errno)?.[1] ?? message}.`, { cause });
  }
}

/** Runs a check of the library's on the arguments. */
export function asUsage<Result>(check: () => Result): Result {
  try {
    return check();
  } catch (error) {
    throw error instanceof InputError ? new UsageError(error.message) : error;
  }
}

/** Text from a file, with nothing in it that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

export function note(message: string): void {
  // A progress bar may be on the line.
  process.stderr.write(`${process.stderr.isTTY ? "\r\x1b[K" : ""}datadepth: ${printable(message)}\n`);
}

/** Reports a failure, unless commander already has. */
export function exitCodeOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  const code = [InputError, UsageError, FileError].findIndex((kind) => error instanceof kind) + 1;
  if (code > 0) note((error as Error).message);
  else console.error(error);
  return code || 4;
}
