// Learns from the training rows how to fill gaps and code categories (see model/input-stage.ts).
//
// A gap in a number takes the column's median. A category with few levels becomes a 0/1 column for each level but the
// commonest. One with many becomes, for each class but the first, how much likelier that class is at the row's level.
// Where being missing tells something of the label, that gets a 0/1 column too.
import { shuffledOrder } from "../engine/random.js";
import type { Feature } from "../input/frame/features.js";
import { checkColumnCount, checkSize, FITTED, type Sample } from "../input/points.js";
import { locateColumns } from "../linear/columns.js";
import { codeSample, type Term } from "../model/input-stage.js";
import { FOLDS, holdOut } from "./folds.js";
import { levelEffects, type Target, testAssociation } from "./level-effects.js";

/** Beyond so many levels, 0/1 columns are mostly noise, and a curved surface has too many terms. */
const MOST_DUMMY_LEVELS = 12;

/** The terms of one feature, and for those that have seen the labels, the values that the training rows should get. */
interface Coding {
  terms: Term[];
  outOfFold?: Float64Array[];
}

/** The terms, and the training rows as numbers. */
export function fitTerms(raw: Sample, target: Target): { terms: Term[]; sample: Sample } {
  const patterns: Int32Array[] = [];
  const codings = raw.frame!.features.flatMap((feature, j): Coding[] => {
    const cells = new Float64Array(raw.rows);
    for (let i = 0; i < raw.rows; i++) cells[i] = raw.data[i * raw.columns + j];
    const own = feature.levels ? codeCategory(feature, j, cells, target) : { terms: fillNumber(raw, j, cells) };
    return [own, { terms: markGaps(feature, j, cells, target, patterns) }];
  });
  const terms = codings.flatMap((coding) => coding.terms);
  // Where nothing tells the classes apart, a method still needs a column to find that out from.
  if (terms.length === 0) terms.push(gapTerm(raw.frame!.features[0], 0));
  checkSize(
    raw.rows * checkColumnCount(terms.length, `${raw.subject}, with its categories coded`),
    raw.subject,
    FITTED,
  );

  const sample = codeSample(raw, terms);
  for (const { terms: own, outOfFold = [] } of codings) {
    outOfFold.forEach((values, t) => {
      const column = terms.indexOf(own[t]);
      values.forEach((value, i) => (sample.data[i * terms.length + column] = value));
    });
  }
  return { terms, sample };
}

function fillNumber({ names, subject }: Sample, feature: number, cells: Float64Array): Term[] {
  const present = new Float64Array(cells.length);
  let rows = 0;
  for (let i = 0; i < cells.length; i++) if (!Number.isNaN(cells[i])) present[rows++] = cells[i];
  if (rows === 0) return [];
  const name = names![feature];
  const [fill] = locateColumns({ data: present.subarray(0, rows), rows, columns: 1, names: [name], subject }).medians;
  return [{ type: "number", name, feature, fill }];
}

const gapTerm = ({ name }: Feature, feature: number): Term => ({ type: "gap", name: `${name} is missing`, feature });

/** Columns that are missing together share one term: `patterns` holds those that have one. */
function markGaps(
  about: Feature,
  feature: number,
  cells: Float64Array,
  target: Target,
  patterns: Int32Array[],
): Term[] {
  if (!cells.includes(NaN)) return [];
  const isGap = new Int32Array(cells.length);
  for (let i = 0; i < cells.length; i++) if (Number.isNaN(cells[i])) isGap[i] = 1;
  if (patterns.some((pattern) => pattern.every((gap, i) => gap === isGap[i]))) return [];
  if (!testAssociation(isGap, 2, target).isClear) return [];
  patterns.push(isGap);
  return [gapTerm(about, feature)];
}

function codeCategory({ name, levels = [] }: Feature, feature: number, cells: Float64Array, target: Target): Coding {
  const groups = new Int32Array(cells.length).fill(-1);
  const sizes = new Int32Array(levels.length);
  for (let i = 0; i < cells.length; i++) if (cells[i] >= 0) sizes[(groups[i] = cells[i])]++;
  const seen = levels.map((_, l) => l).filter((l) => sizes[l] > 0);
  if (seen.length > Math.max(MOST_DUMMY_LEVELS, target.names.length + 1))
    return codeByEffects(name, feature, groups, levels.length, target);

  const total = sizes.reduce((sum, size) => sum + size, 0);
  const commonest = sizes.indexOf(sizes.reduce((most, size) => Math.max(most, size), 0));
  const terms = seen
    .filter((level) => level !== commonest)
    .map((level): Term => {
      const fill = sizes[level] / total;
      const codes = levels.map((_, l) => (sizes[l] === 0 ? fill : Number(l === level)));
      return { type: "level", name: `${name}=${levels[level]}`, feature, codes, fill };
    });
  return { terms };
}

/**
 * A training row's own label is part of its level's effect, so a model would trust the code too much. The training rows
 * therefore get the effects as the other folds show them.
 */
function codeByEffects(name: string, feature: number, groups: Int32Array, levels: number, target: Target): Coding {
  const { isClear, priorRows } = testAssociation(groups, levels, target);
  if (!isClear) return { terms: [] };
  const order = shuffledOrder(groups.length, 0, 0);
  const outOfFold = target.names.map(() => new Float64Array(groups.length));
  for (let fold = 0; fold < FOLDS; fold++) {
    const { rest, held } = holdOut([order], fold);
    levelEffects(groups, levels, target, priorRows, rest[0]).forEach((effects, t) => {
      for (const row of held[0]) outOfFold[t][row] = groups[row] < 0 ? 0 : effects[groups[row]];
    });
  }
  const terms = levelEffects(groups, levels, target, priorRows).map((codes, t): Term => ({
    type: "level",
    name: `effect of ${name} on ${target.names[t]}`,
    feature,
    codes,
    fill: 0,
  }));
  return { terms, outOfFold };
}
