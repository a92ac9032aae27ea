// Location and scatter of a sample, and the whitening that they give.
import * as v from "valibot";
import { columnName, counted, grouped, InputError } from "../input/errors.js";
import { choice, seed } from "../input/options.js";
import type { Sample } from "../input/points.js";
import { checkSpreads } from "./columns.js";
import { mcdScatter } from "./mcd.js";
import { dependentColumns, momentScatter, type Scatter } from "./moments.js";

export const estimator = choice("moment", "mcd");
type Estimator = (typeof estimator.wrapped.options)[number];

/** Only "mcd" draws at random, so a seed has no default until that is chosen. */
export const mcdSeed = v.optional(seed.wrapped);

export interface Estimation {
  estimator: Estimator;
  seed?: number;
}

/** The seed that an estimator uses, if it uses one, as a model's options record it. */
export function settleSeed(kind: string, given?: number): { seed?: number } {
  return kind === "mcd" ? { seed: given ?? seed.default } : {};
}

/** Each group's centre, and the scatter of all the rows about their own group's. */
export function estimateScatter(groups: readonly Sample[], estimation?: Estimation): Scatter {
  checkSpreads(groups);
  // With less freedom than columns every scatter is singular, which the callers report.
  let freedom = 0;
  for (const { rows } of groups) freedom += rows - 1;
  return estimation?.estimator === "mcd" && freedom >= groups[0].columns
    ? mcdScatter(groups, estimation.seed ?? seed.default)
    : momentScatter(groups, Math.max(freedom, 1));
}

/** What to say of a scatter matrix that cannot be inverted: whose it is, and what works instead. */
export interface SingularCase extends Pick<Sample, "subject" | "names" | "columns" | "rows">, Pick<Scatter, "support"> {
  instead: string;
}

/** The error for a scatter in which `column` is the first dependent one. */
export function singularError(matrix: Float64Array, column: number, about: SingularCase): InputError {
  const { subject, rows, columns, support, instead } = about;
  if (rows <= columns) return tooFewRows(about);
  const fault =
    matrix[column * columns + column] === 0 ? "is constant" : "is a linear combination of the columns before it";
  if (support) {
    return new InputError(
      subject,
      `the MCD is an exact fit: in at least ${grouped(support.kept)} of ${counted(support.rows, "row")}, ${columnName(about, column)} ${fault}. Remove that column, or use ${instead}.`,
    );
  }
  return new InputError(
    subject,
    `${columnName(about, column)} ${fault}, so the covariance is singular. Remove that column, or use ${instead}.`,
  );
}

export function tooFewRows({ subject, rows, columns, instead }: SingularCase): InputError {
  return new InputError(
    subject,
    `a covariance of ${counted(columns, "column")} needs more than ${counted(rows, "row")}. Add rows, or use ${instead}.`,
  );
}

/** A scatter that must have full rank. */
export function fullScatter(groups: readonly Sample[], about: SingularCase, estimation?: Estimation): Scatter {
  if (about.rows <= about.columns) throw tooFewRows(about);
  const scatter = estimateScatter(groups, estimation);
  const [dependent] = dependentColumns(scatter);
  if (dependent !== undefined) throw singularError(scatter.matrix, dependent, { ...about, support: scatter.support });
  return scatter;
}
