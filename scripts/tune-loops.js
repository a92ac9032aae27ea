// An AssemblyScript transform that shapes the kernels' loops for V8, so that their source need not.
import { ForStatement, Node } from "assemblyscript";
import binaryen from "assemblyscript/binaryen";

/**
 * `for (start; test; step) body` as `{ start; if (test) do body while ((step, test)); }`. V8 moves a value to where it
 * is first used, even into a loop, unless the loop's body is sure to run: every splat would be redone on each turn.
 */
function rotated({ initializer, condition, incrementor, body, range }) {
  const again = incrementor ? Node.createCommaExpression([incrementor, condition], range) : condition;
  const loop = Node.createIfStatement(condition, Node.createDoStatement(body, again, range), null, range);
  return Node.createBlockStatement(initializer ? [initializer, loop] : [loop], range);
}

function rotateWithin(parent) {
  for (const [key, child] of Object.entries(parent)) {
    if (child instanceof Node || Array.isArray(child)) rotateWithin(child);
    if (child instanceof ForStatement && child.condition) parent[key] = rotated(child);
  }
}

export default class TuneLoops {
  afterParse({ sources }) {
    for (const source of sources) if (!source.isLibrary) rotateWithin(source.statements);
  }

  /**
   * Keeps loops in functions of their own, which makes the module a tenth smaller. Also, V8 switches to optimised code only
   * when a function is called anew, so a loop inlined into its caller would run a whole first block of points at half speed.
   * A function with many callers asks for the same by ending its doc comment with the tag `noinline`.
   */
  afterCompile(module) {
    for (let i = 0; i < module.getNumFunctions(); i++) {
      const { name, body } = binaryen.getFunctionInfo(module.getFunctionByIndex(i));
      const range = this.program.instancesByName.get(name)?.declaration.range;
      const isTagged = range?.source.text.slice(0, range.start).trimEnd().endsWith("@noinline */");
      if (!body || !(isTagged || binaryen.emitText(body).includes("(loop"))) continue;
      binaryen.setPassArgument("no-inline", name);
      module.runPasses(["no-inline"]);
    }
  }
}
