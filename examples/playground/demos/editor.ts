// Picks the points of a demonstration and, while editing is on, moves, adds and deletes them.
import { type Chart, reachOf } from "../picture/chart.js";
import { type Cloud, type Pair, pointOf, sizeOf, subset, withAdded, withMoved } from "../picture/cloud.js";
import { nearestPoint } from "../picture/points.js";
import { state, update } from "../state.js";
import { demoClouds } from "./source.js";

const ARROWS: Record<string, Pair> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** In pixels: an arrow key's step, with Shift and without, and the most that a pointer slips in a click. */
const [LONG_STEP, STEP, SLIP] = [40, 8, 6];

const current = (): Cloud => demoClouds().cloud;
const select = (selected?: number): void => update("demo", { selected });

function edit(cloud: Cloud, selected?: number): void {
  update("demo", { edits: new Map(state.demo.edits).set(demoClouds().original, cloud), selected });
}

export function undoEdits(): void {
  const edits = new Map(state.demo.edits);
  edits.delete(demoClouds().original);
  update("demo", { edits, selected: undefined });
}

export function deleteSelected(): void {
  const { selected } = state.demo;
  if (selected !== undefined && sizeOf(current()) > 1) edit(subset(current(), (i) => i !== selected));
}

export function makeEditable(chart: Chart): void {
  const { canvas } = chart;
  let grip: { i?: number; pixel: Pair; isDragged?: boolean } | undefined;

  const move = (i: number, pixel: Pair): void => edit(withMoved(current(), i, chart.frame.toData(pixel)), i);
  const add = (pixel: Pair): void =>
    edit(withAdded(current(), chart.frame.toData(pixel), state.demo.newClass), sizeOf(current()));
  const under = (event: PointerEvent): number | undefined =>
    nearestPoint(current(), chart.frame, chart.locate(event), reachOf(event));
  const isHolding = (): boolean => state.demo.isEditing && grip?.i !== undefined;

  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    grip = { i: under(event), pixel: chart.locate(event) };
    if (isHolding()) canvas.setPointerCapture(event.pointerId);
  };
  // While editing, a finger on a point drags it. Otherwise it scrolls the page.
  canvas.addEventListener("touchstart", (event) => isHolding() && event.preventDefault(), { passive: false });
  canvas.onpointermove = (event) => {
    const [x, y] = chart.locate(event);
    if (!grip) {
      canvas.style.cursor = under(event) !== undefined ? "pointer" : state.demo.isEditing ? "crosshair" : "";
      return;
    }
    grip.isDragged ||= Math.hypot(x - grip.pixel[0], y - grip.pixel[1]) > SLIP;
    if (grip.isDragged && isHolding()) move(grip.i!, [x, y]);
  };
  canvas.onpointerup = () => {
    if (grip && !grip.isDragged) {
      const [x, y] = grip.pixel;
      const isInFrame = x >= 0 && y >= 0 && x <= chart.frame.width && y <= chart.frame.height;
      if (grip.i === undefined && state.demo.isEditing && isInFrame) add(grip.pixel);
      else select(grip.i);
    }
    grip = undefined;
  };
  canvas.onpointercancel = canvas.onpointerleave = () => (grip = undefined);

  canvas.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { key, shiftKey } = event;
    const { selected, isEditing } = state.demo;
    const count = sizeOf(current());
    if (/^n$/i.test(key)) select(((selected ?? -1) + 1) % count);
    else if (/^p$/i.test(key)) select(((selected ?? 0) + count - 1) % count);
    else if (key === "Escape") select();
    else if (!isEditing) return;
    else if (key in ARROWS && selected !== undefined) {
      const [x, y] = chart.frame.toPixel(pointOf(current(), selected));
      const step = shiftKey ? LONG_STEP : STEP;
      move(selected, [x + step * ARROWS[key][0], y + step * ARROWS[key][1]]);
    } else if (key === "Enter") add([chart.frame.width / 2, chart.frame.height / 2]);
    else if (key === "Delete" || key === "Backspace") deleteSelected();
    else return;
    event.preventDefault();
  };
}
