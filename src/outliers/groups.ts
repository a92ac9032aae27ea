// Reads data whose rows may be in groups, each of which is to be screened by itself.
import { type Data, readSample } from "../input/data.js";
import { isMissing, levelOf } from "../input/frame/cells.js";
import type { FrameOptions } from "../input/frame/features.js";
import { type FrameView, isFrame, viewFrame } from "../input/frame/frame.js";
import type { List } from "../input/lists.js";
import type { Sample } from "../input/points.js";
import { readRole } from "../input/training.js";

export interface Grouped {
  sample: Sample;
  /** The rows of each group, by its name. A row whose group is missing is in none. */
  groups?: Map<string, number[]>;
}

export function readGrouped(
  data: Data | FrameView,
  chosen: FrameOptions,
  curves: boolean,
  given?: List<unknown> | string,
): Grouped {
  if (given === undefined) return { sample: readSample(data, "data", chosen, { numbersOnly: true, curves }) };
  const view = isFrame(data) ? viewFrame(data, "data") : undefined;
  const role = view && readRole(view, given, "groups", "group");
  const sample = readSample(view ?? data, "data", chosen, { numbersOnly: true, curves, reserved: role?.reserved });
  const { cells } = role ?? readRole(sample.rows, given, "groups", "group");
  const groups = new Map<string, number[]>();
  for (let row = 0; row < sample.rows; row++) {
    if (isMissing(cells[row])) continue;
    const name = levelOf(cells[row]);
    if (!groups.get(name)?.push(row)) groups.set(name, [row]);
  }
  return { sample, groups };
}
