// What the worker tells the page about a table. An item is a row of it, or in the analysis of curves a curve.
import type { Envelope } from "datadepth";
import type { Axis, Classes } from "../picture/cloud.js";

export interface ColumnOutline {
  name: string;
  /** Its values, if they are numbers. */
  values?: Float64Array;
  holdsDates?: boolean;
  /** Whether it has few enough distinct values to give the classes. */
  canLabel: boolean;
  /** Whether it has so few that on an axis the points would lie on a few lines. */
  isCoarse: boolean;
}

/** What was read, whatever then becomes of the analysis. */
export interface Outline {
  rows: number;
  columns: ColumnOutline[];
  /** The column of classes, as chosen or as guessed. */
  label?: string;
  classes: Classes;
  /** Where each row is in the file, and whether that is called a "Line" or a "Row". */
  lines: Int32Array;
  lineWord: string;
  /** The columns that the analysis uses, and why it leaves out others. */
  used: string[];
  leftOut: { name: string; reason: string }[];
}

export interface TextTable {
  title: string;
  /** The first is the heading. */
  rows: string[][];
}

export interface CurvePicture {
  grid: number[];
  /** A curve after a curve. */
  data: Float64Array;
  axes: Axis[];
  boxes: { label: number; grid: number[]; band: Envelope; median: number }[];
}

export type Saved = "rows" | "report" | "model";

export interface Findings {
  headline: string;
  details: string[];
  tables: TextTable[];
  command: string;
  saves: Saved[];
  /** The items to ring, the most notable first, and what a ring means. */
  flagged: number[];
  caption: string;
  /** The colours, if they are not the table's classes. */
  classes?: Classes;
  /** The columns, with those that show the findings best first. */
  axes?: string[];
  curves?: CurvePicture;
}

export interface Listing {
  title: string;
  /** The items, the most notable first. */
  order: Int32Array;
  /** The names of the results, and of the table's own columns. */
  results: string[];
  columns: string[];
  /** For the first few flagged items. */
  names: string[];
}

export interface Report {
  notes: string[];
  /** Why the file could not be read, or could not be analysed. */
  refusal?: string;
  outline?: Outline;
  findings?: Findings;
  listing?: Listing;
}

export interface ListedRow {
  item: number;
  line: number;
  /** Its id, if the table has one. */
  name?: string;
  results: string[];
  cells: string[];
}
