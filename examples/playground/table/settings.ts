// What the user has chosen for their table. Each setting is a flag of the command, and has that flag's name.
import { type CurveFlags, type InputFlags, listOf, spell } from "#datadepth/analysis/flags.js";
import type { MethodName } from "#datadepth/classify/methods.js";
import type { TableOptions } from "datadepth/table";

export type Analysis = "outliers" | "classifiers" | "groups" | "clusters" | "curves";

export interface Settings extends TableOptions, Pick<CurveFlags, "id" | "time" | "value"> {
  analysis: Analysis;
  /** The column of classes, or null for none. Until the user chooses, the likeliest is taken. */
  label?: string | null;
  exactLabels?: boolean;
  columns?: string[];
  ignore?: string[];
  categories?: string[];
  prefix?: string;
  /** Whether each class is screened by itself. */
  byClass?: boolean;
  falseAlarmRate?: number;
  /** By default all are compared. */
  method?: MethodName;
  priors?: "equal";
  clusters?: number;
}

export const firstSettings: Settings = { analysis: "outliers" };

export function tableOptionsOf({
  encoding,
  sheet,
  separator,
  decimal,
  headerLine,
  header,
  skipInvalid,
}: Settings): TableOptions {
  return { encoding, sheet, separator, decimal, headerLine, header, skipInvalid };
}

export type Flags = InputFlags & CurveFlags & Pick<Settings, "prefix">;

/** A flag names the first column by its number if it has no name. */
const nameable = (name: string): string => name || "1";

/** `label` is the column of classes, as chosen or as guessed. */
export function flagsOf(settings: Settings, label?: string): Flags {
  const { analysis, exactLabels, prefix, id, time, value } = settings;
  const list = (names: string[] = []): string | undefined =>
    listOf(names.filter((name) => name !== label).map(nameable)) || undefined;
  const isLabelled = analysis === "classifiers" || analysis === "groups";
  return {
    label: label === undefined ? undefined : nameable(label),
    columns: list(settings.columns),
    ignore: settings.columns ? undefined : list(settings.ignore),
    categories: list(settings.categories),
    ...(isLabelled ? { exactLabels } : { prefix }),
    ...(analysis === "curves" && { id, time, value }),
    ...tableOptionsOf(settings),
  };
}

/** The command that gives the same result. */
export function commandLine(command: string, file: string, flags: object): string {
  const given = Object.entries(flags).filter(
    ([key, value]) => value !== undefined && (value !== false || key === "header"),
  );
  const path = spell("file", file).replace("--file ", "");
  return ["datadepth", command, path, ...given.map(([key, value]) => spell(key, value))].join(" ");
}
