// "datadepth/worker": the script that a pool's workers run.
import { useCompiledModule } from "../engine/instance.js";
import { InputError } from "../input/errors.js";
import { loadModel } from "../load-model.js";
import { type Output, perform } from "./tasks.js";
import { serve } from "./threads.js";

const slots: unknown[] = [];

serve(({ name, input, slot = -1, fill, module }) => {
  try {
    if (module) useCompiledModule(module);
    if (fill) slots[slot] = fill.isModel ? loadModel(fill.value) : fill.value;
    const reply = { datadepth: "done", ...perform(name, input, slots[slot]) } as const;
    const arrays = name === "score" ? Object.values(reply.output as Output<"score">) : [];
    return { reply, transfer: [...new Set(arrays.map(({ buffer }) => buffer as ArrayBuffer))] };
  } catch (error) {
    return { reply: { datadepth: "failed", error, isInputError: error instanceof InputError }, transfer: [] };
  }
});
