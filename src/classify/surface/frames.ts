// Frames: coordinates for a pair's scaled rows in which the penalty on a surface is the same in every direction.
import { kernels } from "../../engine/instance.js";
import { copySample, doubles, readDoubles, withScratch } from "../../engine/memory.js";
import { loadScaling, type Scaling } from "../../linear/scaling.js";
import { copyRows, joinRows } from "../folds.js";
import { joinClasses, type Pair } from "./pair.js";
import type { Terms } from "./polynomial.js";

/** The columns as they are; whitened by a robust scatter that is shrunk towards them; or whitened with no shrinkage. */
export type FrameKind = "columns" | "shrunk" | "unshrunk";

/** Whitening costs O(d²) a row, in every fold. */
const MOST_WHITENED_COLUMNS = 200;
/** Of a normal column whose IQR is 1: 1 / 1.349². */
const COLUMN_VARIANCE = 0.55;

/** The frame that suits most data: whitened, if the columns allow. */
export function usualFrame({ columns }: Terms): FrameKind {
  return columns > 1 && columns <= MOST_WHITENED_COLUMNS ? "shrunk" : "columns";
}

/** The unshrunk frame, if shrinkage hides a thin direction in which the classes differ; otherwise no frame. */
export function thinFrames(pair: Pair, terms: Terms): FrameKind[] {
  const sample = joinClasses(pair);
  const { rows, columns } = sample;
  if (usualFrame(terms) === "columns" || rows <= columns) return [];
  const gains = withScratch(() =>
    kernels().whitenUnshrunk(
      copySample(sample),
      pair.classRows[0].length,
      ridgeFor(rows, columns),
      doubles(columns),
      doubles(columns * columns),
    ),
  );
  return gains ? ["unshrunk"] : [];
}

/** What shrinkage adds to each variance. A scatter's error grows with its columns, and falls with its rows. */
function ridgeFor(rows: number, columns: number): number {
  return (columns / rows) * COLUMN_VARIANCE;
}

/** A frame in which the median row is √d from the origin. */
export function fitFrame(pair: Pair, kind: FrameKind): Scaling {
  const both = joinRows(pair.classRows);
  const [rows, { columns }] = [both.length, pair.sample];
  const center = new Float64Array(columns);
  return withScratch(() => {
    const cells = copyRows(pair.sample, both);
    const loaded = kernels().sampleOf(cells, rows, columns);
    let factors: Float64Array = new Float64Array(columns).fill(1);
    if (kind !== "columns") {
      const whitener = doubles(columns * columns);
      if (kind === "shrunk")
        kernels().whitenShrunk(loaded, pair.classRows[0].length, ridgeFor(rows, columns), whitener);
      else {
        // The origin, which is made of the columns' medians, may lie far off a thin direction.
        const middle = doubles(columns);
        kernels().whitenUnshrunk(loaded, pair.classRows[0].length, ridgeFor(rows, columns), middle, whitener);
        readDoubles(middle, columns, center);
      }
      factors = readDoubles(whitener, columns * columns);
      kernels().scalePoints(loadScaling({ center, factors }), cells, rows, cells);
    }
    const size = kernels().radiusFactor(loaded);
    return { center, factors: factors.map((factor) => factor * size) };
  });
}

/**
 * Whether a polynomial in a frame keeps its digits when it is written in the columns. Its terms then cancel by the
 * frame's largest factor to the power of the degree, and of a double's 16 digits 12 can be spared.
 */
export function keepsDigits({ factors }: Scaling, { degree }: Terms): boolean {
  const largest = factors.reduce((most, factor) => Math.max(most, Math.abs(factor)), 0);
  return degree * kernels().log(largest) < kernels().log(1e12);
}
