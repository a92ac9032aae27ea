// Puts the upper tail of one measure of curves on the standard normal scale, although the sample may hold outliers.
//
// Gross values are set aside. The rest give a median, a spread above it and, if they clearly lean upwards, the skew g of
// Tukey's g-distribution, by which a value x becomes log(1 + g·x) / g (Hoaglin 1985).
import { allocate, mark, release } from "../core/arena";
import { quantile } from "../core/select";
import { Doubles } from "../core/span";

/** A tail is its median, its spread, its skew, and a last factor. */
export const TAIL_NUMBERS = 4;

/** The standard normal quantiles of 0.75, and of `SHOULDER`. */
const QUARTILE_Z: f64 = 0.6745;
const SHOULDER_Z: f64 = 1.0364;
/** As far out as a quantile can be and still bear a tenth of outliers. */
const SHOULDER: f64 = 0.85;
/** Two standard errors of the skew of n normal values, times √n. So much of it may be chance, and is taken off. */
const CHANCE_SKEW: f64 = 3.8;
/** A smaller skew changes no score that matters, and would be lost to rounding in 1 + g·x. */
const LEAST_SKEW: f64 = 1e-6;
/** A measure that is 0 for most curves has no end of skew, which would hide any outlier. */
const GREATEST_SKEW: f64 = 1.5;
/** The measures are about 1 for an ordinary curve. One that hardly varies must not make a slight excess look large. */
const LEAST_SPREAD: f64 = 0.06;
/** A value is gross from so many robust standard deviations, which normal values do not reach. */
const GROSS: f64 = 4.5;
/** The last factor rests on the values within three standard deviations, whose root mean square is 0.987 of one. */
const TRIM: f64 = 3;
const TRIMMED_SPREAD: f64 = 0.987;

/** The value from which others are gross. A size, which is never negative, is judged by its logarithm. */
function grossLimit(values: Doubles, count: i32, isSize: bool): f64 {
  const lower = judged(quantile(values, count, 0.25), isSize);
  const middle = judged(quantile(values, count, 0.5), isSize);
  const upper = judged(quantile(values, count, 0.75), isSize);
  return middle + GROSS * max(max((upper - lower) / 2, upper - middle) / QUARTILE_Z, LEAST_SPREAD);
}

function judged(value: f64, isSize: bool): f64 {
  return isSize ? Math.log(value + LEAST_SPREAD) : value;
}

export function normalScore(tail: Doubles, value: f64): f64 {
  const x = (value - tail[0]) / tail[1];
  const skew = tail[2];
  return tail[3] * (x > 0 && skew > 0 ? Math.log(1 + skew * x) / skew : x);
}

/** Fits a tail to every `stride`-th of the `values`, but for those that are NaN. */
export function fitUpperTail(values: Doubles, count: i32, stride: i32, isSize: bool, tail: Doubles): void {
  const start = mark();
  const held = allocate<f64>(count);
  let present = 0;
  for (let i = 0; i < count; i++) if (!isNaN(values[i * stride])) held[present++] = values[i * stride];
  if (present == 0) held[present++] = 1;
  const limit = grossLimit(held, present, isSize);
  let kept = 0;
  for (let i = 0; i < present; i++) if (judged(held[i], isSize) <= limit) held[kept++] = held[i];

  const middle = quantile(held, kept, 0.5);
  const above = quantile(held, kept, SHOULDER) - middle;
  const below = middle - quantile(held, kept, 1 - SHOULDER);
  const lean = above > below ? Math.log(above / below) / SHOULDER_Z : 0;
  const excess = lean - CHANCE_SKEW / sqrt(f64(kept));
  const skew = excess < LEAST_SKEW ? 0 : min(excess, GREATEST_SKEW);
  const spread = max(above / (skew > 0 ? (Math.exp(skew * SHOULDER_Z) - 1) / skew : SHOULDER_Z), LEAST_SPREAD);
  tail[0] = middle;
  tail[1] = spread;
  tail[2] = skew;
  tail[3] = 1;
  // One quantile makes a noisy spread. All the values of the upper half make a steadier one.
  tail[3] = 1 / max(upperSpread(held, kept, tail), LEAST_SPREAD / spread);
  release(start);
}

function upperSpread(values: Doubles, count: i32, tail: Doubles): f64 {
  let squares = 0.0;
  let used = 0;
  for (let i = 0; i < count; i++) {
    const score = normalScore(tail, values[i]);
    if (score <= 0 || score >= TRIM) continue;
    squares += score * score;
    used++;
  }
  return used > 0 ? sqrt(squares / f64(used)) / TRIMMED_SPREAD : 1;
}
