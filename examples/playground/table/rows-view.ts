// The list of the table's rows, a page at a time.
import { html, nothing, type TemplateResult } from "lit-html";
import { grouped } from "#datadepth/input/errors.js";
import { shortened } from "#datadepth/plot/layout.js";
import { button } from "../controls.js";
import { state, whenChanged } from "../state.js";
import { PAGE_ROWS, select, turnTo } from "./actions.js";
import type { ListedRow, Listing, Outline } from "./report.js";
import { shownName } from "./settings-view.js";

/** The saved rows have the rest of a very wide table, and of a very long cell. */
const MOST_COLUMNS = 60;
const MOST_LETTERS = 80;

const setOf = whenChanged((items?: number[]) => new Set(items));

/** The selected row in a line: where it is, its id, its cells in some columns, and its results. */
export function describeSelection({ lineWord }: Outline, listing: Listing, columns: readonly string[]): string {
  const row = state.table.listed.rows.find(({ item }) => item === state.table.selected);
  if (!row) return "";
  const cells = listing.columns.flatMap((name, j) =>
    columns.includes(name) ? `${shownName(name)} ${row.cells[j].trim()}` : [],
  );
  const results = listing.results.flatMap((name, k) => (row.results[k] ? `${name} ${row.results[k]}` : []));
  return `${lineWord} ${grouped(row.line)}${row.name ? `, ${row.name}` : ""}: ${[...cells, ...results].join(", ")}`;
}

export function rowsView({ lineWord }: Outline, { title, order, results, columns }: Listing): TemplateResult {
  const { listed, selected, report } = state.table;
  const { first, rows } = listed;
  const flagged = setOf(report?.findings?.flagged);
  const rowView = ({ item, line, name, results, cells }: ListedRow): TemplateResult => html`
    <tr
      class="${flagged.has(item) ? "flagged" : ""} ${item === selected ? "selected" : ""}"
      @click=${() => select(item)}
    >
      <th scope="row">
        <button type="button" aria-pressed=${item === selected}>${grouped(line)}</button>
        <bdi>${name && shortened(name, MOST_LETTERS)}</bdi>
      </th>
      ${results.map((result) => html`<td class="result"><span>${result}</span></td>`)}
      ${cells.slice(0, MOST_COLUMNS).map((cell) => html`<td>${shortened(cell, MOST_LETTERS)}</td>`)}
    </tr>
  `;
  const pager = html`
    <div class="tools">
      <span class="note">${grouped(first + 1)}–${grouped(first + rows.length)} of ${grouped(order.length)}</span>
      ${button("Previous", () => turnTo(first - PAGE_ROWS), first > 0)}
      ${button("Next", () => turnTo(first + PAGE_ROWS), first + PAGE_ROWS < order.length)}
    </div>
  `;
  return html`
    <div id="rows">
      <div class="bar">
        <h3>${title}</h3>
        ${order.length > PAGE_ROWS ? pager : nothing}
      </div>
      <div class="scroller" tabindex="0" role="region" aria-label=${title}>
        <table>
          <thead>
            <tr>
              <th scope="col">${lineWord}</th>
              ${results.map((name) => html`<th scope="col" class="result">${name}</th>`)}
              ${columns.slice(0, MOST_COLUMNS).map((name) => html`<th scope="col">${shownName(name)}</th>`)}
            </tr>
          </thead>
          <tbody>
            ${rows.map(rowView)}
          </tbody>
        </table>
      </div>
    </div>
  `;
}
