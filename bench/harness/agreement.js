// Ways to check a rival's values against ours. Each returns what is wrong, or nothing. A slow rival may have been given
// only the first few queries.

export const within = (tolerance) => (ours, theirs) => {
  const i = theirs.findIndex((value, i) => !(Math.abs(value - ours[i]) <= tolerance));
  return i < 0 ? undefined : `value ${i} is ${ours[i]} here and ${theirs[i]} there`;
};

/** For randomised results, and for predictions where ties may be broken differently. */
export const onAverageWithin = (tolerance) => (ours, theirs) => {
  const gap = theirs.reduce((sum, value, i) => sum + Math.abs(value - ours[i]), 0) / theirs.length;
  return gap <= tolerance ? undefined : `values differ by ${gap} on average`;
};
