import { constants } from "node:buffer";
import { InputError } from "../input/errors.js";
import { loadModel } from "../load-model.js";
import type { Model } from "../model/format.js";
import { nameOf, openBytes, writeText } from "./files.js";

export async function readModel(path: string): Promise<Model> {
  const name = nameOf(path);
  const remedy =
    "Give the file that datadepth train wrote, before the data; if it was cut short, restore it or train again.";
  let text = "";
  const decoder = new TextDecoder();
  for await (const chunk of openBytes(path).chunks) {
    const piece = decoder.decode(chunk, { stream: true });
    const startsWrongly = text === "" && !/^\s*(\{|$)/.test(piece);
    if (startsWrongly || text.length + piece.length > constants.MAX_STRING_LENGTH)
      throw new InputError(name, `this is not a saved model. ${remedy}`);
    text += piece;
  }
  try {
    return loadModel(JSON.parse(text));
  } catch (error) {
    if (error instanceof SyntaxError)
      throw new InputError(name, `this is not a whole model (${error.message}). ${remedy}`);
    throw error instanceof InputError ? new InputError(name, error.message) : error;
  }
}

export async function writeModel(path: string, model: Model): Promise<void> {
  await writeText(path, [JSON.stringify(model), "\n"]);
}
