// The published types, as a user's compiler and editor see them.
import { readdirSync, readFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import ts from "typescript";
import { describe, expect, test } from "vitest";

/** A strict program of files that exist only here. They lie in the package, so that they can import it by name. */
function compile(files, { lib = [], types = [], ...more } = {}) {
  const options = {
    strict: true,
    noEmit: true,
    module: ts.ModuleKind.NodeNext,
    target: ts.ScriptTarget.ES2022,
    lib: ["es2023", ...lib].map((name) => `lib.${name}.d.ts`),
    types,
    skipDefaultLibCheck: true,
    ...more,
  };
  const texts = new Map(Object.entries(files).map(([name, text]) => [resolve(`test/${name}.ts`), text]));
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => texts.get(resolve(path)) ?? ts.sys.readFile(path);
  return ts.createProgram([...texts.keys()], options, host);
}

/** The errors in the examples and in this package's declarations. Those of other packages are not its business. */
function errorsIn(program) {
  const files = program.getSourceFiles().filter(({ fileName }) => !relative(".", fileName).includes("node_modules"));
  return files
    .flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)])
    .map(({ file, start, messageText }) => {
      const { line } = file.getLineAndCharacterOfPosition(start);
      return `${relative(".", file.fileName)}:${line + 1}: ${ts.flattenDiagnosticMessageText(messageText, " ")}`;
    });
}

const pages = ["README.md", ...readdirSync("docs").map((name) => `docs/${name}`)].filter((name) =>
  name.endsWith(".md"),
);
const examples = pages.flatMap((page) =>
  Array.from(readFileSync(page, "utf8").matchAll(/^```js\n([^]*?)^```/gm), ([, code], i) => [
    `${page.replaceAll("/", "-")}-example-${i + 1}`,
    code,
  ]),
);

test("the docs' examples compile under strict TypeScript", () => {
  expect(examples.length).toBeGreaterThan(8);
  expect(errorsIn(compile(Object.fromEntries(examples), { lib: ["dom"], types: ["node"] }))).toEqual([]);
});

test("the main entry needs neither the DOM's types nor Node's, and narrows what it returns", () => {
  const usage = `
    import { fitClassifier, fitDepth, loadModel, toPoints, type Classifier, type DepthModel } from "datadepth";
    declare const x: number[][], labels: ("a" | "b")[];
    const predicted: ("a" | "b")[] = fitClassifier(x, labels).predict(x);
    const weight: number | undefined = fitClassifier(x, labels).options.candidates[0].weight;
    const { state } = fitClassifier(x, labels, { method: "lda" });
    const weights: Float64Array = ("codes" in state ? state.fitted : state).weights;
    const center: Float64Array = fitDepth(x, { notion: "mahalanobis" }).state.center;
    const scaling: string = fitDepth(x, { standardize: "none" }).options.standardize;
    const models: [Classifier, DepthModel] = [fitClassifier<string>(x, labels, { method: "knn", k: 3 }), fitDepth(x)];
    fitClassifier(x, new BigInt64Array(2));
    const loaded = loadModel({});
    if (loaded.kind === "depth") loaded.depth(toPoints([], loaded.names));
    [{}].map(loadModel)[0].columns;
    // @ts-expect-error
    fitClassifier(x, labels, { method: "lda", k: 3 });
    // @ts-expect-error
    fitDepth(x, { notion: "zonoid", directions: 3 });
    // @ts-expect-error
    loadModel({}, "depth").predict(x);`;
  expect(errorsIn(compile({ usage }))).toEqual([]);
});

test("the pool's methods have the library's types, without the DOM's", () => {
  const usage = `
    import { createPool } from "datadepth/parallel";
    declare const x: number[][], labels: ("a" | "b")[], signal: AbortSignal;
    const pool = createPool();
    const model = await pool.fitClassifier(x, labels, { method: "lda", signal });
    const predicted: ("a" | "b")[] = await pool.predict(model, x, { signal });
    for await (const block of pool.predictStream(model, [x])) predicted.push(...block);
    const depths: Float64Array = await pool.depth(await pool.fitDepth(x, { notion: "zonoid", signal }), x);
    const median: number[] = await pool.spatialMedian(x, { standardize: "none", signal });
    const outliers: number[] = (await pool.bagplot(x, { signal })).outliers;
    await pool.depthContours(x, [0.1]);
    // @ts-expect-error
    await pool.depth(model, x);
    // @ts-expect-error
    await pool.depthContours(x);
    // @ts-expect-error
    await pool.bagplot(x, { weights: [] });`;
  expect(errorsIn(compile({ usage }, { types: ["node"] }))).toEqual([]);
});

describe("hover text", () => {
  const { exports } = JSON.parse(readFileSync("package.json", "utf8"));
  const entries = Object.keys(exports).filter((path) => !/\.\w+$|worker/.test(path));
  const files = Object.fromEntries(
    entries.map((path, i) => [`entry-${i}`, `export * from "datadepth${path.slice(1)}";`]),
  );
  const program = compile(files, { lib: ["dom"], types: ["node"] });
  const checker = program.getTypeChecker();
  const isOurs = (declaration) => relative(".", declaration.getSourceFile().fileName).startsWith("dist");
  const hasComment = (symbol) => symbol.getDocumentationComment(checker).length > 0;

  /** The members without a comment, among all that can be reached from a type. A model's state is not a result. */
  function* bareMembers(type, path, seen) {
    if (seen.has(type)) return;
    seen.add(type);
    const isReference = type.objectFlags & ts.ObjectFlags.Reference;
    const parts = type.isUnion()
      ? type.types
      : isReference && !type.symbol?.declarations?.some(isOurs)
        ? checker.getTypeArguments(type)
        : [];
    for (const part of parts) yield* bareMembers(part, path, seen);
    if (type.isUnion() || parts.length > 0) return;
    for (const signature of type.getCallSignatures()) {
      for (const parameter of signature.parameters)
        yield* bareMembers(checker.getTypeOfSymbol(parameter), `${path}(${parameter.name})`, seen);
      yield* bareMembers(signature.getReturnType(), `${path}()`, seen);
    }
    for (const member of checker.getPropertiesOfType(type).filter(({ declarations }) => declarations?.some(isOurs))) {
      if (!hasComment(member))
        yield `${path}.${member.name} (${relative(".", member.declarations[0].getSourceFile().fileName)})`;
      if (member.name !== "state") yield* bareMembers(checker.getTypeOfSymbol(member), `${path}.${member.name}`, seen);
    }
  }

  test.each(entries.map((path, i) => [path, i]))("is on every function, option and result of %s", (_, i) => {
    const entry = checker.getSymbolAtLocation(program.getSourceFile(resolve(`test/entry-${i}.ts`)));
    const seen = new Set();
    const bare = checker.getExportsOfModule(entry).flatMap((exported) => {
      const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      if (symbol.name.endsWith("State")) return [];
      const isFunction = symbol.flags & ts.SymbolFlags.Function;
      const type = isFunction ? checker.getTypeOfSymbol(symbol) : checker.getDeclaredTypeOfSymbol(symbol);
      return [...(isFunction && !hasComment(symbol) ? [symbol.name] : []), ...bareMembers(type, symbol.name, seen)];
    });
    expect(seen.size).toBeGreaterThan(10);
    expect([...new Set(bare)]).toEqual([]);
  });
});
