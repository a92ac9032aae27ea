// "datadepth/plot": marks for Observable Plot.
export { bagplot, type BagplotOptions } from "./bagplot.js";
export { type ContourOptions, depthContours } from "./contours.js";
export { controlChart, type ControlChartOptions } from "./control-chart.js";
export { ddPlot, type DdPlotOptions } from "./dd-plot.js";
export { decisionRegions, type DecisionRegionOptions } from "./decision-regions.js";
export { functionalBoxplot, type FunctionalBoxplotMarkOptions } from "./functional-boxplot.js";
export { magnitudeShapePlot, type MagnitudeShapeOptions } from "./magnitude-shape.js";
export { regressionLine, type RegressionLineOptions } from "./regression-line.js";
