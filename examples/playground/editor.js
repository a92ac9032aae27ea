// Moves, adds and removes the points of a chart, by pointer and by keyboard.
import { withAdded, withMoved, withRemoved } from "./cloud.js";

const MOUSE_REACH = 9;
const TOUCH_REACH = 18;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const clamp = (value, most) => Math.max(0, Math.min(value, most));

/** `newLabel` gives the class of a point that is added; `onEdit` gets each new cloud. */
export function makeEditable(chart, { newLabel, onEdit, readout }) {
  const { canvas, scene } = chart;
  let grip;

  const pixelOf = (i) => chart.scales.map((scale, j) => scale(scene.cloud.data[2 * i + j]));
  const inFrame = ([x, y]) => [clamp(x, chart.width), clamp(y, chart.height)];

  function nearest([x, y], reach) {
    const { data } = scene.cloud;
    const [toX, toY] = chart.scales;
    let found;
    for (let i = 0, least = reach ** 2; i < data.length / 2; i++) {
      const square = (toX(data[2 * i]) - x) ** 2 + (toY(data[2 * i + 1]) - y) ** 2;
      if (square < least) [found, least] = [i, square];
    }
    return found;
  }

  function select(selected) {
    chart.show({ selected });
    const { data, labels, classes } = scene.cloud;
    const [x, y] = [0, 1].map((j) => Number(data[2 * selected + j]?.toPrecision(4)));
    readout.textContent =
      selected === undefined ? "" : `Point ${selected + 1}, ${classes[labels[selected]]}: ${x}, ${y}.`;
  }

  function edit(cloud, selected) {
    onEdit(cloud);
    select(selected);
  }

  const move = (i, pixel) => edit(withMoved(scene.cloud, i, chart.toData(inFrame(pixel))), i);
  const add = (pixel) =>
    edit(withAdded(scene.cloud, chart.toData(inFrame(pixel)), newLabel()), scene.cloud.labels.length);

  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    const pixel = chart.locate(event);
    const i = nearest(pixel, event.pointerType === "touch" ? TOUCH_REACH : MOUSE_REACH);
    grip = { i, pixel };
    if (i === undefined) return;
    canvas.setPointerCapture(event.pointerId);
    select(i);
  };
  // A finger on a point drags it; anywhere else it scrolls the page.
  canvas.addEventListener("touchstart", (event) => grip?.i !== undefined && event.preventDefault(), { passive: false });
  canvas.onpointermove = (event) => {
    const pixel = chart.locate(event);
    if (grip?.i !== undefined) move(grip.i, pixel);
    else canvas.style.cursor = nearest(pixel, MOUSE_REACH) === undefined ? "" : "grab";
  };
  canvas.onpointerup = (event) => {
    const pixel = chart.locate(event);
    const isClick = grip && grip.i === undefined && Math.hypot(pixel[0] - grip.pixel[0], pixel[1] - grip.pixel[1]) < 6;
    if (isClick && inFrame(pixel).every((value, j) => value === pixel[j])) add(pixel);
    grip = undefined;
  };
  canvas.onpointercancel = () => (grip = undefined);

  canvas.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { key, shiftKey } = event;
    const { cloud, selected } = scene;
    const count = cloud.labels.length;
    if (/^n$/i.test(key) || (key in ARROWS && selected === undefined)) select(((selected ?? -1) + 1) % count);
    else if (/^p$/i.test(key)) select(((selected ?? 0) + count - 1) % count);
    else if (key in ARROWS)
      move(
        selected,
        pixelOf(selected).map((value, j) => value + (shiftKey ? 40 : 8) * ARROWS[key][j]),
      );
    else if (key === "Enter") add([chart.width / 2, chart.height / 2]);
    else if (["Delete", "Backspace"].includes(key) && selected !== undefined && count > 1)
      edit(withRemoved(cloud, selected));
    else if (key === "Escape") select();
    else return;
    event.preventDefault();
  };

  return { deselect: () => select() };
}
