// The default method, which assumes no distribution. assembly/outliers/screen.ts says how it scores a row.
import * as v from "valibot";
import { kernels } from "../engine/instance.js";
import {
  copyDoubles,
  copyInts,
  copySample,
  doubles,
  ints,
  readDoubles,
  readInts,
  withScratch,
} from "../engine/memory.js";
import type { Doubles, Pointer } from "../engine/pointers.js";
import { shuffledOrder } from "../engine/random.js";
import { wholeNumber } from "../input/options.js";
import { type Sample, takeRows } from "../input/points.js";
import { savedNumbers, savedRows } from "../model/format.js";
import {
  type ColumnDescription,
  type ColumnScales,
  describeColumns,
  loadColumns,
  savedColumns,
  savedPositives,
  wildRows,
} from "./columns.js";
import { type OutlierMethod, scoreWith } from "./method.js";

/** The fit rests on at most this many random rows. More change few verdicts. */
const MOST_FITTED_ROWS = 4096;
/** A block of columns has at least this many rows for each. */
const ROWS_PER_COLUMN = 5;
/** With more columns than rows there are many blocks, whose chance correlations would add up. */
const ROWS_PER_COLUMN_IF_WIDE = 20;
/** A bag holds this many rows, so its nearest is about as far as the nearest 1 or 2% of the rows. */
const BAG_SIZE = 64;
/** It holds no more than this share of the rows, so that most bags lack any given one. */
const MOST_BAG_SHARE = 0.25;
/** The scores' tail is given at least this share of the bulk's spread. Normal rows have a little less, and ties far less. */
const LEAST_SPREAD_SHARE = 0.95;
/** Columns are taken in blocks of at most this many, which bounds the cost of a row. */
const WIDEST_BLOCK = 128;
/** The kernels search this many bags at once. */
const LANES = 8;
/** Few rows make small bags, which vary more, so there are more sets of them: up to this many. */
const MOST_SETS = 16;
const VIEWS = 3;

export interface AutoState {
  columns: ColumnScales;
  /** The bulk of the standardised rows, with a whitener for each block of `width` columns. */
  bulk: { width: number; center: Float64Array; whiteners: Float64Array };
  /** Standardised reference rows, and the indices of the members of one bag after another. */
  neighbours: { rows: Float64Array; bagSize: number; members: Float64Array };
  /** How each of the three views is put on the common scale. */
  views: { offsets: Float64Array; centers: Float64Array; spreads: Float64Array };
}

export const auto: OutlierMethod<AutoState> = {
  // Three quarters of them must leave a variance when one is left out.
  fewestRows: () => 5,

  fit(sample, seed) {
    const drawn =
      sample.rows > MOST_FITTED_ROWS ? shuffledOrder(sample.rows, seed, 0).subarray(0, MOST_FITTED_ROWS) : undefined;
    const fitted = drawn ? takeRows(sample, drawn) : sample;
    const described = describeColumns(fitted);
    const { state, heldOut, places } = withScratch(() => fitScreen(fitted, described));
    const isWhole = places.length === sample.rows && !places.includes(-1);
    const scores = isWhole ? heldOut : scoreWith(auto, state, sample);
    places.forEach((place, k) => place >= 0 && (scores[drawn?.[place] ?? place] = heldOut[k]));
    return {
      state,
      scores,
      leastSpread: LEAST_SPREAD_SHARE * state.views.spreads[0],
      gross: () => wildRows(sample, described.limits),
    };
  },

  load({ columns: scales, bulk, neighbours, views }, columns) {
    const screen = kernels().screenOf(
      loadColumns(scales),
      kernels().ellipsoidOf(columns, bulk.width, copyDoubles(bulk.center), copyDoubles(bulk.whiteners)),
      loadNeighbours(neighbours, columns),
      copyDoubles(views.offsets),
      copyDoubles(views.centers),
      copyDoubles(views.spreads),
    );
    return {
      score: (points, count, out) => kernels().screenScores(screen, points, count, out),
      explain: (points, count, shares, deviations) =>
        kernels().explainScreen(screen, points, count, shares, deviations),
    };
  },

  saved: (columns) =>
    v.strictObject({
      columns: savedColumns(columns),
      bulk: v.pipe(
        v.strictObject({
          width: wholeNumber(1, columns),
          center: savedNumbers(columns),
          whiteners: savedRows(columns),
        }),
        v.check(({ width, whiteners }) => whiteners.length === width * columns, "whiteners do not match width"),
      ),
      neighbours: v.pipe(
        v.strictObject({ rows: savedRows(columns), bagSize: wholeNumber(1, BAG_SIZE), members: savedRows(LANES) }),
        v.check(
          ({ rows, bagSize, members }) =>
            members.length === bagSize * bagCount(bagSize) &&
            members.every((row) => Number.isInteger(row) && row >= 0 && row < rows.length / columns),
          "members do not match rows and bagSize",
        ),
      ),
      views: v.strictObject({
        offsets: savedPositives(VIEWS),
        centers: savedNumbers(VIEWS),
        spreads: savedPositives(VIEWS),
      }),
    }),
};

interface FittedScreen {
  state: AutoState;
  /** The scores of the rows that were used, and each one's place in the sample, or −1 if it lost a wild value. */
  heldOut: Float64Array;
  places: Int32Array;
}

function fitScreen(sample: Sample, described: ColumnDescription): FittedScreen {
  const { columns } = sample;
  const [rows, places] = [copySample(sample), ints(sample.rows)];
  const [sides, noises] = [described.scales.sides, described.noises].map(copyDoubles);
  const scales = loadColumns(described.scales, sides);
  const count = kernels().standardizeTameRows(rows, scales, copyDoubles(described.limits), places);

  const width = blockWidth(count, columns);
  const [center, squares, completed] = [columns, count, count * columns].map(doubles);
  const whiteners = copyDoubles(new Float64Array(columns * width));
  const ellipsoid = kernels().ellipsoidOf(columns, width, center, whiteners);
  const [offsets, centers, spreads] = [VIEWS, VIEWS, VIEWS].map(doubles);
  const ordinary = ints(count);
  const listed = kernels().findOrdinaryRows(
    rows,
    scales,
    noises,
    described.varying,
    ellipsoid,
    offsets,
    squares,
    completed,
    ordinary,
  );
  const filled = { ...sample, data: readDoubles(completed, count * columns) };
  const neighbours = dealBags(filled, readInts(ordinary, listed));

  const screen = kernels().screenOf(scales, ellipsoid, loadNeighbours(neighbours, columns), offsets, centers, spreads);
  const scores = doubles(count);
  kernels().calibrateViews(screen, rows, squares, ordinary, listed, described.varying, scores);
  const view = (values: Doubles): Float64Array => readDoubles(values, VIEWS);
  return {
    state: {
      columns: { ...described.scales, sides: readDoubles(sides, 2 * columns) },
      bulk: { width, center: readDoubles(center, columns), whiteners: readDoubles(whiteners, columns * width) },
      neighbours,
      views: { offsets: view(offsets), centers: view(centers), spreads: view(spreads) },
    },
    heldOut: readDoubles(scores, count),
    places: readInts(places, count),
  };
}

/** The width of the fewest equal blocks that each have enough rows. */
function blockWidth(rows: number, columns: number): number {
  const widest = Math.min(
    Math.max(Math.floor(rows / (columns > rows ? ROWS_PER_COLUMN_IF_WIDE : ROWS_PER_COLUMN)), 1),
    WIDEST_BLOCK,
  );
  return Math.ceil(columns / Math.ceil(columns / widest));
}

/** The bags hold fewer rows in all than two sets of full ones. */
function bagCount(bagSize: number): number {
  return LANES * Math.min(Math.floor((2 * BAG_SIZE - 1) / bagSize), MOST_SETS);
}

/**
 * Deals the `candidates` among the rows to bags, and shuffles them again whenever they run out. The shuffles are fixed,
 * so the user's seed has a say only where it draws the rows to fit.
 */
function dealBags(sample: Sample, candidates: Int32Array): AutoState["neighbours"] {
  const bagSize = Math.min(Math.ceil(candidates.length * MOST_BAG_SHARE), BAG_SIZE);
  const members = new Float64Array(bagSize * bagCount(bagSize));
  const used = Math.min(candidates.length, members.length);
  const chosen = shuffledOrder(candidates.length, 0, 0).subarray(0, used);
  let order = chosen;
  for (let dealt = 0; dealt < members.length; dealt++) {
    if (dealt % used === 0) order = shuffledOrder(used, 0, 1 + dealt);
    members[dealt] = order[dealt % used];
  }
  return {
    rows: takeRows(
      sample,
      chosen.map((k) => candidates[k]),
    ).data,
    bagSize,
    members,
  };
}

function loadNeighbours({ rows, bagSize, members }: AutoState["neighbours"], columns: number): Pointer<"Neighbours"> {
  return kernels().neighboursOf(copySample({ data: rows, columns }), copyInts(members), members.length, bagSize);
}
