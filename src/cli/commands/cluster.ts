import type { Command } from "commander";
import { describeSizes } from "../../analysis/clusters.js";
import { COMPLETE_NUMBERS } from "../../analysis/data.js";
import { clustersKind, fitClusters } from "../../cluster/model.js";
import { note } from "../failure.js";
import { checkPaths } from "../files.js";
import { addExamples, addInputFlags, addOutputFlags, addWorkerFlag } from "../flags.js";
import { addLibraryFlags, readKindFlags } from "../library-flags.js";
import { scoreData, type ScoreFlags } from "../score-table.js";
import { readData } from "../table/read.js";

export function define(command: Command): void {
  command
    .description(
      'Writes each row with its "cluster", from 0 for the largest and -1 for none, and its "relative_depth", which is ' +
        "near 1 at a centre and near 0 between clusters.",
    )
    .argument("<file>", 'the data; "-" is the standard input')
    .action(cluster);
  addLibraryFlags(command, "Options:", { cluster: clustersKind });
  addWorkerFlag(command);
  addInputFlags(command);
  addOutputFlags(command);
  addExamples(
    command,
    "datadepth cluster data.csv",
    "datadepth cluster data.csv --clusters 3 --trim 0.05 --columns a,b,c --out clustered.csv",
  );
}

async function cluster(path: string, flags: ScoreFlags & { method?: never; clusters?: number }): Promise<void> {
  const options = readKindFlags("clusters", flags) as object;
  checkPaths([path], flags.out);
  const data = await readData(path, flags, COMPLETE_NUMBERS);
  const model = fitClusters(data.frame, { ...options, ...data.options });
  await scoreData(data, model, flags);
  note(describeSizes(model, data.frame.rows, flags.clusters === undefined));
}
