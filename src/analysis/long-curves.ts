// Curves in long form: a row for each point, with the curve's id, a time and a value.
import { type Trace, traceOf } from "../curves/one-grid.js";
import { InputError, listed, show } from "../input/errors.js";
import { nameKey } from "../input/frame/names.js";
import { dateIn } from "../input/frame/cells.js";
import type { Column } from "../input/frame/column.js";
import { featureOf, gatherColumns } from "../input/frame/features.js";
import { headerPositions, positionOf } from "../input/frame/header-grid.js";
import { countsRows } from "../input/frame/left-out.js";
import type { TableView } from "../table/view.js";
import { findColumn } from "./columns.js";
import type { CurveFlags } from "./flags.js";

export type LongColumns = Record<"id" | "time" | "value", string>;

const TIME =
  /(^| )(t|x|time(stamp)?|date(time)?|age|year|month|week|day|hour|minute|second|step|wavelength|frequency)s?( |$)/;
const VALUE = /^(y|value|measurement|reading)s?$/;
/** A long table seldom has so many columns, and a curve seldom has fewer points. */
const FEWEST_UNNAMED_POINTS = 8;

/** The id, time and value among the `offered` columns, or nothing if the table has a curve a row. */
export function findLongColumns(
  view: TableView,
  offered: readonly string[],
  flags: CurveFlags,
): LongColumns | undefined {
  let [id, time, value] = [flags.id, flags.time, flags.value].map((name) => name && findColumn(view.table, name));
  const free = (): string[] => offered.filter((name) => ![id, time, value].includes(name));
  const isNamed = id !== undefined || time !== undefined || value !== undefined;
  if (!isNamed && (offered.length >= FEWEST_UNNAMED_POINTS || 2 * headerPositions(offered).length > offered.length))
    return undefined;

  // In "day, hour, load" the day is the id.
  time ??=
    free().findLast((name) => TIME.test(nameKey(name))) ??
    (offered.length === 3 ? free().at(value ? -1 : -2) : undefined);
  value ??= free().find((name) => VALUE.test(nameKey(name)));
  id ??= time && findId(view, free(), time);
  value ??= id && (free().length === 1 ? free()[0] : onlyMeasurement(view, free(), id));
  if (id && time && value) return { id, time, value };
  if (!isNamed && offered.length > 3 && !id) return undefined;
  throw new InputError(
    view.subject,
    `which of ${listed(offered)} hold the curves is not clear. Give --id, --time and --value, or name the columns by their times if a row is a curve.`,
  );
}

/** A number for each row that is the same for equal cells, and −1 for a gap; and the cells that the numbers stand for. */
function distinctCells(view: TableView, name: string): { codes: Int32Array; levels: string[] } {
  return view.column(name, "category") as Column & { type: "category" };
}

/** A column whose cells repeat, and best of all the one with the fewest that never repeats at one time. */
function findId(view: TableView, names: string[], time: string): string | undefined {
  const times = distinctCells(view, time);
  const candidates = names
    .map((name) => ({ name, ...distinctCells(view, name) }))
    .filter(({ levels }) => 2 * levels.length <= view.rows)
    .map(({ name, codes, levels }) => {
      const pairs = new Set(
        Float64Array.from(codes, (code, row) => code * (times.levels.length + 1) + times.codes[row]),
      );
      return { name, pairs: pairs.size, levels: levels.length };
    });
  return candidates.sort((a, b) => b.pairs - a.pairs || a.levels - b.levels)[0]?.name;
}

/** The column of numbers that changes along a curve, if there is just one. */
function onlyMeasurement(view: TableView, names: string[], id: string): string | undefined {
  const { codes } = distinctCells(view, id);
  const changing = names.filter((name) => {
    const column = view.column(name);
    const last = new Map<number, number>();
    const changes = (value: number, row: number): boolean =>
      !Number.isNaN(value) && (last.get(codes[row]) ?? last.set(codes[row], value).get(codes[row])) !== value;
    return column.type === "number" && !countsRows(column.values) && column.values.some(changes);
  });
  return changing.length === 1 ? changing[0] : undefined;
}

export interface LongCurves {
  traces: Trace[];
  /** Each curve's id. */
  names: string[];
  /** Each row's curve, or −1 if it has no id. */
  curveOfRow: Int32Array;
  /** What a column would be called that held the curves at a time. */
  nameTime: (time: number) => string;
}

export function readLongCurves(view: TableView, { id, time, value }: LongColumns): LongCurves {
  const { codes, levels } = distinctCells(view, id);
  const { times, nameTime } = readTimes(view, time);
  const values = numbersIn(view, view.column(value, "number"));
  const rows = levels.map((): number[] => []);
  codes.forEach((curve, row) => curve >= 0 && !Number.isNaN(times[row] + values[row]) && rows[curve].push(row));
  function refuseClash(first: number, second: number): never {
    throw new InputError(
      view.subject,
      `${view.place(first)} and ${view.place(second)} give ${show(levels[codes[first]])} two values at ${show(nameTime(times[first]))}. ` +
        `Remove one, or check that ${show(id)} is the --id of a single curve.`,
    );
  }
  const traces = rows.map((own) =>
    traceOf(
      own,
      (row) => times[row],
      (row) => values[row],
      refuseClash,
    ),
  );
  if (traces.some(({ times }) => times.length > 1)) return { traces, names: levels, curveOfRow: codes, nameTime };
  throw new InputError(view.subject, `no ${show(id)} has two points. Check --id, --time and --value.`);
}

function numbersIn(view: TableView, column: Column): Float64Array {
  return gatherColumns(view, [column], [featureOf(column)]).data;
}

/** Dates whose parts cannot be confused: "Jan 1 2000", "1-Jan-2000", "January 2000", "2000/1/31" and "2000-01". Else NaN. */
function writtenDate(text: string): number {
  const parts = text.split(/[\s,./-]+/);
  const year = parts.find((part) => /^\d{4}$/.test(part));
  const named = parts.find((part) => positionOf(part)?.pattern === "january");
  const others = parts.filter((part) => part !== year && part !== named);
  const [month, day = "1", ...rest] = named ? [String(positionOf(named)!.value), ...others] : others;
  if (!month || rest.length > 0 || (!named && year !== parts[0])) return NaN;
  return dateIn(`${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`);
}

/** Numbers and dates, or else such times as "08:30", "Jan" and "week 3". */
function readTimes(view: TableView, name: string): Pick<LongCurves, "nameTime"> & { times: Float64Array } {
  const column = view.column(name);
  if (column.type === "number") {
    const nameDate = (time: number): string => new Date(time).toISOString().replace("T00:00:00.000Z", "");
    return { times: numbersIn(view, column), nameTime: column.holdsDates ? nameDate : String };
  }
  const positions = column.levels.map((level, l) => {
    const date = writtenDate(level);
    const position = Number.isNaN(date) ? positionOf(level)?.value : date;
    if (position !== undefined) return position;
    throw new InputError(
      view.subject,
      `${view.place(column.codes.indexOf(l))}, column ${show(name)} is ${show(level)}, not a time. Give numbers, dates such as 2024-03-01, or times such as 08:30.`,
    );
  });
  return {
    times: Float64Array.from(column.codes, (code) => positions[code] ?? NaN),
    nameTime: (time) => column.levels[positions.indexOf(time)],
  };
}
