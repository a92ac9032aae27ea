// The textbook planar algorithms in plain JavaScript (Rousseeuw and Ruts 1996): atan2, a sort, and two pointers.
// They take flat points, and make no allowance for rounding. `byBuckets` puts the library's way of ordering in the place
// of the first two, which shows how much of a gain is the algorithm's.

/** A way to order: it sorts the directions from (x, y) to the other rows into the front of `angles`, and counts them. */
const byAtan2 = () => (x, y, data, angles) => {
  let count = 0;
  for (let i = 0; i < data.length; i += 2) {
    const dx = data[i] - x;
    const dy = data[i + 1] - y;
    if (dx !== 0 || dy !== 0) angles[count++] = Math.atan2(dy, dx);
  }
  angles.subarray(0, count).sort();
  return count;
};

/** Pseudo-angles from 0 to 2π, dealt into buckets and finished by insertion sort. */
export function byBuckets(rows) {
  const keys = new Float64Array(rows);
  const starts = new Int32Array(2 * rows + 2);
  const perKey = rows / Math.PI;
  return (x, y, data, angles) => {
    let count = 0;
    starts.fill(0);
    for (let i = 0; i < data.length; i += 2) {
      const dx = data[i] - x;
      const dy = data[i + 1] - y;
      if (dx === 0 && dy === 0) continue;
      const way = 1 - 2 * (dy < 0);
      const key = (Math.PI / 2) * (2 - way - (way * dx) / (Math.abs(dx) + Math.abs(dy)));
      keys[count++] = key;
      starts[((key * perKey) | 0) + 1]++;
    }
    for (let bucket = 1; bucket < starts.length; bucket++) starts[bucket] += starts[bucket - 1];
    for (let i = 0; i < count; i++) angles[starts[(keys[i] * perKey) | 0]++] = keys[i];
    for (let i = 1; i < count; i++) {
      const angle = angles[i];
      let place = i;
      for (; place > 0 && angles[place - 1] > angle; place--) angles[place] = angles[place - 1];
      angles[place] = angle;
    }
    return count;
  };
}

/** Writes, for each direction, how many of those after it lie within a half-turn. */
function countAhead(angles, count, ahead) {
  for (let i = 0, end = 1; i < count; i++) {
    const opposite = angles[i] + Math.PI;
    end = Math.max(end, i + 1);
    while (end < i + count && (end < count ? angles[end] : angles[end - count] + 2 * Math.PI) < opposite) end++;
    ahead[i] = end - i - 1;
  }
}

function eachPoint(points, { data }, ordering, depthFrom) {
  const rows = data.length / 2;
  const sortedAngles = ordering(rows);
  const angles = new Float64Array(rows);
  const ahead = new Int32Array(rows);
  const depths = new Float64Array(points.data.length / 2);
  for (let p = 0; p < depths.length; p++) {
    const count = sortedAngles(points.data[2 * p], points.data[2 * p + 1], data, angles);
    countAhead(angles, count, ahead);
    depths[p] = depthFrom(ahead, count, rows);
  }
  return depths;
}

export function halfspaceDepth(points, data, ordering = byAtan2) {
  return eachPoint(points, data, ordering, (ahead, count, rows) => {
    let most = 0;
    for (let i = 0; i < count; i++) most = Math.max(most, ahead[i] + 1);
    return (rows - most) / rows;
  });
}

export function simplicialDepth(points, data, ordering = byAtan2) {
  return eachPoint(points, data, ordering, (ahead, count, rows) => {
    let missing = 0;
    for (let i = 0; i < count; i++) missing += (ahead[i] * (ahead[i] - 1)) / 2;
    return 1 - missing / ((rows * (rows - 1) * (rows - 2)) / 6);
  });
}
