import type { Command } from "commander";
import { comparisonReport } from "../../analysis/comparison-report.js";
import { COMPLETE_NUMBERS } from "../../analysis/data.js";
import type { InputFlags } from "../../analysis/flags.js";
import { Classes } from "../../analysis/labels.js";
import { compareGroups, compareOptions, type Comparison } from "../../compare/index.js";
import { readOptions } from "../../input/options.js";
import { asUsage } from "../failure.js";
import { checkPaths, writeText } from "../files.js";
import { addExamples, addInputFlags } from "../flags.js";
import { addLibraryFlags, pick } from "../library-flags.js";
import { align } from "../report.js";
import { readData } from "../table/read.js";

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
  const { sizes, tests, key } = comparisonReport(result, permutations);
  return [verdict, ...details.map((line) => `  ${line}`), "", ...align(sizes), "", ...align(tests), "", key].join("\n");
}
