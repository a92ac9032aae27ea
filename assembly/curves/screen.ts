// Scores how odd a curve is, by the least likely of several measures. Each is of the curve's standardised expansion:
//
//   HIGH, LOW   the mean of its values, and minus that
//   VARIATION   their standard deviation
//   BENDS + r   the size of its bends at resolution r. It is their 4-norm, which shows a lone spike as well as a ripple
//
// Sizes are raised to the power 2/3, which makes a root mean square nearly normal (Wilson and Hilferty 1931). Each measure
// then becomes a chance under its own tail, and has its share of the false alarms. A curve costs O(T).
import { allocate, create, mark, release } from "../core/arena";
import { EPSILON, power } from "../core/math";
import { Sample } from "../core/sample";
import { Doubles } from "../core/span";
import { expand, Resolutions } from "./bends";
import { locateValues, meanAndVariance, standardize } from "./outlyingness";
import { fitUpperTail, normalScore, TAIL_NUMBERS } from "./upper-tail";

const HIGH = 0;
const LOW = 1;
const VARIATION = 2;
const BENDS = 3;

/** The false alarms' share for each of the first three measures. The resolutions divide the rest. */
const SHARE: f64 = 0.2;
/** The spread at a point is this quantile of the distances from the median. The median distance fails on tied values. */
const SPREAD_LEVEL: f64 = 0.75;
/** No point's spread is under this share of the mean spread, or a stretch where curves nearly meet would outweigh the rest. */
const LEAST_SHARE: f64 = 0.25;
/** Bends under this share of the values' spread are rounding, as those of straight lines are. */
const NEGLIGIBLE: f64 = 1e-6;
/** The spread of curves that are all 0. */
const LEAST_SPREAD: f64 = 1e-200;
/** A normal score that chance hardly gives. */
const BEYOND_CHANCE: f64 = 3;

@unmanaged
export class CurveScreen {
  resolutions: Resolutions;
  /** Of the grid's points. */
  weights: Doubles;
  /** For each number of an expanded curve: its median, and one over its spread. */
  centers: Doubles;
  factors: Doubles;
  tails: Doubles;
  measures: i32 = 0;
}

export function curveMeasureCount(resolutions: Resolutions): i32 {
  return BENDS + resolutions.count;
}

export function curveScreenOf(
  resolutions: Resolutions,
  weights: Doubles,
  centers: Doubles,
  factors: Doubles,
  tails: Doubles,
): CurveScreen {
  const screen = create<CurveScreen>();
  screen.resolutions = resolutions;
  screen.weights = weights;
  screen.centers = centers;
  screen.factors = factors;
  screen.tails = tails;
  screen.measures = curveMeasureCount(resolutions);
  return screen;
}

/** Writes the screen's centres and factors. */
export function locateCurves(screen: CurveScreen, curves: Sample): void {
  const start = mark();
  const resolutions = screen.resolutions;
  const length = resolutions.length;
  const rows = curves.rows;
  const byColumn = allocate<f64>(length, rows);
  const expanded = allocate<f64>(length);
  for (let i = 0; i < rows; i++) {
    expand(resolutions, curves.row(i), expanded);
    for (let k = 0; k < length; k++) byColumn[k * rows + i] = expanded[k];
  }
  const spreads = screen.factors;
  for (let k = 0; k < length; k++)
    locateValues(byColumn.row(k, rows), rows, SPREAD_LEVEL, screen.centers.from(k), spreads.from(k));

  const points = resolutions.points;
  const rounding = 16 * EPSILON * meanSize(screen.centers, points);
  const least = max(max(NEGLIGIBLE * meanSize(spreads, points), rounding), LEAST_SPREAD);
  spreadsToFactors(spreads, points, least);
  for (let r = 0; r < resolutions.count; r++)
    spreadsToFactors(spreads.from(resolutions.starts[r]), resolutions.starts[r + 1] - resolutions.starts[r], least);
  release(start);
}

function meanSize(values: Doubles, count: i32): f64 {
  let sum = 0.0;
  for (let k = 0; k < count; k++) sum += abs(values[k]);
  return sum / f64(count);
}

function spreadsToFactors(spreads: Doubles, count: i32, least: f64): void {
  const floor = max(LEAST_SHARE * meanSize(spreads, count), least);
  for (let k = 0; k < count; k++) spreads[k] = 1 / max(spreads[k], floor);
}

function fourthPower(value: f64): f64 {
  return value * value * (value * value);
}

/** Writes the curve's standardised expansion, and its measures. A measure that has only gaps to go by is NaN. */
function measure(screen: CurveScreen, curve: Doubles, expanded: Doubles, measures: Doubles): void {
  const resolutions = screen.resolutions;
  expand(resolutions, curve, expanded);
  standardize(expanded, resolutions.length, screen.centers, screen.factors);
  meanAndVariance(expanded, resolutions.points, screen.weights, measures);
  measures[VARIATION] = power(measures[1], 1.0 / 3);
  measures[LOW] = -measures[HIGH];
  for (let r = 0; r < resolutions.count; r++) {
    let sum = 0.0;
    let present = 0;
    for (let k = resolutions.starts[r], end = resolutions.starts[r + 1]; k < end; k++) {
      const bend = expanded[k];
      if (isNaN(bend)) continue;
      sum += inline.always(fourthPower(bend));
      present++;
    }
    measures[BENDS + r] = power(sum / f64(present), 1.0 / 6);
  }
}

/** Writes a row of measures for each curve. */
export function measureCurves(screen: CurveScreen, curves: Doubles, count: i32, measures: Doubles): void {
  const start = mark();
  const expanded = allocate<f64>(screen.resolutions.length);
  for (let i = 0; i < count; i++)
    measure(screen, curves.row(i, screen.resolutions.points), expanded, measures.row(i, screen.measures));
  release(start);
}

/** Writes the screen's tails. */
export function fitCurveTails(screen: CurveScreen, measures: Doubles, count: i32): void {
  for (let m = 0; m < screen.measures; m++)
    fitUpperTail(measures.from(m), count, screen.measures, m >= VARIATION, screen.tails.row(m, TAIL_NUMBERS));
}

function scoreOf(screen: CurveScreen, measures: Doubles, m: i32): f64 {
  return normalScore(screen.tails.row(m, TAIL_NUMBERS), measures[m]);
}

/**
 * The logarithm of the measure's share of the false alarms over its chance of being so high. The normal tail is taken
 * from its upper bound 2φ(z) / (z + √(z² + 8/π)), which is within 6% of it.
 */
function surpriseAt(screen: CurveScreen, measures: Doubles, m: i32): f64 {
  const z = max(scoreOf(screen, measures, m), 0);
  const share = m < BENDS ? SHARE : (1 - BENDS * SHARE) / f64(screen.resolutions.count);
  return (z * z) / 2 + Math.log(share * sqrt(Math.PI / 2) * (z + sqrt(z * z + 8 / Math.PI)));
}

/** The most surprising measure from `first` on. */
function leadingMeasure(screen: CurveScreen, measures: Doubles, first: i32): i32 {
  let leading = first;
  let greatest = -Infinity;
  for (let m = first; m < screen.measures; m++) {
    const surprise = surpriseAt(screen, measures, m);
    if (!(surprise > greatest)) continue;
    greatest = surprise;
    leading = m;
  }
  return leading;
}

/** A score is √(2 log(1 + 1/p)), for the chance p that a good curve is as odd. Far out it is like a normal score. */
export function scoreMeasures(screen: CurveScreen, measures: Doubles, count: i32, scores: Doubles): void {
  for (let i = 0; i < count; i++) {
    const own = measures.row(i, screen.measures);
    const surprise = surpriseAt(screen, own, leadingMeasure(screen, own, 0));
    scores[i] = sqrt(2 * (surprise + Math.log(1 + Math.exp(-surprise))));
  }
}

/**
 * What is odd about a curve: `HIGH`, `LOW`, or the leading measure of its shape. A shift moves the variation too, unless the
 * spread is the same everywhere. So magnitude wins if it is most of the curve's mean square, and no bend says otherwise.
 */
function faultOf(screen: CurveScreen, measures: Doubles): i32 {
  const side = measures[HIGH] > 0 ? HIGH : LOW;
  const variance = measures[VARIATION] * measures[VARIATION] * measures[VARIATION];
  const bends = screen.measures > BENDS ? scoreOf(screen, measures, leadingMeasure(screen, measures, BENDS)) : 0;
  const isShifted =
    measures[HIGH] * measures[HIGH] > variance && !(scoreOf(screen, measures, side) <= min(bends, BEYOND_CHANCE));
  return isShifted || leadingMeasure(screen, measures, 0) < VARIATION
    ? side
    : leadingMeasure(screen, measures, VARIATION);
}

/** Writes each point's part in one measure. A bend belongs to the points that it is the mean of. */
function partsOf(screen: CurveScreen, expanded: Doubles, measures: Doubles, m: i32, parts: Doubles): void {
  const resolutions = screen.resolutions;
  const r = m - BENDS;
  const level = m == VARIATION ? measures[HIGH] : 0;
  for (let t = 0; t < resolutions.points; t++) {
    let part = screen.weights[t] * (expanded[t] - level) * (expanded[t] - level);
    if (r >= 0) {
      const bend = min(resolutions.starts[r] + max((t >> r) - 1, 0), resolutions.starts[r + 1] - 1);
      part = fourthPower(expanded[bend]);
    }
    // Every point that is not a gap has some part, so that the parts of the median curve have a sum too.
    parts[t] = isNaN(expanded[t]) ? 0 : (isNaN(part) ? 0 : part) + LEAST_SPREAD;
  }
}

/**
 * Writes each point's share of its curve's fault and its standardised value. A curve's `side` is 1 if it is too high, −1
 * if it is too low, and 0 if its shape is odd.
 */
export function explainCurves(
  screen: CurveScreen,
  curves: Doubles,
  count: i32,
  shares: Doubles,
  deviations: Doubles,
  sides: Doubles,
): void {
  const start = mark();
  const points = screen.resolutions.points;
  const expanded = allocate<f64>(screen.resolutions.length);
  const measures = allocate<f64>(screen.measures);
  for (let i = 0; i < count; i++) {
    const parts = shares.row(i, points);
    measure(screen, curves.row(i, points), expanded, measures);
    const fault = faultOf(screen, measures);
    partsOf(screen, expanded, measures, fault, parts);
    const total = meanSize(parts, points) * f64(points);
    for (let t = 0; t < points; t++) parts[t] /= total;
    deviations.row(i, points).copy(expanded, points);
    sides[i] = f64(i32(fault == HIGH) - i32(fault == LOW));
  }
  release(start);
}
