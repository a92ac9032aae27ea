import { kernels } from "../../engine/instance.js";
import type { Pointer } from "../../engine/pointers.js";
import { meanOfCounts } from "./means.js";
import { type RankNotion, rankNotion, type Ranks, rankTable } from "./ranks.js";

/** A curve is one of 2/n of the pairs, and lies within each of those. */
const ofPairs = { fewestCurves: 2, ownShare: (rows: number) => 2 / rows };

export const modifiedBand: RankNotion = rankNotion({
  ...ofPairs,
  name: "modified band",
  prepare: (data, { grid }) => meanOfCounts(data, grid, kernels().addEnclosingPairs, data.curves * (data.curves - 1)),
});

/** The kernel compares this many grid points at once. */
const WORD = 16;

function rankRows(ranks: Ranks): Pointer<"RankTable"> {
  const table = rankTable(ranks, WORD * Math.ceil(ranks.points / WORD));
  kernels().ranksToRows(table, ranks.points);
  return table;
}

export const band: RankNotion = rankNotion({
  ...ofPairs,
  name: "band",
  prepare(data) {
    const rows = rankRows(data);
    return (queries, depths) => kernels().bandDepths(rows, queries === data ? rows : rankRows(queries), depths);
  },
});
