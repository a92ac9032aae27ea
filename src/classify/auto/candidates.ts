// Which classifiers "auto" tries, and on how many rows.
import type { Shape } from "../method.js";
import { termCount } from "../surface/polynomial.js";
import type { MemberChoices, MemberOptions } from "./members.js";

/** Boundaries that bend more than a quartic are left to k-NN. */
const HIGHEST_DEGREE = 4;
/**
 * A cubic with so few terms, as in up to three columns, is quick, and is tried even if the quadratic gained nothing.
 */
const FEW_TERMS = 20;
/** A higher degree needs so many rows of a class for each term, or it would only fit noise. */
const ROWS_PER_TERM = 4;
/** A quadratic in 33 columns. A longer one takes seconds to fit, and is shrunk until it is nearly flat. */
const MOST_TERMS = 600;
/** Of pairs of classes × rows of a pair × terms: about half a minute. */
const MOST_WORK = 1e7;
/**
 * The surfaces cross-validate up to about so many rows of a pair. More rows go through a subsample, and add little
 * work.
 */
const MOST_PAIR_ROWS = 5000;
/** The DD plot has a column for each class, so with more its surfaces are flat, and gain little on the others. */
const MOST_DD_CLASSES = 12;
/** Beyond this, a covariance matrix is too costly and too poorly known. */
const MOST_COVARIANCE_COLUMNS = 200;

/** k-NN and "dd" compare every row with every other, so they are tried on so many cells: a fraction of a second. */
const COMPARED_CELLS = 30_000;
/** But on no fewer rows than are cross-validated whole. */
const FEWEST_COMPARED_ROWS = 1500;
/** A model of k-NN holds its rows, and searches them for each point: this bounds its size and its time. */
const MOST_KNN_ROWS = 100_000;
/** So many rows settle a covariance well enough to rank LDA and QDA. */
const COVARIANCE_ROWS = 20_000;
/** The rows of each class for a curved surface, in all and at least for each term. Its error hardly falls with more. */
const CURVED_TRIAL = { rows: 5000, perTerm: 20 };
const CURVED_FINAL = { rows: 20_000, perTerm: 100 };

/**
 * The candidates, those that predict fastest first. `gained` tells whether the latest has the least loss so far, which
 * is what makes a higher degree worth trying.
 */
export function* defaultCandidates(
  { columns, classes }: Shape,
  rows: number,
  gained: () => boolean,
): Generator<MemberOptions> {
  const hasCovariance = columns <= MOST_COVARIANCE_COLUMNS;
  const pairRows = ((classes * (classes - 1)) / 2) * Math.min((2 * rows) / classes, MOST_PAIR_ROWS);
  yield { method: "hdepth", degree: 1 };
  for (let degree = 2; degree <= HIGHEST_DEGREE; degree++) {
    const terms = termCount(columns, degree);
    const isPromising =
      degree === 2 || (degree === 3 && terms <= FEW_TERMS) || (gained() && terms <= rows / classes / ROWS_PER_TERM);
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
  const compared = Math.max(Math.floor(COMPARED_CELLS / columns), FEWEST_COMPARED_ROWS);
  if (choices.method === "knn") return { trial: compared, final: MOST_KNN_ROWS };
  if (choices.method === "dd") return { trial: compared, final: 2 * compared };
  if (choices.method === "lda" || choices.method === "qda") return { trial: COVARIANCE_ROWS, final: Infinity };
  if (choices.degree === 1) return { trial: Infinity, final: Infinity };
  const terms = termCount(columns, choices.degree);
  const [trial, final] = [CURVED_TRIAL, CURVED_FINAL].map(
    ({ rows, perTerm }) => classes * Math.max(perTerm * terms, rows),
  );
  return { trial, final };
}
