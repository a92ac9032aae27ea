import { compareGroups } from "datadepth";
import { comparisonReport } from "#datadepth/analysis/comparison-report.js";
import { COMPLETE_NUMBERS, dataIn } from "#datadepth/analysis/data.js";
import { Classes } from "#datadepth/analysis/labels.js";
import { compareOptions } from "#datadepth/compare/index.js";
import { readOptions } from "#datadepth/input/options.js";
import { commandLine } from "../settings.js";
import { asJson, type Outcome, type Task } from "./outcome.js";

export function groups({ whole, flags, reporter }: Task): Outcome {
  const options = readOptions(compareOptions, {});
  const classes = new Classes(flags.exactLabels);
  reporter.onStep("Comparing the groups…");
  const data = dataIn(whole, flags, { ...COMPLETE_NUMBERS, classes });
  const result = compareGroups(data.frame, classes.labelsOf(data.indices), { ...options, ...data.options });
  const { sizes, tests, key } = comparisonReport(result, options.permutations);
  const [headline, ...details] = result.findings;
  return {
    data,
    findings: {
      headline,
      details: [...details, key],
      tables: [
        { title: "Tests", rows: tests },
        { title: "Groups", rows: sizes },
      ],
      command: commandLine("compare", whole.subject, flags),
      flagged: [],
      caption: "",
      axes: result.columns.map(({ column }) => String(column)),
    },
    saves: { report: () => asJson(result) },
  };
}
