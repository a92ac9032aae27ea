import { type Command, Option } from "commander";
import { counted } from "../../input/errors.js";
import type { FlatPoints } from "../../input/points.js";
import { kindOf, kinds } from "../../kinds.js";
import type { Kind } from "../../model/kind.js";
import { note, UsageError } from "../failure.js";
import { checkPaths, writeText } from "../files.js";
import { addExamples, addInputFlags, addLabelFlags, type InputFlags, type LabelFlags } from "../flags.js";
import { addKindFlags, pick, readKindFlags } from "../library-flags.js";
import { writeModel } from "../model-file.js";
import { gatherLabelled, gatherPoints, openNumbers } from "../table/gather.js";
import { Classes } from "../table/labels.js";

type Flags = InputFlags &
  Partial<LabelFlags> & { out: string; json?: boolean; kind?: string; method?: string; notion?: string };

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
  addLabelFlags(command, { required: false });
  addKindFlags(command);
  addInputFlags(command);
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
  const options = readKindFlags(name, flags);
  const [x, ...others] = await gatherArguments(kind, path, flags);
  const model = kind.fit(kind.read(...([x, ...others, options] as never[])));
  await writeModel(out, model);

  const rows = x.data.length / x.columns;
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

/** The arguments of the kind's fit, before its options. A kind that takes no labels has their column left out. */
async function gatherArguments(kind: Kind, path: string, flags: Flags): Promise<[FlatPoints, ...unknown[]]> {
  const { label } = flags;
  if (label === undefined) return [await gatherPoints(await openNumbers(path, flags))];
  const classes = new Classes(flags.exactLabels);
  const { x, indices } = await gatherLabelled(path, { ...flags, label }, classes);
  return kind.parameters.includes("labels") ? [x, classes.labelsOf(indices)] : [x];
}
