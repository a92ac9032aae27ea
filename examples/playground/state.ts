// All that the page remembers. The views are drawn from it, so the controls always match the pictures.
import type { JobStatus } from "./job.js";
import type { Cloud } from "./picture/cloud.js";
import type { Layer, LayerChoice } from "./picture/layers.js";
import type { ListedRow, Report } from "./table/report.js";
import { firstSettings, type Settings } from "./table/settings.js";

/** How a picture of points is drawn. */
export interface PictureState extends LayerChoice {
  /** The columns on the axes, if the user has chosen them. */
  x?: string;
  y?: string;
  logX?: boolean;
  logY?: boolean;
  /** Whether the frame holds every point, or only the bulk. */
  showsAll?: boolean;
  layer?: Layer;
}

export interface State {
  table: {
    file?: File;
    settings: Settings;
    isDropping: boolean;
    /** The user has gone back to the start. The file and its analysis wait for them to go forward. */
    isPutAside?: boolean;
    report?: Report;
    /** The rows in view, from this place in the report's order. */
    listed: { first: number; rows: ListedRow[] };
    selected?: number;
  };
  tablePicture: PictureState;
  demo: {
    source: string;
    size: number;
    isEditing: boolean;
    /** The edited points, for each source and pair of columns. */
    edits: ReadonlyMap<Cloud, Cloud>;
    newClass: number;
    selected?: number;
  };
  demoPicture: PictureState;
  duel: { percent: number; outcome?: { cloud: Cloud; caption: string; sides: { layer: Layer; error: number }[] } };
  /** Milliseconds for a batch of depths, by notion. */
  race: Record<string, { wasm: number; plain: number } | undefined>;
  jobs: Record<string, JobStatus | undefined>;
}

const layerDefaults = { notion: "Halfspace depth", method: "H-depth, linear" } as const;

export const state: Readonly<State> = {
  table: { settings: firstSettings, isDropping: false, listed: { first: 0, rows: [] } },
  tablePicture: { view: "points", ...layerDefaults },
  demo: {
    source: "Two normal classes",
    size: 400,
    // On a touch screen, a swipe over the picture should scroll the page.
    isEditing: matchMedia("(hover: hover)").matches,
    edits: new Map(),
    newClass: 0,
  },
  demoPicture: { view: "contours", ...layerDefaults },
  duel: { percent: 10 },
  race: {},
  jobs: {},
};

let listener = (): void => {};
let isQueued = false;

export function onChange(draw: () => void): void {
  listener = draw;
}

/** The one way to change the state. Changes that are made together are drawn once. */
export function update<Part extends keyof State>(part: Part, changes: Partial<State[Part]>): void {
  Object.assign(state, { [part]: { ...state[part], ...changes } });
  if (isQueued) return;
  isQueued = true;
  queueMicrotask(() => {
    isQueued = false;
    listener();
  });
}

/** Calls `derive` only when an argument is not the one of the call before, and otherwise repeats its result. */
export function whenChanged<Args extends unknown[], Result>(
  derive: (...args: Args) => Result,
): (...args: Args) => Result {
  let latest: { args: Args; result: Result } | undefined;
  return (...args) => {
    if (!latest?.args.every((arg, i) => arg === args[i])) latest = { args, result: derive(...args) };
    return latest.result;
  };
}
