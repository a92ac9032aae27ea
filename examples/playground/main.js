// Chooses the data, and hands them to the panels.
import { columnRoles, toCloud } from "./cloud.js";
import { setUpDuel } from "./duel.js";
import { setUpExplore } from "./explore.js";
import { setUpRace } from "./race.js";
import { choices, dataSets, loadDataSet, loadFile, simulate, simulations } from "./tables.js";

const find = (id) => document.getElementById(id);
const [source, size, file] = ["source", "size", "file"].map(find);
const [xColumn, yColumn, classColumn] = ["x-column", "y-column", "class-column"].map(find);

const explore = setUpExplore(find("explore"), setUpDuel(find("duel")));
setUpRace(find("race"));

const uploaded = new Option("", "uploaded");
let current;
let latestRequest = 0;

function optionGroup(label, entries) {
  const group = Object.assign(document.createElement("optgroup"), { label });
  group.append(...Object.entries(entries).map(([name, { title }]) => new Option(title, name)));
  return group;
}

function show(table, x, y, label) {
  const cloud = toCloud(table, x, y, label);
  const count = (value) => value.toLocaleString("en-US");
  const skipped = table.frame[table.names[x]].length - cloud.labels.length;
  find("data-error").textContent = "";
  find("data-note").textContent = [
    `Points: ${count(cloud.labels.length)}.`,
    skipped > 0 ? `Rows left out for lack of a number: ${count(skipped)}.` : "",
    ...table.notes,
    table.credit ? `Source: ${table.credit}.` : "",
  ].join(" ");
  explore(cloud);
}

/** Shows the table that `load` gives, unless it fails or another is asked for meanwhile. Tells whether it did. */
async function open(name, load, onError) {
  const request = ++latestRequest;
  find("choice-field").hidden = true;
  try {
    const table = await load();
    if (request !== latestRequest) return false;
    const { numeric, categorical } = columnRoles(table);
    const [x, y] = table.columns ?? numeric;
    const label = categorical.findLast((j) => j !== x && j !== y) ?? -1;
    show(table, x, y, label);

    current = table;
    const options = (columns, chosen) =>
      columns.map((j) => new Option(table.names[j] ?? "None", j, false, j === chosen));
    xColumn.replaceChildren(...options(numeric, x));
    yColumn.replaceChildren(...options(numeric, y));
    classColumn.replaceChildren(...options([-1, ...categorical], label));
    return true;
  } catch (error) {
    if (request !== latestRequest) return false;
    // The reader's messages start with the file's name.
    find("data-error").textContent = `Cannot use ${name}: ${error.message.replace(`${name}: `, "")}`;
    onError?.(error);
    return false;
  }
}

function openSource() {
  const name = source.value;
  find("size-field").hidden = !(name in simulations);
  uploaded.remove();
  open(name, async () =>
    name in simulations ? simulate(name, Number(size.value)) : { ...(await loadDataSet(name)), ...dataSets[name] },
  );
}

/** Where an option would settle how to read the file, lets the user choose it. */
function offerChoice(chosen, options, { option }) {
  if (!(option in choices)) return;
  const { title, values } = choices[option];
  const entries = Object.entries(values).map(([value, text]) => new Option(text, value));
  find("choice-title").textContent = title;
  find("choice").replaceChildren(new Option("Choose…", ""), ...entries);
  find("choice").onchange = ({ target }) => openFile(chosen, { ...options, [option]: target.value });
  find("choice-field").hidden = false;
}

async function openFile(chosen, options = {}) {
  const load = () => loadFile(chosen, options);
  if (!chosen || !(await open(chosen.name, load, (error) => offerChoice(chosen, options, error)))) return;
  uploaded.text = chosen.name;
  source.prepend(uploaded);
  uploaded.selected = find("size-field").hidden = true;
}

source.append(optionGroup("Simulations", simulations), optionGroup("Data sets", dataSets));
source.onchange = size.onchange = openSource;
xColumn.onchange =
  yColumn.onchange =
  classColumn.onchange =
    () => {
      try {
        show(current, ...[xColumn, yColumn, classColumn].map(({ value }) => Number(value)));
      } catch (error) {
        find("data-error").textContent = `Cannot draw that: ${error.message}`;
      }
    };
file.onchange = () => {
  openFile(file.files[0]);
  // The same file may be chosen again, after it has been corrected.
  file.value = "";
};

document.ondragover = (event) => {
  event.preventDefault();
  document.body.classList.add("dropping");
};
document.ondragleave = () => document.body.classList.remove("dropping");
document.ondrop = (event) => {
  event.preventDefault();
  document.body.classList.remove("dropping");
  openFile(event.dataTransfer.files[0]);
};

openSource();
