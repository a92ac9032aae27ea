// Rows with their labels, from points or from a frame.
import { type Data, keepRows, readSample } from "./data.js";
import { InputError, show } from "./errors.js";
import type { FrameOptions, Purpose } from "./frame/features.js";
import { type FrameView, isFrame, viewFrame } from "./frame/frame.js";
import { indexLabels, type Label, type Labels, type Training } from "./labels.js";
import { type List, readList } from "./lists.js";

/** Something that each row has beside its features, such as a label or a group. */
export interface Role {
  cells: ArrayLike<unknown>;
  /** The columns that hold it, and so are no features. */
  reserved: string[];
}

/** A role is given as a list, or as the name of a frame's column. `entry` is what one cell is called: "label". */
export function readRole(
  view: FrameView | number,
  given: List<unknown> | string,
  subject: string,
  entry: string,
): Role {
  if (typeof given === "string") {
    if (typeof view === "number")
      throw new InputError(
        subject,
        `got the name ${show(given)}, but only a frame has columns by name. Give a list with one ${entry} a row.`,
      );
    const name = view.find(given);
    return { cells: view.cells(name), reserved: [name] };
  }
  if (typeof view === "number") return { cells: readList(given, view, subject, entry), reserved: [] };
  const cells = readList(given, view.rows, subject, entry);
  return { cells, reserved: view.copiesOf(cells) };
}

/** In a frame, a row without a label is skipped. With points it is an error, as a gap is. */
export function readTraining<Name extends Label>(
  x: Data | FrameView,
  given: Labels<Name> | string,
  chosen: FrameOptions = {},
  purpose: Purpose = {},
): Training<Name> {
  if (!isFrame(x)) {
    const sample = readSample(x, "x", chosen, purpose);
    return { sample, ...indexLabels<Name>(readRole(sample.rows, given, "labels", "label").cells) };
  }
  const view = viewFrame(x, "x");
  const { cells, reserved } = readRole(view, given, "labels", "label");
  const { classes, labels } = indexLabels<Name>(cells, (cell) => view.lacksLabel(cell));
  const all = readSample(view, "x", chosen, {
    ...purpose,
    labels,
    reserved: [...reserved, ...(purpose.reserved ?? [])],
  });
  const own = all.frame!.keptRows?.map((row) => labels[row]) ?? labels;
  if (!own.includes(-1)) return { sample: all, classes, labels: own };
  const labelled = own.map((_, i) => i).filter((i) => own[i] >= 0);
  return { sample: keepRows(all, labelled), classes, labels: labelled.map((i) => own[i]) };
}
