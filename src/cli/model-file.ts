import { constants } from "node:buffer";
import { InputError } from "../input/errors.js";
import { loadModel } from "../load-model.js";
import type { Model } from "../model/format.js";
import { nameOf, readText, writeText } from "./files.js";

export async function readModel(path: string): Promise<Model> {
  const name = nameOf(path);
  const remedy =
    "Give the file that datadepth train wrote, before the data; if it was cut short, restore it or train again.";
  let text = "";
  for await (const piece of readText(path)) {
    const startsWrongly = text === "" && !/^\s*(\{|$)/.test(piece);
    if (startsWrongly || text.length + piece.length > constants.MAX_STRING_LENGTH)
      throw new InputError(name, `this is not a saved model. ${remedy}`);
    text += piece;
  }
  try {
    // Trimming takes off a byte order mark too.
    return loadModel(JSON.parse(text.trim()));
  } catch (error) {
    if (error instanceof SyntaxError)
      throw new InputError(name, `this is not a whole model (${error.message}). ${remedy}`);
    throw error instanceof InputError ? new InputError(name, error.message) : error;
  }
}

export async function writeModel(path: string, model: Model): Promise<void> {
  await writeText(path, [JSON.stringify(model), "\n"]);
}
