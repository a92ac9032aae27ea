// Where the data come from. A table is { names, frame, notes }, as readTable gives it.
import { readTable } from "datadepth/table";
import { sample } from "../../bench/harness/samples.js";

const files = import.meta.glob("../data/*.csv", { query: "?raw", import: "default" });

/** The columns are those to show first. */
export const dataSets = {
  iris: { title: "Iris flowers", credit: "Anderson 1935; Fisher 1936", columns: [0, 1] },
  salmon: { title: "Salmon growth rings", credit: "Johnson and Wichern 2002", columns: [0, 1] },
  crabs: { title: "Rock crabs", credit: "Campbell and Mahon 1974", columns: [2, 1] },
  diabetes: { title: "Diabetes tests", credit: "Reaven and Miller 1979", columns: [2, 3] },
  biomedical: { title: "Blood markers", credit: "StatLib", columns: [1, 3] },
  vowel: { title: "Spoken vowels", credit: "Peterson and Barney 1952", columns: [0, 1] },
  "synthetic-train": { title: "Ripley's mixture", credit: "Ripley 1994", columns: [0, 1] },
};

/** `place` turns a draw of the given shape into a point of class 0 or 1. */
export const simulations = {
  normal: {
    title: "Two normal classes",
    shape: "normal",
    place: (x, y, k) => [x + 3 * k, 0.4 * x + 0.8 * y - 0.6 * k],
  },
  heavy: { title: "Heavy tails (Cauchy)", shape: "heavy", place: (x, y, k) => [x + 4 * k, y + 2 * k] },
  curved: {
    title: "Curved classes",
    shape: "normal",
    place: (x, y, k) => [x + k, 0.45 * y + (k - 0.5) * (2.6 - x * x)],
  },
  rounded: {
    title: "Rounded, with ties",
    shape: "normal",
    place: (x, y, k) => [Math.round(2 * x + 5 * k), Math.round(2 * y + x + k)],
  },
};

const MOST_MEGABYTES = 50;

export function simulate(name, size) {
  const { shape, place } = simulations[name];
  const { data } = sample(size, 2, { shape, seed: 7 });
  const rows = Array.from({ length: size }, (_, i) => [...place(data[2 * i], data[2 * i + 1], i % 2), "AB"[i % 2]]);
  const names = ["x", "y", "class"];
  return { names, frame: Object.fromEntries(names.map((name, j) => [name, rows.map((row) => row[j])])), notes: [] };
}

export async function loadDataSet(name) {
  return readTable(new Blob([await files[`../data/${name}.csv`]()]));
}

/** What the page offers when the reader's error names one of these options. */
export const choices = {
  encoding: {
    title: "The file's encoding",
    values: {
      "windows-1252": "Western European (Windows)",
      "windows-1250": "Central European (Windows)",
      "windows-1251": "Cyrillic (Windows)",
      "utf-16le": "Unicode text (UTF-16)",
      shift_jis: "Japanese (Shift JIS)",
      gb18030: "Chinese (GB 18030)",
    },
  },
  decimal: { title: "The decimal mark", values: { ".": "A point, as in 1,234.5", ",": "A comma, as in 1.234,5" } },
};

export async function loadFile(file, options) {
  if (file.size > MOST_MEGABYTES * 1e6)
    throw new Error(`it is over ${MOST_MEGABYTES} MB. Keep a random part of its rows.`);
  return readTable(file, options);
}
