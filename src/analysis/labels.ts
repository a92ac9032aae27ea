// From cells to classes.
import { counted, InputError, show } from "../input/errors.js";
import { isMissing, numberIn } from "../input/frame/cells.js";
import { asLabel, type Label, MOST_CLASSES } from "../input/labels.js";
import { type Cell, isBlank, textOf } from "../table/format.js";
import type { TableView } from "../table/view.js";

/** Collects the classes of one or more files, and refuses two that look like spellings of one. */
export class Classes {
  private readonly found: Label[] = [];
  private readonly byCell = new Map<Cell, number>();
  private readonly byLook = new Map<string, { label: Label; place: string }>();
  /** Whether labels have come from files whose cells have types, and from files of text. */
  private readonly sources = { typed: false, text: false };

  constructor(private readonly exact = false) {}

  /** A number for each row's class, or −1 for none. `labelsOf` takes them once every file has been read. */
  read(view: TableView, column: string): Int32Array {
    // A workbook's column may mix the number 1 with the text "1", and nobody means two classes by that.
    const isText = ["delimited", "workbook"].includes(view.table.format.kind);
    this.sources[isText ? "text" : "typed"] = true;
    return Int32Array.from(view.cells(column), (given, row) => {
      const cell = isText ? textOf(given) : given;
      if (!this.byCell.has(cell)) this.byCell.set(cell, this.indexOf(cell, view, row));
      return this.byCell.get(cell)!;
    });
  }

  /** Labels that are all plain numbers become numbers, so that 2 comes before 10. */
  labelsOf(indices: Int32Array): (Label | null)[] {
    const areNumbers = this.found.every((label) => Number.isFinite(Number(label)) && String(Number(label)) === label);
    const labels = areNumbers && !this.sources.typed ? this.found.map(Number) : this.found;
    return Array.from(indices, (index) => labels[index] ?? null);
  }

  private indexOf(cell: Cell, view: TableView, row: number): number {
    if (this.exact ? isBlank(cell) : isMissing(cell)) return -1;
    if (typeof cell === "object") {
      const remedy = "Give a string, a number or a boolean.";
      throw new InputError(view.subject, `${view.place(row)} has ${show(cell)} for its label. ${remedy}`);
    }
    const label = typeof cell === "string" ? cell.trim().normalize() : asLabel(cell as Label);
    // One file may be CSV, where 1 is text, and the other JSON Lines.
    const mixed = this.sources.text && this.sources.typed;
    const index = this.found.findIndex((other) => (mixed ? String(other) === String(label) : other === label));
    return index >= 0 ? index : this.add(label, view.subject, view.place(row));
  }

  private add(label: Label, name: string, place: string): number {
    const look = lookOf(String(label));
    const twin = this.byLook.get(look);
    if (twin && !this.exact) {
      const remedy = "Spell them alike if they are one class, or pass --exact-labels if they are two.";
      throw new InputError(
        name,
        `${place} has the label ${show(label)}, and ${twin.place} has ${show(twin.label)}. ${remedy}`,
      );
    }
    if (this.found.length === MOST_CLASSES) {
      const remedy = "Check that --label names the classes, and not an id or a measurement.";
      throw new InputError(name, `there are more than ${counted(MOST_CLASSES, "class", "classes")}. ${remedy}`);
    }
    this.byLook.set(look, { label, place: `${place} of ${name}` });
    return this.found.push(label) - 1;
  }
}

/** The same for "Yes", "yes." and "ｙｅｓ", and for "1" and "1.0". */
function lookOf(label: string): string {
  const text = label
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/\p{C}|\.$/gu, "");
  const value = numberIn(text.replace(",", "."));
  // Long ids that differ may round to one double.
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? String(value) : text;
}

export function noteUnlabelled(view: TableView, column: string, indices: Int32Array): void {
  const first = indices.indexOf(-1);
  if (first < 0) return;
  const count = indices.filter((index) => index < 0).length;
  const word = Array.from(view.cells(column)).find((cell, row) => indices[row] < 0 && !isBlank(cell));
  const remedy = word === undefined ? "" : ` If ${show(word)} is a class, pass --exact-labels.`;
  view.table.reading.note(
    `leaving out ${counted(count, "row")} without a label. The first is ${view.place(first)}.${remedy}`,
  );
}
