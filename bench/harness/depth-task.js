import { within } from "./agreement.js";
import { firstRows, sample } from "./samples.js";

/**
 * A task that finds the depth of `queries` points drawn like the data, timed per query with the fit included. A rival
 * has `ddalpha`, R code on `points` and `data`, or `js`, a function like `depth`; and fewer `queries` if it is slow.
 */
export function depthTask(title, depth, { rows, columns, queries }, ...rivals) {
  return {
    name: `${title} d=${columns}, n=${rows.toLocaleString("en-US")}, per query of ${queries.toLocaleString("en-US")}`,
    prepare(shape) {
      const data = sample(rows, columns, { shape, seed: 1 });
      const all = sample(queries, columns, { shape, seed: 2 });
      return {
        run: () => depth(all, data),
        queries,
        rivals: rivals.map(({ ddalpha, js, ...rival }) => {
          const points = firstRows(all, rival.queries ?? queries);
          const way = js
            ? { name: "plain JS", run: () => js(points, data) }
            : { name: "ddalpha", r: { library: "ddalpha", inputs: { points, data }, code: ddalpha } };
          return { agree: within(1e-9), ...way, ...rival };
        }),
      };
    },
  };
}
