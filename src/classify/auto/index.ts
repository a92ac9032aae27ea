// The default classifier. It tries others on rows that they have not seen, and averages the probabilities of the best.
import * as v from "valibot";
import { kernels } from "../../engine/instance.js";
import { doubles, ints, withScratch } from "../../engine/memory.js";
import { nested, numberThat, seed } from "../../input/options.js";
import { savedNumbers } from "../../model/format.js";
import { replacingCodes } from "../codes.js";
import { withoutCopies } from "../copies.js";
import type { CurveChoices } from "../curves.js";
import { defineMethod, predictorFromScores } from "../method.js";
import { priors, settlePriors } from "../priors.js";
import { contextOf } from "./evaluate.js";
import { loadMember, type Member, type MemberChoices, memberOf, type MemberOptions, readMember } from "./members.js";
import { selectCandidates } from "./select.js";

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
function keptOf({
  candidates: listed = [],
  curves,
  grid,
}: { candidates?: ListedCandidate[] } & CurveChoices): { choices: MemberChoices; weight: number }[] {
  return listed.flatMap(({ options, weight }) =>
    weight ? [{ choices: readMember(options, { curves, grid }, "model's candidates"), weight }] : [],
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
    const kept = keptOf(options).map(({ choices }) =>
      v.strictObject({ state: memberOf(choices).saved(shape, choices), priorCorrection }),
    );
    return v.pipe(v.strictTuple(kept), v.minLength(1));
  },

  fit(all, options) {
    const { curves, grid } = options as CurveChoices;
    const common = { priors: settlePriors(options.priors, all), seed: options.seed, curves, grid };
    const given = options.candidates?.map((candidate) => readMember(candidate.options, common));
    const tried = selectCandidates(contextOf(withoutCopies(all), common), given);
    const listed = tried.map(({ choices, error, weight }) => {
      const own = Object.entries(choices).filter(([key]) => !(key in common) && key !== "combine");
      return { options: Object.fromEntries(own), error: Math.min(error, 1), weight };
    });
    return {
      state: tried.filter(({ weight }) => weight > 0).map(({ member }) => member),
      chosen: { priors: common.priors, candidates: listed },
    };
  },

  load(state, shape, options) {
    const kept = keptOf(options).map(({ choices, weight }, m) => ({
      predict: loadMember(state[m], shape, choices),
      weight,
    }));
    return predictorFromScores(
      (points, count, scores) =>
        withScratch(() => {
          const own = doubles(count * shape.classes);
          const winners = ints(count);
          kernels().clearScores(scores, count * shape.classes);
          for (const { predict, weight } of kept) {
            predict(points, count, own, winners);
            kernels().addScores(scores, count * shape.classes, weight, own);
          }
        }),
      shape,
    );
  },

  describe(state, about, options) {
    const [{ choices }, ...others] = keptOf(options);
    return others.length === 0 ? memberOf(choices).describe?.(state[0].state, about, choices) : undefined;
  },
});

export const auto = replacingCodes(method);
