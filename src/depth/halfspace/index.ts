import * as v from "valibot";
import { choice } from "../../input/options.js";
import { defineNotion } from "../notion.js";
import { exact } from "./exact.js";

export const halfspace = defineNotion({
  ...exact,
  settle: undefined,
  options: v.strictObject({ solver: choice("exact") }),
});
