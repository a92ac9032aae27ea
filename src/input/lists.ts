import { decimalScale, readDecimal } from "./decimals.js";
import { counted, InputError, show } from "./errors.js";

/** An array, a typed array, or an Arrow vector. */
export type List<Entry> = ArrayLike<Entry> | (Iterable<Entry> & Pick<ArrayLike<Entry>, "length">);

export function isList(value: unknown): value is List<unknown> {
  const length = typeof value === "object" ? (value as Partial<List<unknown>> | null)?.length : undefined;
  return Number.isInteger(length) && length! >= 0;
}

/** The members of an Arrow or flechette vector that say how to read it. */
export interface ArrowVector {
  type?: { typeId?: number; precision?: number };
  nullCount?: number;
  toArray(): ArrayLike<unknown>;
  get?(index: number): unknown;
}

/** Type ids in the Arrow format. */
const ARROW_INTEGER = 2;
const ARROW_FLOAT = 3;

/** An Arrow vector has no indices. Its decimals become numbers. */
export function indexed<Entry>(list: List<Entry>): ArrayLike<Entry> {
  if (Array.isArray(list) || 0 in list) return list as ArrayLike<Entry>;
  const vector = list as unknown as ArrowVector;
  const { typeId, precision } = vector.type ?? {};
  // `toArray` copies nothing, but would turn nulls into zeros, and give floats of half precision as their bits.
  if ((typeId === ARROW_INTEGER || (typeId === ARROW_FLOAT && precision)) && vector.nullCount === 0)
    return vector.toArray() as ArrayLike<Entry>;
  if (!vector.get) return Array.from(list);
  const scale = decimalScale(list);
  const cells = new Array<unknown>(list.length);
  // Three times as fast as its iterator.
  for (let i = 0; i < cells.length; i++)
    cells[i] = scale === undefined ? vector.get(i) : readDecimal(vector.get(i), scale);
  return cells as Entry[];
}

/** Checks that a list has one entry, such as a "label", for each row. */
export function readList<Entry>(list: List<Entry>, rows: number, subject: string, entry: string): ArrayLike<Entry> {
  if (isList(list) && list.length === rows) return indexed(list);
  const given = isList(list) ? counted(list.length, entry) : show(list);
  throw new InputError(subject, `got ${given} for ${counted(rows, "row")}. Give a list with one ${entry} a row.`);
}

/** Typed arrays of one kind, end to end. */
export function joined<Values extends Float64Array | Int32Array>(
  parts: readonly Values[],
  Kind: new (length: number) => Values,
): Values {
  const whole = new Kind(parts.reduce((sum, part) => sum + part.length, 0));
  let filled = 0;
  for (const part of parts) {
    whole.set(part, filled);
    filled += part.length;
  }
  return whole;
}
