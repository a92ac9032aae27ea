// An AssemblyScript transform that describes the kernels' exports in TypeScript, with each pointer's own type.
// The compiler's bindings would marshal spans and structs, where the engine passes their addresses as they are.

/** What an address points to: `"f64"`, or `Pointer<"Sample">` for an element that is itself an address. */
const elementOf = (type) => (type.isReference ? typeOf(type) : `"${type}"`);

function typeOf(type) {
  const target = type.classReference;
  if (!target) return { void: "void", bool: "boolean", usize: "Address" }[type] ?? "number";
  const { name } = target.prototype;
  const pointer = name === "Span" ? `Span<${elementOf(target.typeArguments[0])}>` : `Pointer<"${name}">`;
  return type.isNullableReference ? `${pointer} | Null` : pointer;
}

function describe(name, { instances }) {
  const [kernel] = instances.values();
  const { parameterTypes, returnType } = kernel.signature;
  const parameters = parameterTypes.map((type, i) => `${kernel.getParameterName(i)}: ${typeOf(type)}`);
  // WebAssembly hands a `bool` back as 0 or 1.
  const result = typeOf(returnType).replace("boolean", "0 | 1");
  return `  readonly ${name}: (${parameters.join(", ")}) => ${result};`;
}

function* exportsOf(file) {
  yield* file.exports ?? [];
  for (const other of file.exportsStar ?? []) yield* exportsOf(other);
}

/** Calls `write` with the text of a TypeScript module that exports the interface `Kernels`. */
export const describeExports = (write) =>
  class {
    afterCompile() {
      const kernels = [...exportsOf(this.program.filesByName.get("assembly/index"))];
      write(
        [
          'import type { Address, Null, Pointer, Span } from "../pointers.js";',
          "export interface Kernels {",
          "  readonly memory: { readonly buffer: ArrayBuffer };",
          ...kernels.map(([name, kernel]) => describe(name, kernel)),
          "}\n",
        ].join("\n"),
      );
    }
  };
