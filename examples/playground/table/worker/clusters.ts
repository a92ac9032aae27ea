import { fitClusters } from "datadepth";
import { describeSizes } from "#datadepth/analysis/clusters.js";
import { COMPLETE_NUMBERS, dataIn } from "#datadepth/analysis/data.js";
import { dataText, resultNames } from "#datadepth/analysis/write/text.js";
import { grouped } from "#datadepth/input/errors.js";
import { kindOf } from "#datadepth/kinds.js";
import { rounded } from "../../format.js";
import { commandLine } from "../settings.js";
import { asJson, descending, type Outcome, type Task } from "./outcome.js";

export function clusters({ whole, settings: { clusters }, flags, reporter }: Task): Outcome {
  reporter.onStep("Looking for clusters…");
  const data = dataIn(whole, flags, COMPLETE_NUMBERS);
  const model = fitClusters(data.frame, { clusters, ...data.options });
  const outputs = [model.predict(data.frame), model.relativeDepth(data.frame)];
  const names = Object.values(kindOf(model).outputs).flatMap((output) => output.columns(model).map(({ name }) => name));
  const added = resultNames(whole.table, names, flags);
  const result = (row: number, k: number): number | null => (Number.isNaN(outputs[k][row]) ? null : outputs[k][row]);

  const [found, depths] = outputs;
  // A relative depth lies between −1 and 1, so the trimmed rows come before all others.
  const order = descending(depths.map((depth, row) => (found[row] < 0 ? 2 : 0) - depth));
  const centers = model.centers.map((center, k) => [
    String(k),
    grouped(model.sizes[k]),
    ...center.map((value) => rounded(value)),
  ]);
  return {
    data,
    items: { title: "Rows, the least at home in a cluster first", order, results: added, result },
    findings: {
      headline: describeSizes(model, data.frame.rows, clusters === undefined),
      details: [],
      tables: [{ title: "Centres", rows: [["cluster", "rows", ...model.names!], ...centers] }],
      command: commandLine("cluster", whole.subject, { ...flags, clusters }),
      flagged: Array.from(order).filter((row) => found[row] < 0),
      caption: "The colours are the clusters. Rows that belong to none are grey and ringed.",
      classes: {
        names: model.sizes.map((_, k) => `cluster ${k}`),
        labels: Int32Array.from(found, (k) => (k >= 0 ? k : -1)),
      },
    },
    saves: { rows: () => dataText(data, added, result, flags), model: () => asJson(model) },
  };
}
