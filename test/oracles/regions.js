// Planar depth regions by brute force, in exact arithmetic on rows of small integers.

const dot = (line, [x, y, w = 1]) => line[0] * x + line[1] * y + line[2] * w;

/** The half-planes, as [a, b, c] with ax + by + c ≤ 0, that leave out fewer than k rows. */
function halfPlanes(data, k) {
  const found = new Map();
  for (const [x, y] of data) {
    const normals = [[1, 0], [0, 1], ...data.map(([otherX, otherY]) => [otherY - y, x - otherX])];
    for (const [a, b] of normals.flatMap(([a, b]) => [
      [a, b],
      [-a, -b],
    ])) {
      const line = [a, b, -a * x - b * y];
      if ((a || b) && data.filter((row) => dot(line, row) > 0).length < k) found.set(String(line), line);
    }
  }
  return [...found.values()];
}

/** The vertices of the region of depth k / n, in no order. */
export function regionVertices(data, k) {
  const lines = halfPlanes(data, k);
  const vertices = new Map();
  for (const [a, b, c] of lines) {
    for (const [d, e, f] of lines) {
      const [x, y, w] = [b * f - c * e, c * d - a * f, a * e - b * d];
      if (w > 0 && lines.every((line) => dot(line, [x, y, w]) <= 0)) vertices.set(`${x / w} ${y / w}`, [x / w, y / w]);
    }
  }
  return [...vertices.values()];
}

/** How far a point is outside a polygon, segment or point; 0 if it is inside. */
export function distanceOutside([x, y], polygon) {
  let inside = false;
  let least = Infinity;
  polygon.forEach(([ax, ay], i) => {
    const [bx, by] = polygon[(i + 1) % polygon.length];
    const [dx, dy] = [bx - ax, by - ay];
    const share = Math.max(0, Math.min(1, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy) || 0));
    least = Math.min(least, Math.hypot(x - ax - share * dx, y - ay - share * dy));
    if (ay > y !== by > y && x < ax + ((y - ay) * dx) / dy) inside = !inside;
  });
  return inside && polygon.length > 2 ? 0 : least;
}
