// Form controls that show a value of the state, and report the user's choice.
import { html, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";

export type Choice<Value> = readonly [value: Value, text: string];

export const asChoices = <Name extends string>(names: readonly Name[]): Choice<Name>[] =>
  names.map((name) => [name, name]);

export function menu<Value>(
  title: string,
  choices: readonly Choice<Value>[],
  chosen: Value,
  onChoose: (value: Value) => void,
): TemplateResult {
  const choose = ({ target }: Event): void => onChoose(choices[(target as HTMLSelectElement).selectedIndex][0]);
  return html`
    <label class="field">
      <span>${title}</span>
      <select autocomplete="off" aria-label=${title} @change=${choose}>
        ${choices.map(([value, text]) => html`<option .selected=${live(value === chosen)} .text=${text}></option>`)}
      </select>
    </label>
  `;
}

export function checkbox(title: string, isOn: boolean | undefined, onToggle: (isOn: boolean) => void): TemplateResult {
  return html`
    <label class="check">
      <input type="checkbox" autocomplete="off" .checked=${live(Boolean(isOn))} @change=${() => onToggle(!isOn)} />
      ${title}
    </label>
  `;
}

export function textField(title: string, text: string | undefined, onEnter: (text?: string) => void): TemplateResult {
  const enter = ({ target }: Event): void => onEnter((target as HTMLInputElement).value.trim() || undefined);
  return html`
    <label class="field">
      <span>${title}</span>
      <input type="text" autocomplete="off" .value=${text ?? ""} @change=${enter} />
    </label>
  `;
}

/** Radio buttons in a row. */
export function segments<Value>(
  title: string,
  choices: readonly Choice<Value>[],
  chosen: Value,
  onChoose: (value: Value) => void,
): TemplateResult {
  const segment = ([value, text]: Choice<Value>): TemplateResult => html`
    <label>
      <input
        type="radio"
        autocomplete="off"
        name=${title}
        .checked=${live(value === chosen)}
        @change=${() => onChoose(value)}
      />
      <span>${text}</span>
    </label>
  `;
  return html`<div class="segments" role="radiogroup" aria-label=${title}>${choices.map(segment)}</div>`;
}

export function button(text: string, onClick: () => void, isEnabled = true): TemplateResult {
  return html`<button type="button" ?disabled=${!isEnabled} @click=${onClick}>${text}</button>`;
}

/** Time enough for a browser to start a download, even if it first asks where to put it. */
const DOWNLOAD_MS = 60_000;

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
