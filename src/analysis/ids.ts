import type { Column } from "../input/frame/column.js";
import { reasonToLeaveOut } from "../input/frame/left-out.js";

/** Whether a column tells the rows apart, as ids and people's names do, and occasional notes do not. */
export function namesRows(column: Column, rows: number): boolean {
  const reason = reasonToLeaveOut(column, rows);
  return (
    reason === "an id" || (reason === "free text" && column.type === "category" && 2 * column.levels.length > rows)
  );
}
