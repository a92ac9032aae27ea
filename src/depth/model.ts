import { scoreAll, type Scorer } from "../engine/blocks.js";
import { withResident } from "../engine/memory.js";
import { type Data, readSample, splitFrameOptions } from "../input/data.js";
import type { FrameOptions } from "../input/frame/features.js";
import type { Sample } from "../input/points.js";
import { type Columns, Model, readSaved, readSavedOptions } from "../model/format.js";
import { answer, type Kind } from "../model/kind.js";
import { checkResults } from "../model/results.js";
import { variantsOfEach } from "../model/variant.js";
import type { DepthChoices, DepthOptions, DepthState, NotionName } from "./notions.js";
import { notionOf, notionVariants, readDepthOptions, readNotionOptions } from "./notions.js";

/** A sample prepared for one notion of depth. It is immutable plain data: save it with `JSON.stringify`. */
export class DepthModel<Notion extends NotionName = NotionName> extends Model<
  DepthChoices<Notion>,
  DepthState<Notion>
> {
  /** Tells it from the other kinds of model. */
  readonly kind = "depth";

  /** @internal */
  constructor(columns: Columns, options: DepthChoices<Notion>, state: unknown) {
    super(columns, options, state as DepthState<Notion>);
    Object.freeze(this);
  }

  /** The depth of each point, in [0, 1]; NaN for a row of a frame that has a gap. */
  depth(points: Data): Float64Array {
    return answer(depthKind, this as DepthModel, "depth", points, arguments);
  }
}

export interface DepthInput {
  choices: DepthChoices;
  sample: Sample;
}

export function readDepthSample(data: Data, chosen: FrameOptions, choices: DepthChoices): Sample {
  const curves = notionOf(choices).takesCurves;
  return readSample(data, "data", chosen, { numbersOnly: true, needsCompleteRows: true, curves });
}

export const depthKind = {
  fitName: "fitDepth" as const,
  parameters: ["data"],
  variants: variantsOfEach("notion", notionVariants),

  read(data: Data, options?: DepthOptions & FrameOptions): DepthInput {
    const { chosen, own } = splitFrameOptions(options);
    const choices = readDepthOptions(own);
    return { choices, sample: readDepthSample(data, chosen, choices) };
  },

  fit({ sample, choices }): DepthModel {
    const state = notionOf(choices).fit(sample, choices) as { data?: Float64Array };
    // The rows may be the user's own array. They are copied last, so that a refusal costs nothing.
    return new DepthModel(sample, choices, state.data ? { ...state, data: state.data.slice() } : state);
  },

  describe: ({ options }) => `with ${options.notion} depth`,

  restore(saved): DepthModel {
    const choices = readSavedOptions(readDepthOptions, saved);
    const state = readSaved(notionOf(choices).saved(saved.columns, choices), saved.state, "state");
    return new DepthModel(saved, choices, state);
  },

  outputs: {
    /** The depth of each point under a model from `fitDepth`. */
    depth: {
      result: (depths) => depths,
      columns: () => [{ name: "depth", cell: (depths, row) => depths[row] }],
    },
  },

  score: (model, points) => ({
    depth:
      notionOf(model.options).scoreBatch?.(model.state, points, model.options) ??
      withResident(
        model,
        () => notionOf(model.options).load(model.state, model.columns, model.options),
        (score) => depthsOf(points, score),
      ),
  }),
} satisfies Kind<DepthModel, DepthInput>;

/** Checks the data and the options of a named depth, such as `halfspaceDepth`. */
export function readDepthCall(notion: NotionName, data: Data, options: unknown): DepthInput {
  const { chosen, own } = splitFrameOptions(options);
  const choices = readNotionOptions(notion, own);
  return { choices, sample: readDepthSample(data, chosen, choices) };
}

export function depthsOf(queries: Sample, score: Scorer): Float64Array {
  return scoreAll(queries, (block, count, out) => {
    score(block, count, out);
    checkResults(out, count);
  });
}

/**
 * Prepares `data` once, for any number of later queries. Of a frame, it uses the numbers in the rows without a gap.
 *
 * @example fitDepth(data, { notion: "halfspace" }).depth([[0, 0]])
 */
export function fitDepth<Notion extends NotionName = "spatial">(
  data: Data,
  options?: DepthOptions & FrameOptions & { notion?: Notion },
): DepthModel<Notion> {
  return depthKind.fit(depthKind.read(data, options)) as DepthModel<Notion>;
}
