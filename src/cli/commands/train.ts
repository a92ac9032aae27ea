import { type Command, Option } from "commander";
import { counted } from "../../input/errors.js";
import { kindOf, kinds } from "../../kinds.js";
import { note, UsageError } from "../failure.js";
import { checkPaths, writeText } from "../files.js";
import { addExamples, addInputFlags, type InputFlags } from "../flags.js";
import { addKindFlags, pick, readKindFlags } from "../library-flags.js";
import { writeModel } from "../model-file.js";
import { readData } from "../table/data.js";
import { Classes } from "../table/labels.js";

type Flags = InputFlags & { out: string; json?: boolean; kind?: string; method?: string; notion?: string };

export function define(command: Command): void {
  command
    .description("Fits a model, and saves it for datadepth predict.")
    .argument("<file>", 'the training data; "-" is the standard input')
    .addOption(
      new Option(
        "--kind <kind>",
        "the kind of model (default: classifier with --label, or else depth with --notion)",
      ).choices(Object.keys(kinds)),
    )
    .option("-o, --out <file>", 'where to save the model; "-" is the standard output', "-")
    .option("--json", "also print what was fitted, as JSON")
    .action(train);
  addKindFlags(command);
  addInputFlags(command, { classes: "optional", categories: true });
  addExamples(
    command,
    "datadepth train iris.csv --label class --out model.json",
    "datadepth train iris.csv --label class --method qda --priors equal --out model.json",
    "datadepth train reference.csv --kind depth --notion halfspace --columns a,b --out depth.json",
  );
}

async function train(path: string, flags: Flags): Promise<void> {
  const { out } = flags;
  if (flags.json && out === "-") throw new UsageError("--json prints a report, so the model needs a file. Add --out.");
  checkPaths([path], out);
  const name = flags.kind ?? impliedKind(flags);
  const kind = kindOf({ kind: name });
  if (kind.parameters.includes("labels") && flags.label === undefined)
    throw new UsageError(`a ${name} needs classes. Give --label with their column.`);
  const options = readKindFlags(name, flags) as object;
  const classes = kind.parameters.includes("labels") ? new Classes(flags.exactLabels) : undefined;
  const data = await readData(path, flags, {
    classes,
    numbersOnly: !kind.codesFrames,
    needsCompleteRows: !kind.codesFrames && !kind.scoresGaps,
    scoresGaps: kind.scoresGaps,
  });
  const others = classes ? [classes.labelsOf(data.indices)] : [];
  const model = kind.fit(kind.read(...([data.frame, ...others, { ...options, ...data.options }] as never[])));
  await writeModel(out, model);

  const rows = data.frame.rows - (model.input?.skippedRows ?? 0);
  const own = pick(model, kind.ownMembers ?? []);
  const report = { kind: name, rows, names: model.names, ...own, options: model.options };
  if (flags.json) return writeText("-", [`${JSON.stringify(report)}\n`]);
  note(`fitted ${counted(rows, "row")} ${kind.describe(model)}. --json prints every choice that was made.`);
}

function impliedKind({ label, notion, method }: Flags): string {
  if (label !== undefined) return "classifier";
  if (notion !== undefined && method === undefined) return "depth";
  throw new UsageError("give --label with the column of classes, or --kind for another kind of model.");
}
