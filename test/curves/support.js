import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export function curveFile(name) {
  const folder = ["growth", "elnino"].includes(name) ? "../../examples/data" : "../fixtures/curves";
  return fileURLToPath(new URL(`${folder}/${name}.csv`, import.meta.url));
}

function readCells(name) {
  const lines = readFileSync(curveFile(name), "utf8").replaceAll('"', "").trim().split("\n");
  return lines.map((line) => line.split(","));
}

/** The curves of a file, their grid, and the `leading` cells of each row. */
function readCurves(name, leading) {
  const [header, ...rows] = readCells(name);
  return {
    curves: rows.map((row) => row.slice(leading).map(Number)),
    grid: header.slice(leading).map(Number),
    leading: rows.map((row) => row.slice(0, leading)),
  };
}

export const growth = readCurves("growth", 2);
export const tecator = readCurves("tecator", 3);
export const elnino = readCurves("elnino", 1);

const ofSex = (sex) => growth.curves.filter((_, i) => growth.leading[i][1] === sex);

export const realCurves = {
  girls: ofSex("girl"),
  boys: ofSex("boy"),
  octane: readCurves("octane", 1).curves,
  tecator: tecator.curves,
};

export function expectedColumn(name, column) {
  const [header, ...rows] = readCells(`expected/${name}`);
  return rows.map((row) => Number(row[header.indexOf(column)]));
}

/** A row for each point of each curve. */
export const inLongForm = (curves, grid) =>
  curves.flatMap((curve, id) => curve.map((value, t) => ({ id: `c${id}`, time: grid[t], value })));

/** The same as a file, with each curve's leading cells in all of its rows. */
export function inLongFile({ curves, grid, leading }, header) {
  const rows = curves.flatMap((curve, i) => curve.map((value, t) => [...leading[i], grid[t], value]));
  return [header, ...rows].map((row) => `${row.join()}\n`).join("");
}
