// The data of the demonstrations: simulations, and the data sets that come with the page.
import { readTable } from "datadepth/table";
import { html, nothing, type TemplateResult } from "lit-html";
import { counted, grouped } from "#datadepth/input/errors.js";
import { sample } from "../../../bench/harness/samples.js";
import { asChoices, type Choice, menu } from "../controls.js";
import { dataSetFile } from "../data-sets.js";
import { type Cloud, type Pair, sizeOf, toCloud } from "../picture/cloud.js";
import { state, update, whenChanged } from "../state.js";

interface Source {
  columns: Map<string, ArrayLike<number>>;
  /** Each row's class. */
  classes: string[];
  /** The columns to show first. */
  axes: string[];
  credit?: string;
}

/** `place` turns a draw of the given shape into a point of class 0 or 1. */
const simulations: Record<string, { shape: string; place: (x: number, y: number, k: number) => Pair }> = {
  "Two normal classes": { shape: "normal", place: (x, y, k) => [x + 3 * k, 0.4 * x + 0.8 * y - 0.6 * k] },
  "Heavy tails (Cauchy)": { shape: "heavy", place: (x, y, k) => [x + 4 * k, y + 2 * k] },
  "Curved classes": { shape: "normal", place: (x, y, k) => [x + k, 0.45 * y + (k - 0.5) * (2.6 - x * x)] },
  "Rounded, with ties": { shape: "normal", place: (x, y, k) => [Math.round(2 * x + 5 * k), Math.round(2 * y + x + k)] },
};
const SIZES = [60, 400, 5000, 100_000].map((size): Choice<number> => [size, grouped(size)]);

function simulate(name: string, size: number): Source {
  const { shape, place } = simulations[name];
  const data = sample(size, 2, { shape, seed: 7 }).data as Float64Array;
  const points = Array.from({ length: size }, (_, i) => place(data[2 * i], data[2 * i + 1], i % 2));
  const axes = ["x", "y"];
  const columns = new Map(axes.map((name, j) => [name, points.map((point) => point[j])]));
  return { columns, classes: points.map((_, i) => "AB"[i % 2]), axes };
}

async function load(file: string, credit: string, first: number[]): Promise<Source> {
  const { frame, names } = await readTable(dataSetFile(file));
  const measured = names.filter((name) => name !== "class");
  return {
    columns: new Map(measured.map((name) => [name, frame[name] as Float64Array])),
    classes: Array.from(frame.class as ArrayLike<string | number>, String),
    axes: first.map((j) => names[j]),
    credit,
  };
}

const dataSets: Record<string, Source> = {
  "Iris flowers": await load("iris", "Anderson 1935; Fisher 1936", [0, 1]),
  "Salmon growth rings": await load("salmon", "Johnson and Wichern 2002", [0, 1]),
  "Rock crabs": await load("crabs", "Campbell and Mahon 1974", [2, 1]),
  "Diabetes tests": await load("diabetes", "Reaven and Miller 1979", [2, 3]),
  "Blood markers": await load("biomedical", "StatLib", [1, 3]),
  "Spoken vowels": await load("vowel", "Peterson and Barney 1952", [0, 1]),
  "Ripley's mixture": await load("synthetic-train", "Ripley 1994", [0, 1]),
};

const sourceOf = whenChanged((name: string, size: number) => dataSets[name] ?? simulate(name, size));
/** Each is made once, since its edits are found by it. */
const originals = new Map<string, Cloud>();

/** The points that the menus name, before and after the user's edits. */
export function demoClouds(): { original: Cloud; cloud: Cloud } {
  const { source, size, edits } = state.demo;
  const { columns, classes, axes } = sourceOf(source, size);
  const { x = axes[0], y = axes[1] } = state.demoPicture;
  const key = JSON.stringify([source, classes.length, x, y]);
  if (!originals.has(key)) {
    const names = [...new Set(classes)].sort();
    const labels = Int32Array.from(classes, (name) => names.indexOf(name));
    const chosen = [x, y].map((name) => ({ name, values: columns.get(name)! }));
    originals.set(key, toCloud(chosen, { names, labels }).cloud);
  }
  const original = originals.get(key)!;
  return { original, cloud: edits.get(original) ?? original };
}

function chooseSource(changes: { source: string } | { size: number }): void {
  update("demo", { ...changes, selected: undefined, newClass: 0 });
  update("demoPicture", { x: undefined, y: undefined, showsAll: false });
}

function chooseAxis(changes: { x: string } | { y: string }): void {
  update("demo", { selected: undefined });
  update("demoPicture", changes);
}

export function sourceView(): TemplateResult {
  const { source, size, edits } = state.demo;
  const { columns, credit } = sourceOf(source, size);
  const { cloud, original } = demoClouds();
  const names = asChoices([...columns.keys()]);
  const sources = asChoices(Object.keys({ ...simulations, ...dataSets }));
  const axes = html`
    ${menu("Across", names, cloud.axes[0].name, (x) => chooseAxis({ x }))}
    ${menu("Up", names, cloud.axes[1].name, (y) => chooseAxis({ y }))}
  `;
  const hasOtherEdits = edits.size > Number(cloud !== original);
  return html`
    <section id="source" class="side" aria-labelledby="source-heading">
      <h3 id="source-heading">Sample data</h3>
      ${menu("Source", sources, source, (source) => chooseSource({ source }))}
      ${source in simulations ? menu("Points", SIZES, size, (size) => chooseSource({ size })) : axes}
      <p class="note" role="status">
        ${counted(sizeOf(cloud), "point")}. ${credit ? `Source: ${credit}.` : nothing}
        ${hasOtherEdits ? "Your edits of other data or columns are kept until you choose them again." : nothing}
      </p>
    </section>
  `;
}
