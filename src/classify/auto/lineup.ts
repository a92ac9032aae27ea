// Which classifiers "auto" tries, and on how many rows.
import type { Shape } from "../method.js";
import { termCount } from "../surface/polynomial.js";
import type { MemberChoices, MemberOptions } from "./members.js";

const HIGHEST_DEGREE = 4;
/** A degree with so few terms is tried even if the one before it gained nothing. */
const FEW_TERMS = 20;
const MOST_TERMS = 600;
/** Of pairs of classes × rows of a pair × terms: about half a minute. */
const MOST_WORK = 1e7;
const MOST_DD_CLASSES = 12;
/** Beyond this, a covariance matrix is too costly and too poorly known. */
const MOST_COVARIANCE_COLUMNS = 200;

/**
 * The candidates, those that predict fastest first. `gained` tells whether the latest has the least loss so far, which
 * is what makes a higher degree worth trying.
 */
export function* lineup({ columns, classes }: Shape, rows: number, gained: () => boolean): Generator<MemberOptions> {
  const hasCovariance = columns <= MOST_COVARIANCE_COLUMNS;
  const pairRows = ((classes * (classes - 1)) / 2) * Math.min((2 * rows) / classes, 5000);
  yield { method: "hdepth", degree: 1 };
  for (let degree = 2; degree <= HIGHEST_DEGREE; degree++) {
    const terms = termCount(columns, degree);
    const isPromising =
      degree === 2 || (degree === 3 && terms <= FEW_TERMS) || (gained() && terms <= rows / classes / 4);
    if (!isPromising || terms > MOST_TERMS || pairRows * terms > MOST_WORK) break;
    yield { method: "hdepth", degree };
  }
  if (hasCovariance) yield { method: "lda" };
  if (classes <= MOST_DD_CLASSES) yield { method: "dd" };
  yield { method: "knn" };
  if (hasCovariance && columns > 1) yield { method: "knn", prescale: "covariance" };
}

/** The most rows that a candidate is tried on, and the most that it is finally fitted on if it is kept. */
export function rowLimits(choices: MemberChoices, { columns, classes }: Shape): { trial: number; final: number } {
  // What it costs to compare every row with every other grows with the columns.
  const compared = Math.max(Math.floor(30_000 / columns), 1500);
  if (choices.method === "knn") return { trial: compared, final: 100_000 };
  if (choices.method === "dd") return { trial: compared, final: 2 * compared };
  if (choices.method === "lda" || choices.method === "qda") return { trial: 20_000, final: Infinity };
  if (choices.degree === 1) return { trial: Infinity, final: Infinity };
  const terms = termCount(columns, choices.degree);
  return { trial: classes * Math.max(20 * terms, 5000), final: classes * Math.max(100 * terms, 20_000) };
}
