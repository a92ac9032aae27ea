// The first demonstration: points that can be edited, with the layer that the visitor chooses.
import { html, nothing, type TemplateResult } from "lit-html";
import { button, checkbox, type Choice, menu, segments } from "../controls.js";
import { rounded } from "../format.js";
import { Chart } from "../picture/chart.js";
import { type Cloud, pointOf } from "../picture/cloud.js";
import { Picture, VIEWS } from "../picture/picture.js";
import { state, update } from "../state.js";
import { deleteSelected, makeEditable, undoEdits } from "./editor.js";
import { demoClouds } from "./source.js";

const chart = new Chart({
  tabindex: "0",
  role: "application",
  "aria-label": "The sample's points",
  "aria-describedby": "keys",
});
const picture = new Picture("demoPicture", chart);
makeEditable(chart);

function describePoint(cloud: Cloud, i: number): string {
  const { names, labels } = cloud.classes;
  return `Point ${i + 1}, ${names[labels[i]]}: ${pointOf(cloud, i)
    .map((value) => rounded(value))
    .join(", ")}.`;
}

export function exploreView(): TemplateResult {
  const { isEditing, selected, newClass } = state.demo;
  const { cloud, original } = demoClouds();
  const classes = cloud.classes.names.map((name, label): Choice<number> => [label, name]);
  const tools = html`
    ${menu("Add to", classes, newClass, (newClass) => update("demo", { newClass }))}
    ${button("Delete point", deleteSelected, selected !== undefined)}
  `;
  return html`
    <section id="explore" aria-labelledby="explore-heading">
      <div class="bar">
        <h3 id="explore-heading">Depth in two columns</h3>
        ${segments("What to draw", VIEWS.slice(1), picture.state.view, (view) => picture.change({ view }))}
      </div>
      <div class="tools">${picture.variantMenu()}</div>
      ${picture.view({ cloud, selected }, "", original)}
      <div class="tools">
        ${checkbox("Edit the points", isEditing, (isEditing) => update("demo", { isEditing }))}
        ${isEditing ? tools : nothing} ${button("Undo edits", undoEdits, cloud !== original)}
        <span class="readout" aria-live="polite">${selected === undefined ? "" : describePoint(cloud, selected)}</span>
      </div>
      <p id="keys" class="note">
        ${isEditing ? "Drag a point to move it, or click an empty place to add one." : "Click a point to see its values."}
        <span class="keyboard">
          Keys: <kbd>N</kbd> <kbd>P</kbd> pick${
            isEditing ? html`, arrows move, <kbd>Enter</kbd> adds, <kbd>Delete</kbd> removes` : nothing
          }.
        </span>
      </p>
    </section>
  `;
}
