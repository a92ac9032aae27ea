// Draws the picture at the top of docs/plots.md. Usage: npm run build && node scripts/draw-figure.js [file]
import { readFileSync, writeFileSync } from "node:fs";
import * as Plot from "@observablehq/plot";
import { bagplot, decisionRegions, depthContours } from "datadepth/plot";
import { DOMParser } from "linkedom";
import Papa from "papaparse";

const WIDTH = 330;
const HEIGHT = 310;

function read(name) {
  const csv = readFileSync(new URL(`../examples/data/${name}.csv`, import.meta.url), "utf8");
  return Papa.parse(csv, { header: true, dynamicTyping: true, skipEmptyLines: true }).data;
}

const [salmon, iris, vowel] = ["salmon", "iris", "vowel"].map(read);
const rings = { x: "freshwater", y: "marine", fill: "class" };
const sepals = { x: "sepal_length", y: "sepal_width", fill: "class" };
const formants = { x: "f1", y: "f2" };

const panels = [
  {
    title: "Depth contours",
    credit: "Salmon: Johnson and Wichern 2002",
    marks: [depthContours(salmon, rings), Plot.dot(salmon, { ...rings, r: 1.8 })],
  },
  {
    title: "Bagplots",
    credit: "Iris: Anderson 1935",
    marks: [Plot.dot(iris, { ...sepals, r: 1.5 }), bagplot(iris, { ...sepals, r: 4 })],
  },
  {
    title: "Classes by maximum depth",
    credit: "Vowels: Peterson and Barney 1952",
    marks: [
      decisionRegions(vowel, { ...formants, label: "class", classifier: { method: "max-depth" }, fillOpacity: 0.2 }),
      Plot.dot(vowel, { ...formants, fill: "class", r: 1.2 }),
    ],
  },
];

const document = new DOMParser().parseFromString("<svg/>", "image/svg+xml");
const drawn = panels.map(({ title, credit, marks }, i) => {
  const svg = Plot.plot({
    document,
    width: WIDTH,
    height: HEIGHT,
    axis: null,
    inset: 12,
    margin: 12,
    marginTop: 40,
    marginBottom: 30,
    marks: [
      marks,
      Plot.frame({ stroke: "#dde0e9" }),
      Plot.text([title], { frameAnchor: "top-left", dy: -24, fontSize: 15, fontWeight: 600 }),
      Plot.text([credit], { frameAnchor: "bottom-left", dy: 18, fontSize: 11, fill: "#5b6377" }),
    ],
  });
  svg.setAttribute("x", i * WIDTH);
  return svg.outerHTML;
});

const figure = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${panels.length * WIDTH} ${HEIGHT}" color="#1f2430">
<rect width="100%" height="100%" rx="8" fill="white" />
${drawn.join("\n")}
</svg>
`;
// A tenth of a pixel is enough, and halves the file.
writeFileSync(process.argv[2] ?? "docs/figure.svg", figure.replace(/(\d\.\d)\d+/g, "$1"));
