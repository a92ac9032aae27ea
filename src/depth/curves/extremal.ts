import { kernels } from "../../engine/instance.js";
import type { Pointer } from "../../engine/pointers.js";
import { type RankNotion, rankNotion, type Ranks, rankTable } from "./ranks.js";

function profilesOf(ranks: Ranks): Pointer<"RankTable"> {
  const table = rankTable(ranks);
  kernels().ranksToProfiles(table);
  return table;
}

export const extremal: RankNotion = rankNotion({
  name: "extremal",
  fewestCurves: 1,
  prepare(data) {
    const profiles = profilesOf(data);
    const order = kernels().orderProfiles(profiles);
    return (queries, depths) =>
      kernels().extremalDepths(profiles, order, queries === data ? profiles : profilesOf(queries), depths);
  },
});
