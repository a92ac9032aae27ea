// Everything that the TypeScript side can call. Each folder lists its own entry points.
export * from "./core";
export * from "./linear";
export * from "./depth";
export * from "./classify";
export * from "./summary";
export * from "./compare";
export * from "./cluster";
export * from "./regression";
export * from "./curves";
export * from "./outliers";
