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
import { defineMethod, judgeByScores, shapeOf } from "../method.js";
import { priors, settlePriors } from "../priors.js";
import { type Audition, audition, finalFit, MOST_FOLDED_ROWS, type Stage } from "./audition.js";
import { lineup } from "./lineup.js";
import { loadMember, type Member, type MemberChoices, memberOf, type MemberOptions, readMember } from "./members.js";

/** A candidate's weight falls by e for each so many roots of the least loss, which is about the noise in a difference. */
const LENIENCE = 0.75;
/** A lighter candidate is not worth its time. */
const LEAST_WEIGHT = 0.05;
/** With more rows, time counts and averaging gains little: a candidate must clearly beat all the earlier, quicker ones. */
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
    const tilt = v.pipe(
      savedNumbers(shape.classes),
      v.check((factors) => factors.every((factor) => factor > 0), "expected positive numbers"),
    );
    const kept = keptOf(options.candidates).map(({ choices }) =>
      v.strictObject({ state: memberOf(choices).saved(shape, choices), tilt }),
    );
    return v.pipe(v.strictTuple(kept), v.minLength(1));
  },

  fit(all, options) {
    const common = { priors: settlePriors(options.priors, all), seed: options.seed };
    const training = withoutCopies(all);
    const stage = { training, groups: readGroups(training, common.priors, common.seed), common };
    const tried =
      options.candidates?.map((given) => audition(stage, readMember(given.options, common))) ?? auditionLineup(stage);
    const weights = weigh(tried, training.sample.rows > LARGE_ROWS);
    const fits = tried.map((candidate, c) => (weights[c] > 0 ? finalFit(stage, candidate) : candidate));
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
      judge: loadMember(state[m], shape, choices),
      weight,
    }));
    return judgeByScores(
      (points, count, scores) =>
        withScratch(() => {
          const own = doubles(count * shape.classes);
          const winners = ints(count);
          kept.forEach(({ judge, weight }, m) => {
            judge(points, count, own, winners);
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

/** Passes over a candidate that these data do not allow, such as LDA with more columns than rows. */
function auditionLineup(stage: Stage): Audition[] {
  const tried: Audition[] = [];
  const refusals: InputError[] = [];
  // Beyond small data the next degree takes seconds, so a gain must stand clear of the noise.
  const lead = stage.training.sample.rows > MOST_FOLDED_ROWS ? LENIENCE : 0;
  const gained = (): boolean =>
    tried.slice(0, -1).every(({ loss }) => loss - lead * Math.sqrt(loss) > tried.at(-1)!.loss);
  for (const options of lineup(shapeOf(stage.training), stage.training.sample.rows, gained)) {
    try {
      tried.push(audition(stage, readMember(options, stage.common)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refusals.push(error);
    }
  }
  if (tried.length === 0) throw refusals.at(-1)!;
  return tried;
}

function weigh(tried: readonly Audition[], isLarge: boolean): number[] {
  const noise = LENIENCE * Math.sqrt(1 + Math.min(...tried.map(({ loss }) => loss)));
  const earnsItsTime = ({ misses }: Audition, c: number): boolean =>
    tried.slice(0, c).every((quicker) => misses < quicker.misses - Math.sqrt(quicker.misses));
  const weights = weighByCost(
    tried.map((candidate, c) => (!isLarge || earnsItsTime(candidate, c) ? candidate.loss / noise : Infinity)),
  );
  const kept = weights.map((weight) => (weight >= Math.min(LEAST_WEIGHT, Math.max(...weights)) ? weight : 0));
  const total = kept.reduce((sum, weight) => sum + weight);
  return kept.map((weight) => weight / total);
}
