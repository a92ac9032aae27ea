import { fitDetector } from "datadepth";
import { dataIn } from "#datadepth/analysis/data.js";
import { ROWS_TO_SCREEN, type Screened, screenData, screeningOptions } from "#datadepth/analysis/outliers.js";
import { dataText } from "#datadepth/analysis/write/text.js";
import { readOptions } from "#datadepth/input/options.js";
import { commandLine } from "../settings.js";
import { asJson, descending, type Items, type Outcome, type Task } from "./outcome.js";

/** The rows or curves by their scores, and those of them that are flagged. */
export function byScore({ found, added, itemValue }: Screened, title: string): { items: Items; flagged: number[] } {
  const order = descending(found.scores);
  const items = {
    title,
    order,
    results: [added[0], added[2]],
    result: (item: number, k: number) => itemValue(item, 2 * k),
  };
  return { items, flagged: Array.from(order.subarray(0, found.indices.length)) };
}

/** The picture should show the worst outliers, so the columns that their reasons name come first. */
function mostBlamed(names: string[], reasons: string[]): string[] {
  const blame = (name: string): number =>
    reasons.reduce(
      (sum, reason, rank) => sum + Number(` ${reason.replace(/[;,]/g, " ")} `.includes(` ${name} `)) / (rank + 1),
      0,
    );
  return names.toSorted((a, b) => blame(b) - blame(a));
}

/** Those further down the list hardly count in the choice of axes. */
const BLAMING_ROWS = 20;

export function outliers({ whole, settings, flags, reporter }: Task): Outcome {
  const { falseAlarmRate, byClass } = settings;
  const by = byClass ? flags.label : undefined;
  const choices = readOptions(screeningOptions, { falseAlarmRate });
  reporter.onStep("Looking for outliers…");
  const data = dataIn(whole, flags, { ...ROWS_TO_SCREEN, roles: { by } });
  const screened = screenData(data, choices, flags);
  const { items, flagged } = byScore(screened, "Rows, the most outlying first");
  const [headline, ...details] = screened.notes;
  const names = data.columns.map(({ name }) => name);
  return {
    data,
    items,
    findings: {
      headline,
      details,
      tables: [],
      command: commandLine("outliers", whole.subject, { ...flags, by, falseAlarmRate }),
      flagged,
      caption: `Flagged rows are ringed.${names.length > 2 ? " They are judged on all the columns, so some may look ordinary in these two." : ""}`,
      axes: mostBlamed(
        names,
        flagged.slice(0, BLAMING_ROWS).map((row) => String(items.result(row, 1))),
      ),
    },
    saves: {
      rows: () => dataText(data, screened.added, screened.value, flags),
      // A detector has one reference, and so cannot keep the classes apart.
      ...(by === undefined && { model: () => asJson(fitDetector(data.frame, { ...choices, ...data.options })) }),
    },
  };
}
