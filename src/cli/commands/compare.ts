import type { Command } from "commander";
import { compareGroups, compareOptions, type Comparison } from "../../compare/index.js";
import { grouped, show } from "../../input/errors.js";
import { readOptions } from "../../input/options.js";
import { asUsage } from "../failure.js";
import { checkPaths, writeText } from "../files.js";
import { addExamples, addInputFlags, type InputFlags } from "../flags.js";
import { addLibraryFlags, pick } from "../library-flags.js";
import { align } from "../report.js";
import { COMPLETE_NUMBERS, readData } from "../table/data.js";
import { Classes } from "../table/labels.js";

export function define(command: Command): void {
  command
    .description(
      "Tests whether the groups in --label differ in location, spread or shape, and says which columns moved.",
    )
    .argument("<file>", 'the rows of all the groups; "-" is the standard input')
    .option("--json", "print the result as JSON")
    .action(compare);
  addLibraryFlags(command, "Options:", { compare: { options: compareOptions } });
  addInputFlags(command, { classes: "required" });
  addExamples(
    command,
    "datadepth compare data.csv --label batch",
    "datadepth compare data.csv --label site --columns a,b,c --permutations 9999 --json",
  );
}

async function compare(path: string, flags: InputFlags & { json?: boolean }): Promise<void> {
  const options = asUsage(() => readOptions(compareOptions, pick(flags, Object.keys(compareOptions.entries))));
  checkPaths([path]);
  const classes = new Classes(flags.exactLabels);
  const data = await readData(path, flags, { ...COMPLETE_NUMBERS, classes });
  const result = compareGroups(data.frame, classes.labelsOf(data.indices), { ...options, ...data.options });
  await writeText("-", [`${flags.json ? JSON.stringify(result) : formatComparison(result, options.permutations)}\n`]);
}

function formatComparison(result: Comparison, permutations: number): string {
  const [verdict, ...details] = result.findings;
  const parts = (["location", "spread", "shape"] as const).map((part) => [
    part,
    result[part].statistic.toFixed(2),
    result[part].pValue.toPrecision(2),
  ]);
  return [
    verdict,
    ...details.map((line) => `  ${line}`),
    "",
    ...align([["group", "rows"], ...result.groups.map(({ label, rows }) => [show(label), grouped(rows)])]),
    "",
    ...align([["test", "statistic", "p"], ...parts]),
    "",
    `A statistic is about 1 if the groups are alike. ${grouped(permutations)} permutations give no p under ${(1 / (permutations + 1)).toPrecision(2)}.`,
  ].join("\n");
}
