// From cells to classes.
import { counted, InputError, show } from "../../input/errors.js";
import { type Label, MOST_CLASSES } from "../../input/labels.js";
import { type Cell, isBlank, isMissing, numberIn, textOf } from "./cells.js";

/** Collects the classes of one or more files, and refuses two that look like spellings of one. */
export class Classes {
  private readonly found: Label[] = [];
  private readonly byCell = new Map<Cell, number>();
  private readonly byLook = new Map<string, { label: Label; place: string }>();
  private fromJson = false;
  private fromText = false;

  constructor(private readonly exact = false) {}

  /** Why a cell names no class, if so. */
  fault(cell: Cell): string | undefined {
    if (this.byCell.has(cell)) return undefined;
    if (isBlank(cell)) return "is empty. Fill it in";
    if (typeof cell === "object") return `is ${show(cell)}. Give a string, a number or a boolean`;
    if (this.exact || !isMissing(cell)) return undefined;
    return `is ${show(textOf(cell))}, which marks a missing value. Fill it in, pass --exact-labels if it is a class`;
  }

  /** A number for the cell's class, which `labelsOf` takes once every file has been read. */
  indexOf(cell: Cell, file: { name: string; dialect?: unknown }, line: number): number {
    let index = this.byCell.get(cell);
    if (index !== undefined) return index;
    const label = typeof cell === "string" ? textOf(cell).normalize() : (cell as Label);
    this[file.dialect ? "fromText" : "fromJson"] = true;
    // One file may be CSV, where 1 is text, and the other JSON Lines.
    const mixed = this.fromText && this.fromJson;
    index = this.found.findIndex((other) => (mixed ? String(other) === String(label) : other === label));
    if (index < 0) index = this.add(label, file.name, line);
    this.byCell.set(cell, index);
    return index;
  }

  /** Labels that are all plain numbers become numbers, so that 2 comes before 10. */
  labelsOf(indices: readonly number[]): Label[] {
    const areNumbers = this.found.every((label) => Number.isFinite(Number(label)) && String(Number(label)) === label);
    const labels = areNumbers && !this.fromJson ? this.found.map(Number) : this.found;
    return indices.map((index) => labels[index]);
  }

  private add(label: Label, name: string, line: number): number {
    const look = lookOf(String(label));
    const twin = this.byLook.get(look);
    if (twin && !this.exact) {
      const remedy = "Spell them alike if they are one class, or pass --exact-labels if they are two.";
      throw new InputError(
        name,
        `line ${line} has the label ${show(label)}, and ${twin.place} has ${show(twin.label)}. ${remedy}`,
      );
    }
    if (this.found.length === MOST_CLASSES) {
      const remedy = "Check that --label names the classes, and not an id or a measurement.";
      throw new InputError(name, `there are more than ${counted(MOST_CLASSES, "class", "classes")}. ${remedy}`);
    }
    this.byLook.set(look, { label, place: `line ${line} of ${name}` });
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
  const value = numberIn(text.replace(",", "."), ".");
  return Number.isNaN(value) ? text : String(value);
}
