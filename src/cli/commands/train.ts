import type { Command } from "commander";
import { type Classifier, fitClassifier } from "../../classify/classifier.js";
import { readClassifierOptions } from "../../classify/methods.js";
import { type DepthModel, fitDepth } from "../../depth/model.js";
import { counted } from "../../input/errors.js";
import { asUsage, note, UsageError } from "../failure.js";
import { checkPaths, writeText } from "../files.js";
import { addExamples, addInputFlags, addLabelFlags, type InputFlags, type LabelFlags } from "../flags.js";
import { addClassifierFlags, readClassifierFlags, readDepthFlags } from "../library-flags.js";
import { writeModel } from "../model-file.js";
import { gatherLabelled, gatherPoints, openNumbers } from "../table/gather.js";
import { Classes } from "../table/labels.js";

type Flags = InputFlags & Partial<LabelFlags> & { out: string; json?: boolean; method?: string; notion?: string };

export function define(command: Command): void {
  command
    .description(
      "Fits a classifier, or with --notion and no --label a depth model, and saves it for datadepth predict.",
    )
    .argument("<file>", 'the training data; "-" is the standard input')
    .option("-o, --out <file>", 'where to save the model; "-" is the standard output', "-")
    .option("--json", "also print what was fitted, as JSON")
    .action(train);
  addLabelFlags(command, { required: false });
  addClassifierFlags(command, "the classifier");
  addInputFlags(command);
  addExamples(
    command,
    "datadepth train iris.csv --label class --out model.json",
    "datadepth train iris.csv --label class --method qda --priors equal --out model.json",
    "datadepth train reference.csv --notion halfspace --columns a,b --out depth.json",
  );
}

async function train(path: string, flags: Flags): Promise<void> {
  const { label, out } = flags;
  if (flags.json && out === "-") throw new UsageError("--json prints a report, so the model needs a file. Add --out.");
  checkPaths([path], out);
  const { model, rows } = await (label === undefined
    ? trainDepth(path, flags)
    : trainClassifier(path, { ...flags, label }));
  await writeModel(out, model);

  const { kind, names, options } = model;
  const classes = kind === "classifier" ? model.classes : undefined;
  if (flags.json) return writeText("-", [`${JSON.stringify({ kind, rows, names, classes, options })}\n`]);
  const ofClasses = classes ? ` of ${classes.length} classes` : "";
  const how = "method" in options ? `method ${options.method}` : `${options.notion} depth`;
  note(`fitted ${counted(rows, "row")}${ofClasses} with ${how}. --json prints every choice that was made.`);
}

async function trainClassifier(path: string, flags: Flags & LabelFlags): Promise<{ model: Classifier; rows: number }> {
  const [options] = readClassifierFlags(flags, [flags.method]);
  asUsage(() => readClassifierOptions(options));
  const classes = new Classes(flags.exactLabels);
  const { x, indices } = await gatherLabelled(path, flags, classes);
  return { model: fitClassifier(x, classes.labelsOf(indices), options), rows: indices.length };
}

async function trainDepth(path: string, flags: Flags): Promise<{ model: DepthModel; rows: number }> {
  if (flags.notion === undefined || flags.method !== undefined)
    throw new UsageError("give --label with the column of classes, or for a depth model --notion and no --method.");
  const choices = readDepthFlags(flags);
  const data = await gatherPoints(await openNumbers(path, flags));
  return { model: fitDepth(data, choices), rows: data.data.length / data.columns };
}
