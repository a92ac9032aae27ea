// Chooses among the candidates. On large data they are tried in rounds, and only the promising ones get more rows.
import { InputError } from "../../input/errors.js";
import { takeTraining } from "../../input/labels.js";
import { checkedRows, joinRows, subsampleOf, weighByCost } from "../folds.js";
import { shapeOf } from "../method.js";
import { curveCandidates, defaultCandidates, isCostly, isRadial, mostRows } from "./candidates.js";
import {
  beatenOnFirstFold,
  type Context,
  contextOf,
  crossValidated,
  type Evaluated,
  testedOnHeld,
} from "./evaluate.js";
import { type CommonOptions, type MemberChoices, readMember } from "./members.js";

/** Up to so many rows, one round of cross-validation settles it. With more, that round is on a subsample. */
const MOST_FOLDED_ROWS = 4000;
/** The next round is on so many. Beyond them time counts, and a candidate must clearly beat all the quicker ones. */
const LARGE_ROWS = 12_000;
/** Those rounds set aside this share of the rows, but no more than measure an error to within half a point. */
const HELD_SHARE = 0.1;
const MOST_HELD_ROWS = 10_000;
/**
 * The noise in the difference between two candidates' losses is about this times the square root of the loss. A
 * candidate's weight falls by a factor of e for each such step that its loss is above the least.
 */
const LOSS_NOISE = 0.75;
/** A candidate with less weight seldom changes a prediction, and still takes its time to make one. */
const LEAST_WEIGHT = 0.05;

export interface Weighed extends Evaluated {
  /** Its share in the average. The weights add up to 1. */
  weight: number;
}

/** Tries the `given` candidates, or else the usual ones. */
export function selectCandidates(context: Context, given?: readonly MemberChoices[]): Weighed[] {
  const { training, shuffled, common } = context;
  const { rows } = training.sample;
  if (rows <= MOST_FOLDED_ROWS) return weigh(firstRound(context, given, true));

  const trial = takeTraining(training, joinRows(checkedRows(shuffled)).sort());
  let tried = weigh(firstRound(contextOf(trial, common), given));
  if (!given) tried = withPromise(tried, common);

  const wanted = subsampleOf(shuffled, Math.min(HELD_SHARE * rows, MOST_HELD_ROWS));
  const held = wanted.map((some, k) => some.subarray(0, shuffled[k].length >> 2));
  const rest = shuffled.map((all, k) => all.subarray(held[k].length));
  for (const size of rows > 2 * LARGE_ROWS ? [LARGE_ROWS, Infinity] : [Infinity]) {
    // The first candidate always goes on, in case a wild row that the last round did not see spoils the others.
    const next = tried.map(({ asked, weight }, c) => {
      const trained = subsampleOf(rest, Math.min(size, mostRows(asked, shapeOf(training))));
      return weight > 0 || c === 0 ? unlessRefused(() => testedOnHeld(context, asked, trained, held)) : undefined;
    });
    const weighed = weigh(withoutRefusals(next), rows > LARGE_ROWS);
    tried = next.map((result, c) => (isEvaluated(result) ? weighed.shift()! : { ...tried[c], weight: 0 }));
  }
  return tried;
}

/** After the first round, the radial basis has a weight only if more rows may bring it to the front. */
function withPromise(tried: Weighed[], { priors }: CommonOptions): Weighed[] {
  const guessing = 1 - Math.max(...priors.map(([, prior]) => prior));
  // Where most is still unexplained, a pattern may be too fine for the first round's rows.
  const isOpen = tried.every(({ choices, error }) => isRadial(choices) || error > guessing / 2);
  return tried.map((candidate) =>
    isRadial(candidate.choices) ? { ...candidate, weight: Number(isOpen || candidate.weight > 1 / 2) } : candidate,
  );
}

/** If it is also the last round, a costly candidate is tried in full only once it has led the others in one fold. */
function firstRound(context: Context, given?: readonly MemberChoices[], isLast = false): Evaluated[] {
  if (given) return given.map((choices) => crossValidated(context, choices));
  const { training, common } = context;
  const [shape, { rows }] = [shapeOf(training), training.sample];
  const usual = (common.curves ? curveCandidates : defaultCandidates)(shape, rows).map((options) =>
    readMember(options, common),
  );
  const attempts = usual.map((choices) =>
    isLast && isCostly(choices, shape, rows) ? undefined : unlessRefused(() => crossValidated(context, choices)),
  );
  usual.forEach((choices, c) => {
    const rivals = attempts.filter(isEvaluated);
    attempts[c] ??= unlessRefused(
      () => beatenOnFirstFold(context, choices, rivals) ?? crossValidated(context, choices),
    );
  });
  return withoutRefusals(attempts);
}

type Attempt = Evaluated | InputError | undefined;

const isEvaluated = (attempt: Attempt): attempt is Evaluated =>
  attempt !== undefined && !(attempt instanceof InputError);

/** These data may not allow a candidate, such as LDA with more columns than rows. */
function unlessRefused(evaluate: () => Evaluated): Attempt {
  try {
    return evaluate();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

function withoutRefusals(attempts: readonly Attempt[]): Evaluated[] {
  const evaluated = attempts.filter(isEvaluated);
  if (evaluated.length > 0) return evaluated;
  throw attempts.findLast((attempt) => attempt instanceof InputError)!;
}

/** By their held-out losses. Where `timeCounts`, the earlier candidates are taken for the quicker ones. */
function weigh(tried: readonly Evaluated[], timeCounts = false): Weighed[] {
  const noise = LOSS_NOISE * Math.sqrt(1 + Math.min(...tried.map(({ loss }) => loss)));
  // A count of misses has a standard deviation of about its square root.
  const beatsQuickerOnes = ({ misses }: Evaluated, c: number): boolean =>
    tried.slice(0, c).every((quicker) => misses < quicker.misses - Math.sqrt(quicker.misses));
  const weights = weighByCost(
    tried.map((candidate, c) => (!timeCounts || beatsQuickerOnes(candidate, c) ? candidate.loss / noise : Infinity)),
  );
  const kept = weights.map((weight) => (weight >= Math.min(LEAST_WEIGHT, Math.max(...weights)) ? weight : 0));
  const total = kept.reduce((sum, weight) => sum + weight);
  return tried.map((candidate, c) => ({ ...candidate, weight: kept[c] / total }));
}
