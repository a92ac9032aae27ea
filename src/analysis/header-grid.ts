import { headerPositions, isMonotone, type Position } from "../input/frame/header-grid.js";

/** Columns whose names are of one form, in their order along the curve. */
interface HeaderGrid {
  names: string[];
  /** What the names say of the columns' positions, if that rises or falls all along. */
  positions?: number[];
  form?: Position["form"];
}

/** It has no names if no two are of one form. */
export function headerGrid(names: readonly string[]): HeaderGrid {
  const found = headerPositions(names);
  const values = found.map(({ value }) => value);
  const positions = found.length > 0 && isMonotone(values) ? values : undefined;
  return { names: found.map(({ name }) => name), positions, form: found[0]?.form };
}
