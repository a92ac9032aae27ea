// The DD classifier takes a training row out of its own depth by a formula, which rests on each notion's `ownShare`.
import { fitDepth } from "datadepth";
import { expect, test } from "vitest";
import { notionOf } from "../../dist/depth/notions.js";
import { sample, toRows } from "../support/data.js";

test.each([{ notion: "simplicial" }, { notion: "spatial", standardize: "none" }])(
  "a row's own share of its $notion depth is what leaving it out removes",
  (options) => {
    const rows = toRows(sample(15, 3));
    const model = fitDepth(rows, options);
    const share = notionOf(model.options).ownShare(15, 3, model.options);
    model.depth(rows).forEach((depth, i) => {
      const [without] = fitDepth(rows.toSpliced(i, 1), options).depth([rows[i]]);
      expect((depth - share) / (1 - share)).toBeCloseTo(without, 12);
    });
  },
);
