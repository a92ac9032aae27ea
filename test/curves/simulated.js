// Seeded families of curves with a pointwise standard deviation near 1, and ways to spoil a curve.
import { drawsFrom } from "../support/ordinary.js";

const TURN = 2 * Math.PI;

function waves(normal, sizes) {
  const norm = Math.hypot(...sizes);
  const terms = sizes.map((size) => [(size * normal()) / norm, (size * normal()) / norm]);
  return (t) => terms.reduce((sum, [a, b], k) => sum + a * Math.cos(TURN * k * t) + b * Math.sin(TURN * k * t), 0);
}

const smooth = ({ normal }, grid) => grid.map(waves(normal, [1, 1, 0.5, 0.25]));

function rough({ normal }, grid) {
  let value = normal();
  const kept = Math.exp(-3 / grid.length);
  return grid.map(() => (value = kept * value + Math.sqrt(1 - kept * kept) * normal()));
}

export const families = {
  smooth,
  "one wave": ({ normal }, grid) => grid.map(waves(normal, [1, 1])),
  "around a wave": (draw, grid) => smooth(draw, grid).map((value, t) => value + 3 * Math.sin(TURN * grid[t])),
  noisy: (draw, grid) => smooth(draw, grid).map((value) => value + 0.15 * draw.normal()),
  rounded: (draw, grid) => smooth(draw, grid).map((value) => Math.round(10 * value) / 10),
  "a common start": (draw, grid) => smooth(draw, grid).map((value, t) => value * Math.min(10 * grid[t], 1)),
  rough,
  "white noise": ({ normal }, grid) => grid.map(() => normal()),
  skewed: (draw, grid) => smooth(draw, grid).map((value) => Math.exp(0.6 * value)),
  counts: (draw, grid) => smooth(draw, grid).map((value) => Math.max(Math.round(1 + value + 0.5 * draw.normal()), 0)),
  "nothing at night"(draw, grid) {
    const length = 0.3 + 0.02 * draw.normal();
    return smooth(draw, grid).map((value, t) => (5 + value) * Math.max(1 - ((grid[t] - 0.5) / length) ** 2, 0));
  },
  "two groups"(draw, grid) {
    const level = draw.uniform() < 0.35 ? 6 : 0;
    return smooth(draw, grid).map((value, t) => value + level * Math.sin(Math.PI * grid[t]));
  },
};

const sign = ({ uniform }) => (uniform() < 0.5 ? -1 : 1);

export const faults = {
  shifted(curve, draw, grid, size = 5) {
    const shift = size * sign(draw);
    return curve.map((value) => value + shift);
  },
  spike(curve, draw, grid, size = 3) {
    const [at, height] = [Math.floor((grid.length - 2) * draw.uniform()), size * sign(draw)];
    return curve.map((value, t) => (t === at || t === at + 1 ? value + height : value));
  },
  frequency(curve, draw, grid, cycles = 7) {
    const phase = draw.uniform();
    return grid.map((t) => Math.sin(TURN * (cycles * t + phase)));
  },
};

/** `count` curves of a family. With a `fault`, the first five have it. */
export function simulate(family, { count = 100, points = 100, seed = 1, fault, size } = {}) {
  const draw = drawsFrom(seed);
  const grid = Array.from({ length: points }, (_, t) => t / (points - 1));
  const curves = Array.from({ length: count }, () => families[family](draw, grid));
  return curves.map((curve, i) => (fault && i < 5 ? faults[fault](curve, draw, grid, size) : curve));
}
