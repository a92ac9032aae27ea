// The default classifier. It tries others on rows that they have not seen, and averages the probabilities of the best.
import * as v from "valibot";
import { kernels } from "../../engine/instance.js";
import { doubles, ints, withScratch } from "../../engine/memory.js";
import { InputError } from "../../input/errors.js";
import { nested, numberThat, seed } from "../../input/options.js";
import { savedNumbers } from "../../model/format.js";
import { replacingCodes } from "../codes.js";
import { withoutCopies } from "../copies.js";
import { readGroups, weighByCost } from "../folds.js";
import { defineMethod, predictorFromScores, shapeOf } from "../method.js";
import { priors, settlePriors } from "../priors.js";
import { type Evaluated, evaluateCandidate, finalFit, MOST_FOLDED_ROWS, type Context } from "./evaluate.js";
import { defaultCandidates } from "./candidates.js";
import { loadMember, type Member, type MemberChoices, memberOf, type MemberOptions, readMember } from "./members.js";

/**
 * The noise in the difference between two candidates' losses is about this times the square root of the loss. A
 * candidate's weight falls by a factor of e for each such step that its loss is above the least.
 */
const LOSS_NOISE = 0.75;
/** A candidate with less weight seldom changes a prediction, and still takes its time to make one. */
const LEAST_WEIGHT = 0.05;
/**
 * With more rows, time counts and averaging gains little: a candidate must clearly beat all the earlier, quicker ones.
 */
const LARGE_ROWS = 12_000;

const share = v.optional(numberThat((value) => value >= 0 && value <= 1, "a number from 0 to 1"));
const WANTED = 'a list such as [{ options: { method: "hdepth", degree: 2 } }, { options: { method: "knn" } }]';

/** A classifier that "auto" tries. */
export interface ListedCandidate {
  /** Its method and that method's options. */
  options: MemberOptions;
  /** Its error on held-out rows, which the fit fills in. */
  error?: number;
  /** Its share in the model's probabilities, which the fit fills in. */
  weight?: number;
}

/** Given, they are tried in place of the usual ones. A fit fills in each one's held-out error, and its weight. */
const candidates = v.optional<v.GenericSchema<ListedCandidate[]>>(
  v.pipe(
    v.array(
      v.strictObject(
        {
          options: nested<MemberOptions>(WANTED),
          error: share,
          weight: share,
        },
        WANTED,
      ),
      WANTED,
    ),
    v.minLength(1, WANTED),
  ),
);

/** The members of a fitted model, in the order of its state. */
function keptOf(listed: v.InferOutput<typeof candidates> = []): { choices: MemberChoices; weight: number }[] {
  return listed.flatMap(({ options, weight }) =>
    weight ? [{ choices: readMember(options, {}, "model's candidates"), weight }] : [],
  );
}

const method = defineMethod({
  options: v.strictObject({
    /** How common each class is: its share of the rows by default, "equal", or a [label, weight] pair for each. */
    priors,
    /** Seeds the folds on which the fit tests itself; 2005 by default. */
    seed,
    /** The classifiers to try, in place of the usual ones. A fitted model lists those that it tried. */
    candidates,
  }),

  saved(shape, options): v.GenericSchema<unknown, Member[]> {
    const priorCorrection = v.pipe(
      savedNumbers(shape.classes),
      v.check((factors) => factors.every((factor) => factor > 0), "expected positive numbers"),
    );
    const kept = keptOf(options.candidates).map(({ choices }) =>
      v.strictObject({ state: memberOf(choices).saved(shape, choices), priorCorrection }),
    );
    return v.pipe(v.strictTuple(kept), v.minLength(1));
  },

  fit(all, options) {
    const common = { priors: settlePriors(options.priors, all), seed: options.seed };
    const training = withoutCopies(all);
    const context = { training, groups: readGroups(training, common.priors, common.seed), common };
    const tried =
      options.candidates?.map((given) => evaluateCandidate(context, readMember(given.options, common))) ??
      evaluateDefaults(context);
    const weights = weigh(tried, training.sample.rows > LARGE_ROWS);
    const fits = tried.map((candidate, c) => (weights[c] > 0 ? finalFit(context, candidate) : candidate));
    const listed = fits.map(({ choices }, c) => {
      const own = Object.entries(choices).filter(([key]) => !(key in common) && key !== "combine");
      return {
        options: Object.fromEntries(own),
        error: Math.min(tried[c].error, 1),
        weight: weights[c],
      };
    });
    return {
      state: fits.filter((_, c) => weights[c] > 0).map(({ member }) => member),
      chosen: { priors: common.priors, candidates: listed },
    };
  },

  load(state, shape, options) {
    const kept = keptOf(options.candidates).map(({ choices, weight }, m) => ({
      predict: loadMember(state[m], shape, choices),
      weight,
    }));
    return predictorFromScores(
      (points, count, scores) =>
        withScratch(() => {
          const own = doubles(count * shape.classes);
          const winners = ints(count);
          kept.forEach(({ predict, weight }, m) => {
            predict(points, count, own, winners);
            kernels().mixScores(scores, count * shape.classes, m === 0, weight, own);
          });
        }),
      shape,
    );
  },

  describe(state, about, options) {
    const [{ choices }, ...others] = keptOf(options.candidates);
    return others.length === 0 ? memberOf(choices).describe?.(state[0].state, about, choices) : undefined;
  },
});

export const auto = replacingCodes(method);

/**
 * Evaluates the usual candidates, passing over any that these data do not allow, such as LDA with more columns than
 * rows.
 */
function evaluateDefaults(context: Context): Evaluated[] {
  const tried: Evaluated[] = [];
  const refusals: InputError[] = [];
  // On many rows the next degree takes seconds to try, so the latest must lead by more than noise.
  const lead = context.training.sample.rows > MOST_FOLDED_ROWS ? LOSS_NOISE : 0;
  const gained = (): boolean =>
    tried.slice(0, -1).every(({ loss }) => loss - lead * Math.sqrt(loss) > tried.at(-1)!.loss);
  for (const options of defaultCandidates(shapeOf(context.training), context.training.sample.rows, gained)) {
    try {
      tried.push(evaluateCandidate(context, readMember(options, context.common)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refusals.push(error);
    }
  }
  if (tried.length === 0) throw refusals.at(-1)!;
  return tried;
}

/** Each candidate's share in the average, from its held-out loss. They add up to 1. */
function weigh(tried: readonly Evaluated[], isLarge: boolean): number[] {
  const noise = LOSS_NOISE * Math.sqrt(1 + Math.min(...tried.map(({ loss }) => loss)));
  // A count of misses has a standard deviation of about its square root.
  const beatsQuickerOnes = ({ misses }: Evaluated, c: number): boolean =>
    tried.slice(0, c).every((quicker) => misses < quicker.misses - Math.sqrt(quicker.misses));
  const weights = weighByCost(
    tried.map((candidate, c) => (!isLarge || beatsQuickerOnes(candidate, c) ? candidate.loss / noise : Infinity)),
  );
  const kept = weights.map((weight) => (weight >= Math.min(LEAST_WEIGHT, Math.max(...weights)) ? weight : 0));
  const total = kept.reduce((sum, weight) => sum + weight);
  return kept.map((weight) => weight / total);
}
