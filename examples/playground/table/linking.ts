// Lets a pointer and the keyboard select an item in a chart. A chart of the user's table is never edited.
import { Chart, reachOf } from "../picture/chart.js";
import type { Pair } from "../picture/cloud.js";
import { state } from "../state.js";
import { select } from "./actions.js";

const STEPS: Record<string, number> = { n: 1, ArrowRight: 1, p: -1, ArrowLeft: -1 };

export function linkedChart(itemAt: (pixel: Pair, reach: number) => number | undefined): Chart {
  const chart = new Chart({
    tabindex: "0",
    role: "application",
    "aria-label": "A picture of the table. The left and right arrows step through the list of rows.",
  });
  const under = (event: PointerEvent): number | undefined => itemAt(chart.locate(event), reachOf(event));
  // A swipe that scrolls the page ends in "pointercancel", and so selects nothing.
  chart.canvas.onpointerup = (event) => select(under(event));
  chart.canvas.onkeydown = (event) => {
    const { selected, report } = state.table;
    if (event.key === "Escape") return select();
    if (!(event.key in STEPS) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const { order } = report!.listing!;
    select(order.at(selected === undefined ? 0 : (order.indexOf(selected) + STEPS[event.key]) % order.length));
  };
  return chart;
}
