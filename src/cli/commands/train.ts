import { type Command, Option } from "commander";
import { type CurveFlags, type InputFlags, UsageError } from "../../analysis/flags.js";
import { Classes } from "../../analysis/labels.js";
import { curveNotions, type DepthChoices, notionOf } from "../../depth/notions.js";
import { counted } from "../../input/errors.js";
import { kindOf, kinds } from "../../kinds.js";
import { responsesIn } from "../../regression/input.js";
import { note } from "../failure.js";
import { checkPaths, writeText } from "../files.js";
import { addCurveFlags, addExamples, addInputFlags } from "../flags.js";
import { addKindFlags, pick, readKindFlags } from "../library-flags.js";
import { writeModel } from "../model-file.js";
import { readObservations } from "../table/read.js";

type Flags = InputFlags &
  CurveFlags & {
    out: string;
    json?: boolean;
    kind?: string;
    method?: string;
    notion?: string;
    response?: string;
  };

export function define(command: Command): void {
  command
    .description("Fits a model, and saves it for datadepth predict.")
    .argument("<file>", 'the training data; "-" is the standard input')
    .addOption(
      new Option(
        "--kind <kind>",
        "the kind of model (default: regression with --response, classifier with --label, or else depth with --notion)",
      ).choices(Object.keys(kinds)),
    )
    .option("--response <column>", "the column of numbers that a regression is to predict")
    .option("-o, --out <file>", 'where to save the model; "-" is the standard output', "-")
    .option("--json", "also print what was fitted, as JSON")
    .action(train);
  addKindFlags(command);
  addInputFlags(command, { classes: "optional", categories: true });
  addCurveFlags(command, { isOptional: true, classifies: true });
  addExamples(
    command,
    "datadepth train iris.csv --label class --out model.json",
    "datadepth train iris.csv --label class --method qda --priors equal --out model.json",
    "datadepth train houses.csv --response price --out regression.json",
    "datadepth train reference.csv --kind depth --notion halfspace --columns a,b --out depth.json",
    "datadepth train growth.csv --label sex --curves --out model.json",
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
  if (kind.parameters.includes("y") !== (flags.response !== undefined)) {
    throw new UsageError(
      flags.response === undefined
        ? `a ${name} needs a response. Give --response with its column.`
        : `--response does not apply to a ${name} model. Remove it, or --kind.`,
    );
  }
  const options = readKindFlags(name, flags.curves ? forCurves(name, flags) : flags) as object;
  const classes = kind.parameters.includes("labels") ? new Classes(flags.exactLabels) : undefined;
  const data = await readObservations(path, flags, {
    curves: "notion" in options ? notionOf(options as DepthChoices).takesCurves : flags.method === "curves",
    classes,
    roles: { response: flags.response },
    numbersOnly: !kind.codesFrames,
    needsCompleteRows: !kind.codesFrames && !kind.scoresGaps,
    scoresGaps: kind.scoresGaps,
  });
  const { response } = data.roles;
  const others: unknown[] = classes ? [classes.labelsOf(data.indices)] : [];
  if (response !== undefined) others.push(responsesIn(data.frame, data.frame.column(response, "number")));
  const model = kind.fit(kind.read(...([data.frame, ...others, { ...options, ...data.options }] as never[])));
  await writeModel(out, model);

  const rows = data.frame.rows - (model.input?.skippedRows ?? 0);
  const own = { ...pick(model, kind.ownMembers ?? []), ...kind.results?.(model) };
  const report = { kind: name, rows, names: model.names, ...own, options: model.options };
  if (flags.json) return writeText("-", [`${JSON.stringify(report)}\n`]);
  note(`fitted ${counted(rows, "row")} ${kind.describe(model)}. --json prints every choice that was made.`);
}

/** The flags, with the notion or the method for curves if none is given. */
function forCurves(kind: string, flags: Flags): Flags {
  const { notion = "modified-band", method = "curves" } = flags;
  if (kind === "classifier") return flags;
  if (kind === "depth" && Object.hasOwn(curveNotions, notion)) return { ...flags, notion };
  if (kind === "detector" && method === "curves") return { ...flags, method };
  const asked =
    kind === "depth" ? `--notion ${notion}` : kind === "detector" ? `--method ${method}` : `a ${kind} model`;
  throw new UsageError(`${asked} does not take curves. Remove that, or --curves.`);
}

function impliedKind({ label, notion, method, response }: Flags): string {
  if (response !== undefined) return "regression";
  if (label !== undefined) return "classifier";
  if (notion !== undefined && method === undefined) return "depth";
  throw new UsageError("give --label with the column of classes, or --kind for another kind of model.");
}
