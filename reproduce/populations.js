// Populations to simulate from. Each has `draw(rows, normal)` and `density(point)`.
const families = {
  normal: { divisor: () => 1, density: (square) => Math.exp(-square / 2) / (2 * Math.PI) },
  // The elliptical t with one degree of freedom.
  Cauchy: { divisor: (normal) => Math.abs(normal()), density: (square) => (1 + square) ** -1.5 / (2 * Math.PI) },
};

/** A bivariate normal or Cauchy population, whose scatter matrix is [[xx, xy], [xy, yy]]. */
export function elliptical(family, [centerX, centerY], [xx, xy, yy] = [1, 0, 1]) {
  const { divisor, density } = families[family];
  const [a, b, c] = [Math.sqrt(xx), xy / Math.sqrt(xx), Math.sqrt(yy - (xy * xy) / xx)];
  return {
    draw: (length, normal) =>
      Array.from({ length }, () => {
        const [u, v, by] = [normal(), normal(), divisor(normal)];
        return [centerX + (a * u) / by, centerY + (b * u + c * v) / by];
      }),
    density([x, y]) {
      const u = (x - centerX) / a;
      const v = (y - centerY - b * u) / c;
      return density(u * u + v * v) / (a * c);
    },
  };
}

/** Exactly `share` of the rows come from `strays`. */
export function perturbed(population, strays, share) {
  return {
    draw(rows, normal) {
      const astray = Math.round(share * rows);
      return [...population.draw(rows - astray, normal), ...strays.draw(astray, normal)];
    },
    density: (point) => (1 - share) * population.density(point) + share * strays.density(point),
  };
}

/** The least possible error in percent, ∫ min(π₁f₁, π₂f₂), by the midpoint rule after x = sinh t tames the tails. */
export function bayesRisk([first, second], firstPrior = 0.5) {
  const step = 0.02;
  const nodes = Array.from({ length: 1400 }, (_, i) => (i - 699.5) * step);
  const [places, widths] = [nodes.map(Math.sinh), nodes.map((t) => step * Math.cosh(t))];
  let risk = 0;
  places.forEach((x, i) =>
    places.forEach((y, j) => {
      const loss = Math.min(firstPrior * first.density([x, y]), (1 - firstPrior) * second.density([x, y]));
      risk += widths[i] * widths[j] * loss;
    }),
  );
  return 100 * risk;
}
