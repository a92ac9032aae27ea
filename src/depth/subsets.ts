// What simplicial, majority and Oja depth share: each is a mean over subsets of the rows, all of them or a sample.
import * as v from "valibot";
import type { Scorer } from "../engine/blocks.js";
import { counted, grouped, InputError } from "../input/errors.js";
import { choice, readSolverOptions, seed, wholeNumber } from "../input/options.js";
import type { Sample } from "../input/points.js";
import { savedRows } from "../model/format.js";
import type { Notion } from "./notion.js";

/** The most rows that the exact solver may pass over in one call, counting repeats: about a minute's worth. */
const MOST_WORK = 2e9;
/** The sampled solver keeps d² numbers or so for each sample; this many take about a gigabyte. */
const MOST_SAMPLED_CELLS = 2 ** 26;
/** A simplex holds the centre about once in 2ᵈ draws, so beyond this no sample would hold any point. */
const MOST_SAMPLED_COLUMNS = 30;

const samples = wholeNumber(1, 10_000_000);
const solverOptions = {
  exact: v.strictObject({}),
  sampled: v.strictObject({ samples: v.optional(samples, 10_000), seed }),
};

/** The options of both solvers. Their defaults wait until the solver is known. */
const options = v.strictObject({
  /** "exact" (the default) counts every subset of the rows; "sampled" estimates the depth from random ones. */
  solver: choice("exact", "sampled"),
  /** For "sampled": how many subsets to draw. The default, 10,000, gives a standard error of about 0.005 at most. */
  samples: v.optional(samples),
  /** For "sampled": seeds the choice of subsets. The same seed gives the same depths. */
  seed: v.optional(seed.wrapped),
});

type Options = v.InferOutput<typeof options>;
type Sampling = v.InferOutput<typeof solverOptions.sampled>;

interface SubsetDepth<Prepared> {
  name: string;
  /** The rows in one subset. */
  subsetSize(columns: number): number;
  /** The share of the subsets that one row is in, if each of those counts towards that row's depth. */
  ownShare?: (rows: number, columns: number) => number;
  /** The rows that the exact solver passes over in one call, at worst. */
  work(rows: number, columns: number): number;
  /** The most `work` at which a classifier that is given no solver takes the exact one. */
  affordableWork: number;
  /** A further reason to refuse the data. */
  check?(sample: Sample, options: Options): void;
  /** What both solvers start from. */
  prepare(data: Float64Array, columns: number): Prepared;
  exact(prepared: Prepared, columns: number, rows: number): Scorer;
  sampled(prepared: Prepared, sampling: Sampling): Scorer;
}

export type SubsetNotion = Notion<typeof options, { data: Float64Array }>;

/** The `work` of planar sweeps within sweeps: each dimension beyond two multiplies them by up to n/2. */
export function nestedSweepWork(rows: number, columns: number): number {
  let work = columns > 2 ? rows : 0;
  for (let j = 2; j < columns; j++) work *= rows / 2;
  return work;
}

export function subsetNotion<Prepared>(depth: SubsetDepth<Prepared>): SubsetNotion {
  /** Why the data or the options are past a limit, if they are. */
  function refusal(rows: number, columns: number, { solver, samples = 0 }: Options): string | undefined {
    const size = depth.subsetSize(columns);
    if (rows < size) {
      return `${depth.name} depth in ${counted(columns, "column")} needs ${size} rows, not ${rows}. Add rows, or use halfspace or spatial depth.`;
    }
    if (solver === "exact") {
      if (depth.work(rows, columns) <= MOST_WORK) return undefined;
      return `exact ${depth.name} depth is out of reach for ${counted(rows, "row")} of ${columns} columns. Ask for solver "sampled".`;
    }
    if (columns > MOST_SAMPLED_COLUMNS) {
      return `${depth.name} depth is limited to ${MOST_SAMPLED_COLUMNS} columns, and there are ${columns}. Use spatial or projection depth.`;
    }
    const most = Math.floor(MOST_SAMPLED_CELLS / ((columns + 1) * (columns + 8)));
    return samples <= most
      ? undefined
      : `${counted(samples, "sample")} are too many for ${counted(columns, "column")}. Take at most ${grouped(most)}.`;
  }

  return {
    options,

    settle: (given, subject) => readSolverOptions(solverOptions, given, subject),

    saved: (columns, choices) =>
      v.strictObject({
        data: v.pipe(
          savedRows(columns),
          v.check((data) => !refusal(data.length / columns, columns, choices), "too few or too many rows"),
        ),
      }),

    fit(sample, choices) {
      const problem = refusal(sample.rows, sample.columns, choices);
      if (problem) throw new InputError(sample.subject, problem);
      depth.check?.(sample, choices);
      return { data: sample.data };
    },

    load({ data }, columns, choices) {
      const prepared = depth.prepare(data, columns);
      return choices.solver === "exact"
        ? depth.exact(prepared, columns, data.length / columns)
        : depth.sampled(prepared, choices as Sampling);
    },

    ownShare: depth.ownShare,

    affordableSolver: (rows, columns) => (depth.work(rows, columns) <= depth.affordableWork ? "exact" : "sampled"),
  };
}
