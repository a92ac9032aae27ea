// The controls that overrule how a table is read and analysed.
import { html, nothing, type TemplateResult } from "lit-html";
import { counted } from "#datadepth/input/errors.js";
import { asChoices, checkbox, type Choice, menu, textField } from "../controls.js";
import { state } from "../state.js";
import { changeReading, changeSettings } from "./actions.js";
import type { ColumnOutline, Outline } from "./report.js";
import type { Settings } from "./settings.js";
import { type Flag, TITLES } from "./wording.js";

const AUTOMATIC: Choice<undefined> = [undefined, "Automatic"];
const upTo = (most: number): number[] => Array.from({ length: most }, (_, i) => i + 1);

const ENCODINGS: Choice<string | undefined>[] = [
  [undefined, "UTF-8"],
  ["windows-1252", "Western European (windows-1252)"],
  ["windows-1250", "Central European (windows-1250)"],
  ["windows-1251", "Cyrillic (windows-1251)"],
  ["utf-16le", "Unicode text (utf-16le)"],
  ["utf-16be", "Unicode text (utf-16be)"],
  ["shift_jis", "Japanese (shift_jis)"],
  ["gb18030", "Chinese (gb18030)"],
];
const SEPARATORS: Choice<string | undefined>[] = [
  AUTOMATIC,
  [",", "Comma"],
  [";", "Semicolon"],
  ["\t", "Tab"],
  ["|", "Bar"],
  ["spaces", "Spaces"],
];
const DECIMALS: Choice<Settings["decimal"]>[] = [
  AUTOMATIC,
  [".", "A point, as in 1,234.5"],
  [",", "A comma, as in 1.234,5"],
];
/** 0 stands for no header. */
const HEADERS: Choice<number | undefined>[] = [
  AUTOMATIC,
  [0, "None"],
  ...upTo(50).map((line): Choice<number> => [line, `Line ${line}`]),
];
const METHODS: Choice<Settings["method"]>[] = [
  [undefined, "Compare all"],
  ["auto", "auto: a blend of the best"],
  ["hdepth", "hdepth: halfspace depth"],
  ["rdepth", "rdepth: regression depth"],
  ["max-depth", "max-depth: the deepest class"],
  ["dd", "dd: depth against depth"],
  ["lda", "lda: linear discriminant"],
  ["qda", "qda: quadratic discriminant"],
  ["knn", "knn: nearest neighbours"],
];
const RATES: Choice<number | undefined>[] = [
  [0.05, "5%"],
  [undefined, "1%"],
  [0.001, "0.1%"],
  [0.0001, "0.01%"],
];
const CLUSTERS: Choice<number | undefined>[] = [
  AUTOMATIC,
  ...upTo(20).map((count): Choice<number> => [count, String(count)]),
];

export const shownName = (name: string): string => name || "(column 1)";
const columnChoices = (columns: ColumnOutline[] = []): Choice<string>[] =>
  columns.map(({ name }) => [name, shownName(name)]);

type Control = (settings: Settings, outline?: Outline) => TemplateResult;

const curveColumn =
  (role: "id" | "time" | "value"): Control =>
  (settings, outline) =>
    menu(TITLES[role], [AUTOMATIC, ...columnChoices(outline?.columns)], settings[role], (name) =>
      changeSettings({ [role]: name }),
    );

const CONTROLS = {
  encoding: ({ encoding }) => menu(TITLES.encoding, ENCODINGS, encoding, (encoding) => changeReading({ encoding })),
  sheet: ({ sheet }) => textField(TITLES.sheet, sheet?.toString(), (sheet) => changeReading({ sheet })),
  separator: ({ separator }) =>
    menu(TITLES.separator, SEPARATORS, separator, (separator) => changeReading({ separator })),
  decimal: ({ decimal }) => menu(TITLES.decimal, DECIMALS, decimal, (decimal) => changeReading({ decimal })),
  "header-line": ({ header, headerLine }) =>
    menu(TITLES["header-line"], HEADERS, header === false ? 0 : headerLine, (line) =>
      changeReading({ header: line === 0 ? false : undefined, headerLine: line || undefined }),
    ),
  "skip-invalid": ({ skipInvalid }) =>
    checkbox(TITLES["skip-invalid"], skipInvalid, (skipInvalid) => changeSettings({ skipInvalid })),
  "exact-labels": ({ exactLabels }) =>
    checkbox(TITLES["exact-labels"], exactLabels, (exactLabels) => changeSettings({ exactLabels })),
  prefix: ({ prefix }) => textField(TITLES.prefix, prefix, (prefix) => changeSettings({ prefix })),
  label: ({ label }, outline) =>
    menu<string | null>(
      TITLES.label,
      [[null, "None"], ...columnChoices(outline?.columns.filter(({ canLabel }) => canLabel))],
      label === undefined ? (outline?.label ?? null) : label,
      (label) => changeSettings({ label }),
    ),
  method: ({ method }) => menu(TITLES.method, METHODS, method, (method) => changeSettings({ method })),
  priors: ({ priors }) =>
    checkbox(TITLES.priors, priors === "equal", (isOn) => changeSettings({ priors: isOn ? "equal" : undefined })),
  clusters: ({ clusters }) => menu(TITLES.clusters, CLUSTERS, clusters, (clusters) => changeSettings({ clusters })),
  id: curveColumn("id"),
  time: curveColumn("time"),
  value: curveColumn("value"),
} satisfies Partial<Record<Flag, Control>>;

export function controlsFor(flags: readonly Flag[]): TemplateResult[] {
  const { settings, report } = state.table;
  return flags.flatMap((flag) => (CONTROLS as Partial<Record<Flag, Control>>)[flag]?.(settings, report?.outline) ?? []);
}

/** The flags whose controls are always in view, for each analysis. */
export const OWN_FLAGS: Record<Settings["analysis"], Flag[]> = {
  outliers: ["label"],
  classifiers: ["label", "method", "priors"],
  groups: ["label"],
  clusters: ["label", "clusters"],
  curves: ["label"],
};

export function analysisControls(): TemplateResult {
  const { settings, report } = state.table;
  const { analysis, falseAlarmRate, byClass } = settings;
  const screening = html`
    ${menu("False alarms", RATES, falseAlarmRate, (falseAlarmRate) => changeSettings({ falseAlarmRate }))}
    ${report?.outline?.label === undefined ? nothing : checkbox("Screen each class by itself", byClass, (byClass) => changeSettings({ byClass }))}
  `;
  return html`
    <div class="tools">
      ${controlsFor(OWN_FLAGS[analysis])} ${analysis === "outliers" || analysis === "curves" ? screening : nothing}
    </div>
  `;
}

export function readingView(): TemplateResult {
  const flags: Flag[] = [
    "separator",
    "decimal",
    "header-line",
    "encoding",
    "sheet",
    "prefix",
    "skip-invalid",
    "exact-labels",
  ];
  return html`
    <details id="reading">
      <summary>How the file is read</summary>
      <div class="fields">
        ${controlsFor(state.table.settings.analysis === "curves" ? ["id", "time", "value", ...flags] : flags)}
      </div>
    </details>
  `;
}

type Use = "Used" | "A category" | "Left out";

function changeUse(name: string, use: Use, { used }: Outline): void {
  const { columns, ignore = [], categories = [] } = state.table.settings;
  const toggled = (names: string[], isIn: boolean): string[] => [
    ...names.filter((other) => other !== name),
    ...(isIn ? [name] : []),
  ];
  const isUsed = use !== "Left out";
  // A column that is left out by default comes in only through a list of all that are to be used.
  const list = columns ?? (isUsed && !used.includes(name) && !ignore.includes(name) ? used : undefined);
  changeSettings({
    columns: list && toggled(list, isUsed),
    ignore: toggled(ignore, !isUsed),
    categories: toggled(categories, use === "A category"),
  });
}

/** A menu for each column would make the page of a very wide table slow. */
const MOST_COLUMNS = 200;

export function columnsView(outline: Outline): TemplateResult {
  const { analysis, columns: listed, ignore, categories } = state.table.settings;
  const { columns, used, leftOut, label } = outline;
  const row = ({ name, values }: ColumnOutline): TemplateResult => {
    if (name === label) return html`<p class="field"><span>${shownName(name)}</span> <em>the classes</em></p>`;
    const isUsed = listed ? listed.includes(name) : used.includes(name) && !ignore?.includes(name);
    const use: Use = categories?.includes(name) ? "A category" : isUsed ? "Used" : "Left out";
    const reason = leftOut.find((column) => column.name === name)?.reason;
    const canCode = values && (analysis === "classifiers" || use === "A category");
    const choices = asChoices<Use>(canCode ? ["Used", "A category", "Left out"] : ["Used", "Left out"]);
    return menu(reason ? `${shownName(name)} (${reason})` : shownName(name), choices, use, (use) =>
      changeUse(name, use, outline),
    );
  };
  return html`
    <details id="columns">
      <summary>${TITLES.columns}: ${used.length} of ${columns.length} used</summary>
      <div class="uses">${columns.slice(0, MOST_COLUMNS).map(row)}</div>
      ${columns.length > MOST_COLUMNS ? html`<p class="note">And ${counted(columns.length - MOST_COLUMNS, "more column")}.</p>` : nothing}
    </details>
  `;
}
