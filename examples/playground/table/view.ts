// The user's own table: a place to drop it, what was read, and the analysis.
import { html, nothing, type TemplateResult } from "lit-html";
import { counted } from "#datadepth/input/errors.js";
import { button, type Choice, segments } from "../controls.js";
import { dataSetFile } from "../data-sets.js";
import { state } from "../state.js";
import { changeSettings, job, openFile, save, shownFile } from "./actions.js";
import { curvesView } from "./curves-view.js";
import { pointsView } from "./points-view.js";
import type { Findings, Report, TextTable } from "./report.js";
import { rowsView } from "./rows-view.js";
import { analysisControls, columnsView, controlsFor, OWN_FLAGS, readingView } from "./settings-view.js";
import type { Analysis } from "./settings.js";
import { flagsNamedIn, inPageWords } from "./wording.js";

const ANALYSES: Choice<Analysis>[] = [
  ["outliers", "Outliers"],
  ["classifiers", "Classifiers"],
  ["groups", "Groups"],
  ["clusters", "Clusters"],
  ["curves", "Curves"],
];

const EXAMPLES: [title: string, dataSet: string, analysis: Analysis][] = [
  ["Outliers in blood markers", "biomedical", "outliers"],
  ["Classifiers of iris flowers", "iris", "classifiers"],
  ["Curves of sea temperature", "elnino", "curves"],
];

function chooseFile({ target }: Event): void {
  const input = target as HTMLInputElement;
  openFile(input.files![0]);
  // The same file may be chosen again, after it has been corrected.
  input.value = "";
}

function fileView(): TemplateResult {
  const { file: opened, report, isDropping } = state.table;
  const file = shownFile();
  const outline = report?.outline;
  const welcome = html`
    <p class="note">
      Find outliers and their reasons, compare classifiers or groups, find clusters, or rank curves. Nothing is
      installed, and nothing is uploaded.
    </p>
    <div class="tools">
      <span class="note">Or try</span>
      ${EXAMPLES.map(([title, name, analysis]) => button(title, () => openFile(dataSetFile(name), { analysis })))}
    </div>
    ${opened ? html`<div class="tools">${button(`Return to ${opened.name}`, () => history.forward())}</div>` : nothing}
  `;
  const read = html`
    <p ?hidden=${!outline}>
      ${outline && `${counted(outline.rows, "row")}, ${counted(outline.columns.length, "column")}`}
    </p>
    <ul id="notes" class="note">
      ${report?.notes.map((note) => html`<li>${inPageWords(note)}</li>`)}
    </ul>
    ${outline ? columnsView(outline) : nothing} ${readingView()}
  `;
  return html`
    <section id="file" class=${file ? "side" : "welcome"} aria-labelledby="file-heading">
      <h2 id="file-heading">${file?.name ?? "Your table"}</h2>
      <label class="drop ${isDropping ? "dropping" : ""}">
        <input type="file" @change=${chooseFile} />
        <span>
          <b>${file ? "Choose another file" : "Choose a file, or drop one here"}</b>
          ${file ? nothing : "CSV and its kin, Excel, JSON or Parquet"}
        </span>
      </label>
      ${file ? read : welcome}
    </section>
  `;
}

/** The controls that a refusal names come right under it. */
function refusalView(refusal: string, { outline }: Report): TemplateResult {
  const inView = outline ? OWN_FLAGS[state.table.settings.analysis] : [];
  return html`
    <div id="refusal">
      <p class="error" role="alert">${inPageWords(refusal)}</p>
      <div class="tools">${controlsFor(flagsNamedIn(refusal).filter((flag) => !inView.includes(flag)))}</div>
    </div>
  `;
}

function textTable({ title, rows: [head, ...body] }: TextTable): TemplateResult {
  const row = ([first, ...rest]: string[]): TemplateResult =>
    html`<tr>
      <th scope="row">${first}</th>
      ${rest.map((cell) => html`<td>${cell}</td>`)}
    </tr>`;
  return html`
    <div class="scroller" tabindex="0" role="region" aria-label=${title}>
      <table>
        <caption>
          ${title}
        </caption>
        <thead>
          <tr>
            ${head.map((cell) => html`<th scope="col">${cell}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${body.map(row)}
        </tbody>
      </table>
    </div>
  `;
}

function findingsView({ headline, details, tables, saves }: Findings): TemplateResult {
  return html`
    <div id="findings">
      <div class="bar">
        <p class="headline" role="status">${inPageWords(headline)}</p>
        <div class="tools">${saves.map((what) => button(`Save ${what}`, () => save(what)))}</div>
      </div>
      <ul class="note">
        ${details.map((detail) => html`<li>${inPageWords(detail)}</li>`)}
      </ul>
      <div class="tables">${tables.map(textTable)}</div>
    </div>
  `;
}

function resultsView(report: Report): TemplateResult {
  const { refusal, outline, findings, listing } = report;
  const picture = findings?.curves ? curvesView : pointsView;
  return html`
    ${refusal ? refusalView(refusal, report) : nothing} ${findings ? findingsView(findings) : nothing}
    ${outline && listing ? [picture(outline, listing, findings!), rowsView(outline, listing)] : nothing}
    ${findings ? html`<p class="note">The same in a terminal: <code id="command">${findings.command}</code></p>` : nothing}
  `;
}

function analysisView(): TemplateResult {
  const { file, settings, report } = state.table;
  return html`
    <section id="analysis" aria-label="Analysis">
      <a class="file-name note" href="#file">${file!.name}: what was read, or another file</a>
      ${segments("Analysis", ANALYSES, settings.analysis, (analysis) => changeSettings({ analysis }))}
      ${report?.outline ? analysisControls() : nothing} ${job.view()} ${report ? resultsView(report) : nothing}
    </section>
  `;
}

export function tableView(): TemplateResult {
  return html`<div id="table" class="columns">${fileView()} ${shownFile() ? analysisView() : nothing}</div>`;
}
