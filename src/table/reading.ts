// One reading of one table: the options, and what there is to tell the user.
import { counted, InputError } from "../input/errors.js";
import type { TableOptions } from "./options.js";

/** A table that cannot be read as it is. */
export class TableError extends InputError {
  constructor(
    subject: string,
    problem: string,
    /** The option that would settle it, if there is one, so that a page can offer the choice. */
    readonly option?: keyof TableOptions,
  ) {
    super(subject, problem);
  }
}

/** What differs between the library and the command. */
export interface Caller {
  /** An option as the user would type it: `decimal: ","` or `--decimal ","`. */
  spell(option: string, value?: unknown): string;
  note(message: string): void;
  /** Rows are wanted as they come, so the form of a slow stream is judged from what has come so far. */
  isLive?: boolean;
  /** Names that the table should have. A row that holds them all is the header, even if they are numbers. */
  expectedNames?: readonly string[];
}

export class Reading {
  private skipped?: { rows: number; line: number; first: string };

  constructor(
    readonly name: string,
    readonly options: TableOptions,
    readonly caller: Caller,
  ) {}

  error(problem: string, option?: keyof TableOptions): TableError {
    return new TableError(this.name, problem, option);
  }

  note(message: string): void {
    this.caller.note(`${this.name}: ${message}`);
  }

  /** Counts a row that `skipInvalid` leaves out. */
  skip(line: number, describe: () => string): void {
    const { rows = 0, line: first = Infinity } = this.skipped ?? {};
    this.skipped = line < first ? { rows: rows + 1, line, first: describe() } : { ...this.skipped!, rows: rows + 1 };
  }

  noteSkipped(): void {
    if (this.skipped)
      this.note(`skipped ${counted(this.skipped.rows, "invalid row")}. The first: ${this.skipped.first}.`);
    this.skipped = undefined;
  }
}
