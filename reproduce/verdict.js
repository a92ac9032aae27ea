// When a published figure counts as reproduced.
import { mean } from "./classifiers.js";

export const RULE = `A figure is **reproduced** if ours is within the larger of 0.5 points and three combined standard errors of it,
and **beaten** if a depth classifier's error is lower than that. On the fixed synthetic split, H-depth and R-depth must be
within 1 point or lower, and the other classifiers must match exactly.`;

/** The mean of the runs' errors, and its standard error, which one run does not have. */
export function summarize(errors) {
  const error = mean(errors);
  const variance = mean(errors.map((each) => (each - error) ** 2));
  return { error, standardError: errors.length > 1 ? Math.sqrt(variance / (errors.length - 1)) : undefined };
}

export function verdict(ours, published, { isDepth, isSurface }) {
  const isFixed = ours.standardError === undefined;
  const noise = 3 * Math.hypot(ours.standardError ?? 0, published.standardError ?? 0);
  const tolerance = 1e-9 + (isFixed ? (isSurface ? 1 : 0) : Math.max(0.5, noise));
  const gap = ours.error - published.error;
  if (Math.abs(gap) <= tolerance) return "reproduced";
  return gap < 0 && (isFixed ? isSurface : isDepth) ? "beaten" : "missed";
}
