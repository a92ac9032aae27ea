import type { Clustering } from "../cluster/model.js";
import { counted, grouped } from "../input/errors.js";

/** `rows` counts the table's, of which those with a gap took no part. */
export function describeSizes({ sizes, input }: Clustering, rows: number, isChosen: boolean): string {
  const trimmed = sizes.reduce((left, size) => left - size, rows - input!.skippedRows);
  return [
    `found ${counted(sizes.length, "cluster")}, of ${sizes.map(grouped).join(" + ")} rows.`,
    trimmed > 0 && `Trimmed ${counted(trimmed, "row")}, with cluster -1.`,
    isChosen && sizes.length === 1 && "No gap divides the rows; --clusters divides them all the same.",
  ]
    .filter(Boolean)
    .join(" ");
}
