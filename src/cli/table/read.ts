// Reads the file that a command fits on.
import {
  type CurveInputFlags,
  type CurveNeeds,
  type Curves,
  curvesIn,
  type Observations,
} from "../../analysis/curves.js";
import { type Data, dataIn, type Needs, requireRows } from "../../analysis/data.js";
import { type CurveFlags, flagOf, type InputFlags, UsageError } from "../../analysis/flags.js";
import { readAll } from "../../table/read-all.js";
import type { Table } from "../../table/table.js";
import type { TableView } from "../../table/view.js";
import { CURVE_FORMS } from "../library-flags.js";
import { withProgress } from "../progress.js";
import { openTable } from "./open.js";

/** Reads a whole table, and says which of its columns will be used. */
export async function readData(path: string, flags: InputFlags, needs: Needs): Promise<Data> {
  return dataIn(await readWhole(path, flags), flags, needs);
}

async function readWhole(path: string, flags: InputFlags): Promise<TableView> {
  return readRows(await openTable(path, flags, { expectedNames: flags.columns?.split(",") }));
}

export async function readRows(table: Table): Promise<TableView> {
  const view = await withProgress("{value} rows read", (report) =>
    readAll(table, (done) => report({ done, total: table.estimateRows(done) })),
  );
  return requireRows(view);
}

/** Refuses the flags for curves where there are none. */
export function checkCurveFlags(flags: CurveFlags): void {
  const stray = ["id", "time", "value", ...CURVE_FORMS].find((key) => key in flags);
  if (stray && !flags.curves) throw new UsageError(`${flagOf(stray)} is for curves. Add --curves, or remove it.`);
}

/** The table's rows or, with --curves, its curves. */
export function readObservations(path: string, flags: CurveInputFlags, needs: Needs): Promise<Observations> {
  checkCurveFlags(flags);
  if (!flags.curves) return readData(path, flags, needs);
  return readCurves(path, flags, { ...needs, ifShort: needs.scoresGaps ? "scored" : "skipped" });
}

export async function readCurves(path: string, flags: CurveInputFlags, needs: CurveNeeds): Promise<Curves> {
  return curvesIn(await readWhole(path, flags), flags, needs);
}
