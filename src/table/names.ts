import { show } from "../input/errors.js";
import type { Reading } from "./reading.js";

/** Gives each column a name of its own, by which a frame and a model can find it. */
export class Names {
  readonly list: string[] = [];
  private readonly taken = new Set<string>();
  private hasNoted = false;

  constructor(
    private readonly reading: Reading,
    written: readonly string[] = [],
  ) {
    for (const text of written) this.add(text);
  }

  /** A column without a name is called by its number, but for the first: R and pandas put their row names there. */
  add(written: string): void {
    const number = this.list.length + 1;
    const wanted = written.trim().normalize() || (number > 1 ? String(number) : "");
    let name = wanted;
    while (this.taken.has(name)) name = `${name} (${number})`;
    if (name !== wanted && !this.hasNoted) {
      this.reading.note(`more than one column is called ${show(wanted)}, so column ${number} goes by ${show(name)}.`);
      this.hasNoted = true;
    }
    this.taken.add(name);
    this.list.push(name);
  }
}
