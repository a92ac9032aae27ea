// Points as a table that a user might hold: with an id, a category and gaps, in each form of frame.
import { tableFromArrays } from "apache-arrow";
import { toRows } from "../harness/samples.js";

const SITES = ["north", "south", "east", "west", "coast"];
/** One row in so many has a gap, whatever the width, so that most rows stay whole. */
const ROWS_A_GAP = 20;

export function objectsOf(points) {
  return toRows(points).map((row, i) => {
    const gap = i % ROWS_A_GAP === ROWS_A_GAP - 1 ? Math.floor(i / ROWS_A_GAP) % row.length : -1;
    const numbers = row.map((value, j) => [`x${j}`, j === gap ? null : Number(value.toFixed(4))]);
    return Object.fromEntries([["id", `r${i}`], ["site", SITES[i % SITES.length]], ...numbers]);
  });
}

const mapCells = (row, change) =>
  Object.fromEntries(Object.entries(row).map(([name, cell]) => [name, change(cell, name)]));
const columnsOf = (objects) => mapCells(objects[0], (_, name) => objects.map((row) => row[name]));

/** Each makes its form of a list of objects. "strings" is what d3.csvParse gives. */
export const frameForms = {
  objects: (objects) => objects,
  strings: (objects) => objects.map((row) => mapCells(row, (cell) => String(cell ?? ""))),
  columns: columnsOf,
  arrow: (objects) => tableFromArrays(columnsOf(objects)),
};
