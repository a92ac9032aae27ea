// How every benchmark is timed, in Node and in a page alike. Times are in milliseconds.

/** Short runs are repeated until they take this long together, as a browser's clock is coarse. */
const SHORTEST_TURN = 1;

/** The time of one run, or the mean of several in a row. A run may return a promise. */
export async function elapsed(run, repeats = 1) {
  const started = performance.now();
  for (let repeat = 0; repeat < repeats; repeat++) {
    const result = run();
    if (result instanceof Promise) await result;
  }
  return (performance.now() - started) / repeats;
}

/**
 * Times the runs in turns, so that a change in the machine's pace falls on all alike, and gives each one's times, sorted.
 * It goes on for `rounds` rounds and for `duration`, whichever is longer, but starts no round after `limit`.
 */
async function takeTurns(runs, { rounds = 3, duration = 0, limit = Infinity } = {}) {
  const times = runs.map(() => []);
  const repeats = runs.map(() => 1);
  const started = performance.now();
  for (let round = 0, spent = 0; spent < limit && (round < rounds || spent < duration); round++) {
    for (const [i, run] of runs.entries()) {
      let time = await elapsed(run, repeats[i]);
      while (time * repeats[i] < SHORTEST_TURN) time = await elapsed(run, (repeats[i] *= 2));
      times[i].push(time);
    }
    spent = performance.now() - started;
  }
  return times.map((list) => list.sort((a, b) => a - b));
}

/** Each run's least time: what it costs once V8 has optimised it and nothing interferes. */
export const leastTimes = async (runs, plan) => (await takeTurns(runs, plan)).map(([least]) => least);

/** Each run's median time. */
export const medianTimes = async (runs, plan) => (await takeTurns(runs, plan)).map((list) => list[list.length >> 1]);
