// A table of curves, wide or long, as the frame with a curve a row that the library takes.
import { fillGaps, type GriddedCurves, onGrid, onOneGrid, traceOn } from "../curves/one-grid.js";
import { checkGrid } from "../depth/curves/grid.js";
import { counted, grouped, InputError, listed, show } from "../input/errors.js";
import { featureOf, gatherColumns } from "../input/frame/features.js";
import { type Frame, FrameView } from "../input/frame/frame.js";
import { type Cell, textOf } from "../table/format.js";
import type { TableView } from "../table/view.js";
import { type Data, dataIn, findRoles, type Needs, offerColumns } from "./data.js";
import { type CurveFlags, type InputFlags, UsageError } from "./flags.js";
import { headerGrid } from "./header-grid.js";
import { findLongColumns, type LongColumns, readLongCurves } from "./long-curves.js";

/** What a command fits on, whether its rows are the table's or curves that were gathered from them. */
export interface Observations extends Pick<Data, "columns" | "indices" | "roles"> {
  frame: FrameView & Frame;
  options: Data["options"] & { grid?: number[] };
}

export interface Curves extends Observations {
  /** The table's own rows. */
  source: Data;
  values: GriddedCurves;
  /** What the table calls a curve. */
  nameOf: (curve: number) => string;
  /** The curve of one of the table's rows, or −1. */
  curveOf: (row: number) => number;
  /** The first of the table's rows that each curve has. */
  firstRows: number[];
  /** The columns of a long table. */
  long?: LongColumns;
}

export type CurveInputFlags = InputFlags & CurveFlags & { grid?: unknown };
type Gathered = Pick<Curves, "source" | "values" | "nameOf" | "curveOf" | "firstRows" | "long"> & { names: string[] };

/** The points at which a model takes its curves. */
export interface ModelGrid {
  names: readonly string[];
  positions: readonly number[];
}

export interface CurveNeeds extends Pick<Needs, "classes" | "roles"> {
  /** What becomes of a curve that does not cover the grid. By default that is the caller's to say. */
  ifShort?: "scored" | "skipped";
  /** By default the curves get a grid of their own. */
  onto?: ModelGrid;
}

export function curvesIn(whole: TableView, flags: CurveInputFlags, needs: CurveNeeds): Curves {
  const { names, options } = offerColumns(
    whole.table,
    flags,
    findRoles(whole.table, { label: flags.label, ...needs.roles }),
  );
  const long = findLongColumns(whole, options.features ?? names, flags);
  const wanted = { classes: needs.classes, roles: needs.roles, numbersOnly: true, curves: true };
  if (long && flags.grid !== undefined) throw new UsageError(`the times are in ${show(long.time)}. Remove --grid.`);
  const gathered = long
    ? gatherLong(dataIn(whole, { ...flags, columns: long.value, ignore: undefined }, wanted), long, needs)
    : gatherWide(dataIn(whole, flags, wanted), flags.grid as number[] | undefined, needs);
  const { source, values, firstRows } = gathered;
  const frame = new CurveFrame(gathered);
  settleEnds(gathered, needs.ifShort);
  return {
    ...gathered,
    frame: frame as CurveFrame & Frame,
    options: { features: frame.names, grid: values.grid },
    get columns() {
      return frame.names.map((name) => frame.column(name));
    },
    indices: needs.classes ? Int32Array.from(firstRows, (row) => source.indices[row]) : source.indices,
    roles: source.roles,
  };
}

/** A straight line across a longer gap would be an odd shape in itself, and a screen can do without those points. */
const LONGEST_SCORED_GAP = 3;

const longestGapFor = ({ ifShort }: CurveNeeds): number => (ifShort === "scored" ? LONGEST_SCORED_GAP : Infinity);

function gatherWide(source: Data, given: number[] | undefined, needs: CurveNeeds): Gathered {
  const [{ onto }, longestGap] = [needs, longestGapFor(needs)];
  const { frame } = source;
  const header = headerGrid(source.columns.map(({ name }) => name));
  const isNamed = !given && header.names.length === source.columns.length;
  const columns = isNamed ? header.names.map((name) => frame.column(name, "number")) : [...source.columns];
  const grid = [...(given ?? (isNamed ? header.positions : undefined) ?? columns.keys())];
  checkGrid(grid, columns.length);
  if (columns.length < 2) throw new InputError(frame.subject, "a curve needs two points. Give a column for each time.");
  if (grid[0] > grid[1]) [columns, grid].forEach((list) => list.reverse());

  const sample = gatherColumns(frame, columns, columns.map(featureOf));
  const curveAt = (i: number): Float64Array => sample.data.subarray(i * grid.length, (i + 1) * grid.length);
  const firstRows = Array.from({ length: frame.rows }, (_, i) => i);
  if (onto && !(isNamed && header.positions))
    throw new InputError(
      frame.subject,
      `its columns are not the model's, ${listed(onto.names)}. Name them by their times.`,
    );
  const ids = idsOf(source);
  return {
    source,
    firstRows,
    values: onto
      ? onGrid(
          firstRows.map((i) => traceOn(curveAt(i), grid)),
          [...onto.positions],
          longestGap,
        )
      : fillGaps(sample, grid, longestGap),
    names: onto ? [...onto.names] : columns.map(({ name }) => name),
    nameOf: (curve) => (ids && textOf(ids[curve]).trim()) || frame.place(curve),
    curveOf: (row) => row,
  };
}

/** The first column that is not a point of the curves, and has another cell in every row. */
function idsOf({ frame, columns }: Data): ArrayLike<Cell> | undefined {
  const [first] = frame.table.names;
  if (columns.some(({ name }) => name === first)) return undefined;
  const cells = frame.cells(first);
  return new Set(Array.from(cells)).size === frame.rows ? cells : undefined;
}

function gatherLong(source: Data, long: LongColumns, needs: CurveNeeds): Gathered {
  const [{ onto }, longestGap] = [needs, longestGapFor(needs)];
  const { frame } = source;
  frame.table.reading.note(`reading a curve for each ${show(long.id)}, of ${show(long.value)} by ${show(long.time)}.`);
  const { traces, names, curveOfRow, nameTime } = readLongCurves(frame, long);
  const values = onto ? onGrid(traces, [...onto.positions], longestGap) : onOneGrid(traces, frame.subject, longestGap);
  const unnamed = curveOfRow.filter((curve) => curve < 0).length;
  if (unnamed > 0) frame.table.reading.note(`leaving out ${counted(unnamed, "row")} with no ${show(long.id)}.`);
  return {
    source,
    long,
    values,
    firstRows: firstRowsOf(source, curveOfRow, names),
    names: onto ? [...onto.names] : values.grid.map(nameTime),
    nameOf: (curve) => names[curve],
    curveOf: (row) => curveOfRow[row],
  };
}

/** The row from which each curve takes its label and its group. Its other rows must agree, or be empty there. */
function firstRowsOf({ frame, roles }: Data, curveOfRow: Int32Array, names: string[]): number[] {
  const firstRows = new Array<number>(names.length);
  curveOfRow.forEach((curve, row) => curve >= 0 && (firstRows[curve] ??= row));
  for (const name of Object.values(roles).filter((name) => name !== undefined)) {
    const cells = Array.from(frame.cells(name), (cell) => textOf(cell).trim());
    curveOfRow.forEach((curve, row) => {
      if (curve < 0 || cells[row] === "" || cells[row] === cells[firstRows[curve]]) return;
      if (cells[firstRows[curve]] === "") return void (firstRows[curve] = row);
      throw new InputError(
        frame.subject,
        `the curve ${show(names[curve])} has one ${show(name)} on ${frame.place(firstRows[curve])}, and another on ${frame.place(row)}. Give each curve one.`,
      );
    });
  }
  return firstRows;
}

/** Says what was interpolated, and what becomes of short curves. Those that would be skipped for one point are extended. */
function settleEnds({ source, values, names, firstRows, nameOf }: Gathered, ifShort?: CurveNeeds["ifShort"]): void {
  const { reading } = source.frame.table;
  const { data, rows, columns, interpolated } = values;
  const span = `from ${names[0]} to ${names.at(-1)}`;
  if (interpolated > 0) {
    const grid = `one grid of ${counted(columns, "point")}, ${span}`;
    reading.note(`interpolated ${grouped(interpolated)} of ${counted(rows, "curve")} onto ${grid}.`);
  }
  if (!ifShort) return;
  const curveAt = (i: number): Float64Array => data.subarray(i * columns, (i + 1) * columns);
  const short = [...firstRows.keys()].filter((i) => curveAt(i).includes(NaN));
  const extended = new Set(ifShort === "skipped" ? short.filter((i) => extendByOnePoint(curveAt(i))) : []);
  const left = short.filter((i) => !extended.has(i));
  const some = (curves: number[]): string => `${counted(curves.length, "curve")} (${listed(curves.map(nameOf))})`;
  if (extended.size > 0)
    reading.note(`extended ${some([...extended])} by one point, at the nearest value, to reach ${span}.`);
  if (left.length === 0) return;
  reading.note(
    ifShort === "scored"
      ? `scoring ${some(left)} on fewer points: none is extended past its ends, or interpolated across a long gap.`
      : `not extending ${some(left)} to reach ${span}. Those are left out.`,
  );
}

/** Returns whether that makes the curve whole, and changes it only then. */
function extendByOnePoint(curve: Float64Array): boolean {
  const last = curve.length - 1;
  if (Number.isNaN(curve[1] + curve[last - 1])) return false;
  if (Number.isNaN(curve[0])) curve[0] = curve[1];
  if (Number.isNaN(curve[last])) curve[last] = curve[last - 1];
  return true;
}

class CurveFrame extends FrameView {
  readonly rows: number;
  readonly names: readonly string[];

  constructor(private readonly gathered: Gathered) {
    super(gathered.source.frame.subject);
    this.rows = gathered.values.rows;
    this.names = gathered.names;
  }

  /** A point of the curves, or else a column with a role. */
  cells(name: string): ArrayLike<unknown> {
    const { source, values, firstRows } = this.gathered;
    const t = this.names.indexOf(name);
    if (t >= 0) return new Float64Array(this.rows).map((_, i) => values.data[i * values.columns + t]);
    const cells = source.frame.cells(name);
    return firstRows.map((row) => cells[row]);
  }

  override place(curve: number): string {
    return this.gathered.source.frame.place(this.gathered.firstRows[curve]);
  }

  override lacksLabel(cell: unknown): boolean {
    return cell === null;
  }
}
