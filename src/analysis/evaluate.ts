// Compares classifiers on one table.
import { type CrossValidation, readValidationOptions } from "../classify/cross-validate.js";
import type { ClassifierChoices } from "../classify/methods.js";
import { counted, InputError } from "../input/errors.js";
import type { JobOptions, Progress } from "../parallel/jobs.js";

export type Design = ReturnType<typeof readValidationOptions>;

/** One method's result, or why it has none. */
export type Entry = { method: string; options: ClassifierChoices } & (CrossValidation | { refused: string });

/** `test` gives one design's result. */
export async function compareMethods(
  designs: readonly Design[],
  report: (progress: Progress) => void,
  test: (design: Design, job: JobOptions) => Promise<CrossValidation>,
): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const design of designs) {
    const job: JobOptions = {
      onProgress: ({ done, total }) => report({ done: entries.length + done / total, total: designs.length }),
    };
    const { method } = design.choices;
    try {
      entries.push({ method, options: design.choices, ...(await test(design, job)) });
    } catch (error) {
      // In a comparison, one method that does not suit the data should not hide the others.
      const noneSuits = entries.length === designs.length - 1 && entries.every((entry) => "refused" in entry);
      if (!(error instanceof InputError) || noneSuits) throw error;
      entries.push({ method, options: design.choices, refused: error.message });
    }
  }
  return entries;
}

/** Without each row's scores, which would bury the rest. */
export function entriesAsJson(entries: readonly Entry[]): string {
  return `${JSON.stringify(entries.map((entry) => ({ ...entry, scores: undefined })))}\n`;
}

export function describePlan({ plan }: Design, units: number): string {
  const { folds, testShare, repeats } = plan;
  if (testShare !== undefined) return `${counted(repeats, "random split")}, testing on ${testShare} of the rows`;
  return `${Math.min(folds, units)}-fold cross-validation${repeats > 1 ? `, ${repeats} times over` : ""}`;
}
