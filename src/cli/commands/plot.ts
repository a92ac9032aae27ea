import * as Plot from "@observablehq/plot";
import { type Command, Option } from "commander";
import * as v from "valibot";
import { type CurveFlags, UsageError } from "../../analysis/flags.js";
import { Classes } from "../../analysis/labels.js";
import { fitClassifier } from "../../classify/classifier.js";
import { readClassifierOptions } from "../../classify/methods.js";
import { boxplotOptions } from "../../curves/boxplot.js";
import { InputError, show } from "../../input/errors.js";
import { compareLabels, type Label } from "../../input/labels.js";
import { readOptions, wholeNumber } from "../../input/options.js";
import { bagplot, ddPlot, decisionRegions, depthContours } from "../../plot/index.js";
import { readLevels } from "../../summary/contours.js";
import { curveFigure } from "../curve-figure.js";
import { asUsage } from "../failure.js";
import { type Figure, legible, toSvg } from "../figure.js";
import { checkPaths, nameOf, writeText } from "../files.js";
import { addCurveFlags, addExamples, addInputFlags } from "../flags.js";
import {
  addClassifierFlags,
  libraryKeys,
  parseValue,
  pick,
  readClassifierFlags,
  readDepthFlags,
  strayFlag,
} from "../library-flags.js";
import { isLog, readScene, type Scene, type SceneFlags } from "../scene.js";
import { solidFigure } from "../solid-figure.js";
import { readCurves } from "../table/read.js";

interface Flags extends SceneFlags, CurveFlags {
  kind: keyof typeof kinds;
  out: string;
  title?: string;
  width?: unknown;
  height?: unknown;
  fence?: boolean;
  levels?: string;
  classes?: string;
  method?: string;
  shares?: string;
  factor?: unknown;
}

type Drawing = Omit<Figure, "width" | "height">;

interface Kind {
  /** The flags that not every kind takes. */
  own: string[];
  needsLabel?: boolean;
  /** Checks the flags before any file is read, and gives a function that reads one and draws it. */
  prepare(flags: Flags): (path: string) => Promise<Drawing>;
}

const size = v.strictObject({
  width: v.optional(wholeNumber(320, 4000), 720),
  height: v.optional(wholeNumber(240, 4000), 480),
});

const kinds = {
  bagplot: {
    own: ["fence", "log", "names"],
    prepare: (flags) =>
      ofPoints(flags, (scene) => [
        dots(scene),
        bagplot(scene.rows, { ...axes(scene), fill: scene.color, fence: flags.fence, text: scene.nameRows() }),
      ]),
  },
  contours: {
    own: ["levels", "log"],
    prepare(flags) {
      const levels =
        flags.levels === undefined ? undefined : asUsage(() => readLevels(flags.levels!.split(",").map(parseValue)));
      return async (path) => {
        const scene = await readScene(path, flags);
        if (scene.points.columns === 3) {
          if (flags.log) throw new UsageError("--log takes two columns. Remove it, or name two with --columns.");
          const sample = { ...scene.points, rows: scene.rows.length, subject: "data" };
          return { legend: legendOf(scene), ...solidFigure(sample, scene.labels, scene.dotted, levels) };
        }
        const marks = (): Plot.Markish => [
          dots(scene),
          depthContours(scene.rows, { ...axes(scene), fill: scene.color, levels, labels: true }),
        ];
        return planarDrawing(path, flags, scene, marks);
      };
    },
  },
  regions: {
    own: ["method", "log"],
    needsLabel: true,
    prepare(flags) {
      const [options] = readClassifierFlags(flags, [flags.method]);
      asUsage(() => readClassifierOptions(options));
      return ofPoints(flags, (scene) => {
        const classifier = fitClassifier(scene.points, scene.labels, options);
        return [
          decisionRegions(scene.rows, { ...axes(scene), classifier, label: scene.color }),
          dots(scene, { r: 2.5, fillOpacity: 0.9 }),
        ];
      });
    },
  },
  dd: {
    own: ["classes"],
    needsLabel: true,
    prepare(flags) {
      const depth = readDepthFlags(flags);
      const names = flags.classes?.split(",").map((name) => name.trim().normalize());
      return ofPoints(flags, ({ rows, columns, labels, color, dotted }) => {
        const classes = names?.map((name) => labels.find((label) => String(label) === name) ?? name) as [Label, Label];
        return ddPlot(rows, { columns, label: labels, classes, depth, stroke: color, initializer: keeping(dotted) });
      });
    },
  },
  curves: {
    own: ["fence", "shares", "factor", "notion", "grid", "id", "time", "value"],
    prepare(flags) {
      const given = {
        ...pick(flags, ["notion", "factor", "grid"]),
        shares: flags.shares?.split(",").map(Number) ?? [0.5],
      };
      const options = { ...asUsage(() => readOptions(boxplotOptions, given)), fence: flags.fence };
      const classes = flags.label === undefined ? undefined : new Classes(flags.exactLabels);
      return async (path) => {
        const curves = await readCurves(path, flags, { classes });
        const labels = classes
          ?.labelsOf(curves.indices)
          .map((name) => (typeof name === "string" ? legible(name) : name));
        return curveFigure(curves, labels, options);
      };
    },
  },
} satisfies Record<string, Kind>;

export function define(command: Command): void {
  command
    .description("Draws the data as an SVG file, in a colour for each class if --label is given.")
    .argument("<file>", 'the data; "-" is the standard input')
    .addOption(new Option("-k, --kind <kind>", "what to draw").choices(Object.keys(kinds)).default("bagplot"))
    .option("-o, --out <file>", 'the SVG file; "-" is the standard output', "-")
    .option("--title <text>", "a heading")
    .option("--width <pixels>", "(default: 720)", parseValue)
    .option("--height <pixels>", "(default: 480)", parseValue)
    .option("--fence", "bagplot, curves: draw the fence")
    .option("--shares <a,b,…>", "curves: the share of the deepest curves in each band (default: 0.5)")
    .option(
      "--factor <number>",
      "curves: how many heights of the band the fence stands from it (default: 1.5)",
      parseValue,
    )
    .addOption(new Option("--log <axes>", "bagplot, contours, regions: logarithmic axes").choices(["x", "y", "xy"]))
    .option("--names <column>", "bagplot: what to call the outliers (default: their ids, or else their lines)")
    .option("--levels <a,b,…>", "contours: the depths to draw")
    .option("--classes <a,b>", "dd: the two classes to compare, if there are more")
    .action(plot);
  addClassifierFlags(command, "regions: the classifier");
  addInputFlags(command, {
    classes: "optional",
    columns:
      "the x and the y column; for contours, also three; for dd and curves, any number (default: those of numbers)",
  });
  addCurveFlags(command);
  addExamples(
    command,
    "datadepth plot iris.csv --columns sepal_length,sepal_width --label class --out figure.svg",
    "datadepth plot salmon.csv --kind contours --levels 0.05,0.2,0.35 --out figure.svg",
    "datadepth plot salmon.csv --kind regions --label class --method qda --out figure.svg",
    "datadepth plot iris.csv --kind dd --label class --classes versicolor,virginica --out figure.svg",
    "datadepth plot growth.csv --kind curves --label sex --out figure.svg",
  );
}

async function plot(path: string, flags: Flags): Promise<void> {
  const kind: Kind = kinds[flags.kind];
  checkFlags(flags);
  const draw = kind.prepare(flags);
  const { width, height } = asUsage(() => readOptions(size, { width: flags.width, height: flags.height }));
  checkPaths([path], flags.out);

  const heading = flags.title && legible(flags.title);
  await writeText(flags.out, [toSvg({ width, height, heading, ...(await draw(path)) })]);
}

/** A figure in which a row is a point. */
function ofPoints(flags: Flags, draw: (scene: Scene) => Plot.Markish): (path: string) => Promise<Drawing> {
  return async (path) => planarDrawing(path, flags, await readScene(path, flags), draw);
}

function planarDrawing(path: string, flags: Flags, scene: Scene, draw: (scene: Scene) => Plot.Markish): Drawing {
  const axesAreColumns = flags.kind !== "dd";
  const names = scene.points.names.map(legible);
  if (axesAreColumns && names.length !== 2) {
    const [count, which] = flags.kind === "contours" ? ["two or three", "them"] : ["two", "the x and the y column"];
    const problem = `--kind ${flags.kind} draws ${count} columns, not ${names.length}`;
    throw new InputError(nameOf(path), `${problem}. Name ${which} with --columns.`);
  }
  const [x, y] = [0, 1].map((j) => ({
    grid: flags.kind !== "regions",
    ...(axesAreColumns && { label: names[j] }),
    ...(isLog(flags, j) && { type: "log" as const }),
  }));
  return { x, y, legend: legendOf(scene), marks: draw(scene) };
}

const legendOf = ({ labels }: Scene): Label[] => [...new Set(labels)].sort(compareLabels);

function checkFlags(flags: Flags): void {
  const kind: Kind = kinds[flags.kind];
  // The kinds that fit a model check the library's flags themselves.
  const taken = [...kind.own, ...(kind.needsLabel ? libraryKeys() : [])];
  const optional = [...Object.values<Kind>(kinds).flatMap(({ own }) => own), ...libraryKeys()];
  const stray = optional.find((key) => key in flags && !taken.includes(key));
  if (stray) throw strayFlag(stray, `--kind ${flags.kind}`);
  if (kind.needsLabel && flags.label === undefined)
    throw new UsageError(`--kind ${flags.kind} needs classes. Give --label with their column.`);
  if (/\.(png|jpe?g|gif|webp|pdf|eps)$/i.test(flags.out))
    throw new UsageError(
      `the figure is SVG, and cannot be saved as ${show(flags.out)}. Give a name that ends in .svg.`,
    );
}

function axes({ columns: [x, y] }: Scene): Pick<Plot.DotOptions, "x" | "y"> {
  return { x, y };
}

/** Thins the dots after every row has had its say in the depths and the scales. */
function keeping(dotted: Scene["dotted"]): Plot.InitializerFunction {
  return (_, facets) => ({ facets: facets.map((facet) => facet.filter(dotted)) });
}

function dots(scene: Scene, style: Plot.DotOptions = { r: 1.8, fillOpacity: 0.75 }): Plot.Dot {
  return Plot.dot(scene.rows, { ...axes(scene), fill: scene.color, initializer: keeping(scene.dotted), ...style });
}
