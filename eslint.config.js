import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

/** Imports run one way: a folder may use only its own layer and those before it. */
const oneWayImports = (root, layers) =>
  layers.slice(0, -1).map((folders, level) => {
    const later = layers.slice(level + 1).flat();
    return {
      files: folders.map((folder) => `${root}/${folder}/**`),
      rules: { "no-restricted-imports": ["error", { patterns: later.map((folder) => `../**/${folder}/*`) }] },
    };
  });

/** These differ in their last bits between JavaScript engines; the kernels' versions do not. */
const hostMath = [
  "exp",
  "expm1",
  "log",
  "log1p",
  "log2",
  "log10",
  "pow",
  "cbrt",
  "hypot",
  "sin",
  "cos",
  "tan",
  "atan",
  "atan2",
  "tanh",
  "random",
];

export default defineConfig(
  globalIgnores(["**/dist", "build", "src/engine/generated"]),
  js.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["**/*.ts"], extends: [ts.configs.recommended] },
  {
    files: ["src/**/*.ts"],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      // Functions refuse surplus arguments through `arguments`, which keeps those out of the public types.
      "prefer-rest-params": "off",
      "no-restricted-properties": ["error", ...hostMath.map((property) => ({ object: "Math", property }))],
    },
  },
  {
    files: ["examples/playground/**/*.ts"],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  // AssemblyScript has true 64-bit integer literals.
  { files: ["assembly/**"], rules: { "no-loss-of-precision": "off" } },
  oneWayImports("assembly", [
    ["core"],
    ["linear"],
    ["depth"],
    ["curves"],
    ["classify", "summary", "outliers"],
    ["cluster", "compare", "regression"],
  ]),
  oneWayImports("src", [
    ["engine"],
    ["input"],
    ["linear", "model", "table"],
    ["depth"],
    ["curves"],
    ["classify", "summary", "outliers"],
    ["cluster", "compare", "regression"],
    ["parallel", "plot"],
    ["analysis"],
    ["cli"],
  ]),
);
